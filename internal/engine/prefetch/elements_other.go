//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func prefetchLines(unsafe.Pointer, uintptr, []uint32) {}
