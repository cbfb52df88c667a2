// Package prefetch asks the processor to load memory that will be read soon. A cache miss costs as much as several
// hundred instructions, but prefetches run concurrently with each other and with the code that follows.
package prefetch

import "unsafe"

// Line starts loading the cache line that holds the first byte of *pointer. It never faults, even for nil.
func Line[T any](pointer *T) { prefetchAddress(uintptr(unsafe.Pointer(pointer))) }

// End starts loading the cache line that an append to slice would write.
func End[T any](slice []T) {
	prefetchAddress(uintptr(unsafe.Pointer(unsafe.SliceData(slice))) + uintptr(len(slice))*unsafe.Sizeof(slice[0]))
}

// String starts loading the cache line that holds the first byte of text.
func String(text string) { Line(unsafe.StringData(text)) }
