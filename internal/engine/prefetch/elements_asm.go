//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func prefetchLines(base unsafe.Pointer, strideBytes uintptr, indexes []uint32)
