package neuralnet

import "math"

// These are the portable implementations of the four inner loops. On processors with AVX2, kernels_amd64.s gives
// bit-identical results, as kernels_arm64.s does for the two integer loops. Every length is a multiple of Block.

// sumRowsGeneric sets hidden to the ReLU of the sum of the given rows of weights.
func sumRowsGeneric(hidden []int16, weights []byte, rows []uint32) {
	clear(hidden)
	for _, row := range rows {
		for i, weight := range weights[int(row)*len(hidden):][:len(hidden)] {
			hidden[i] += int16(int8(weight))
		}
	}
	for i, sum := range hidden {
		hidden[i] = max(sum, 0)
	}
}

// findBestClassGeneric returns the first allowed class whose weights have the greatest dot product with hidden.
func findBestClassGeneric(hidden, weights []int16, allowed Classes) int {
	best, bestScore := 0, int32(math.MinInt32)
	for ; allowed != 0; allowed &= allowed - 1 {
		var score int32
		for i, weight := range weights[allowed.First()*len(hidden):][:len(hidden)] {
			score += int32(weight) * int32(hidden[i])
		}
		if score > bestScore {
			best, bestScore = allowed.First(), score
		}
	}
	return best
}

// addScaledGeneric computes to += scale * from. The conversion prevents a fused multiply-add.
func addScaledGeneric(to, from []float32, scale float32) {
	for i := range to {
		to[i] += float32(scale * from[i])
	}
}

// dotGeneric returns the dot product, summed in the same order as with an eight-lane vector.
func dotGeneric(a, b []float32) float32 {
	var lane [8]float32
	for i := range a {
		lane[i%8] += float32(a[i] * b[i])
	}
	return ((lane[0] + lane[4]) + (lane[1] + lane[5])) + ((lane[2] + lane[6]) + (lane[3] + lane[7]))
}
