package classifier

import "golang.org/x/sys/cpu"

// Without AVX2, each function jumps to its generic implementation.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // the assembly reads it

//go:noescape
func addProducts(sums *activations, weights []weightPair, inputs []int16)

//go:noescape
func addSparseRow(sums *activations, weights *[hiddenSize]int8, scale int32)
