package prefetch

import "unsafe"

// Elements prefetches the cache line at the start of table[index*stride] for each index. An index that is out of range
// is harmless.
func Elements[T any](table []T, stride int, indexes []uint32) {
	prefetchLines(unsafe.Pointer(unsafe.SliceData(table)), uintptr(stride)*unsafe.Sizeof(*new(T)), indexes)
}

// Distance is the number of lookups that Ahead prefetches at a time.
const Distance = 32

// Ahead is called before each Distance lookups of a loop over indexes, with the position i of the first. It prefetches
// the elements of the Distance lookups after those.
func Ahead[T any](table []T, indexes []uint32, i int) {
	start := i + Distance
	if i == 0 {
		start = 0
	}
	Elements(table, 1, indexes[min(start, len(indexes)):min(i+2*Distance, len(indexes))])
}

// Gather replaces each index with its element of table. Its loop is so short that the cache misses overlap.
func Gather[T uint8 | uint16 | uint32](table []T, indexes []uint32) {
	for i, index := range indexes {
		indexes[i] = uint32(table[index])
	}
}
