package classifier

// These are the portable implementations of the network's inner loops. On processors with AVX2, kernels_amd64.s gives
// identical results, as kernels_arm64.s does for addProducts.

// addProductsGeneric adds the products of inputs and their weights to sums. inputs has two values for each weightPair.
func addProductsGeneric(sums *activations, weights []weightPair, inputs []int16) {
	for i := range weights {
		if first, second := int32(inputs[2*i]), int32(inputs[2*i+1]); first|second != 0 {
			for unit, pair := range &weights[i] {
				sums[unit] += first*int32(pair[0]) + second*int32(pair[1])
			}
		}
	}
}

// addSparseRowGeneric adds weights times scale to sums.
func addSparseRowGeneric(sums *activations, weights *[hiddenSize]int8, scale int32) {
	for unit, weight := range weights {
		sums[unit] += int32(weight) * scale
	}
}
