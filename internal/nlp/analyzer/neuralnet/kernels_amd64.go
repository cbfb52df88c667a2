package neuralnet

import "golang.org/x/sys/cpu"

// Without AVX2, each function jumps to its generic implementation.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // the assembly reads it

//go:noescape
func sumRows(hidden []int16, weights []byte, rows []uint32)

//go:noescape
func findBestClass(hidden, weights []int16, allowed Classes) int

//go:noescape
func addScaled(to, from []float32, scale float32)

//go:noescape
func dot(a, b []float32) float32
