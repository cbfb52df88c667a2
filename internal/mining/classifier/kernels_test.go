package classifier

import (
	"math/rand/v2"
	"testing"
)

func TestKernelsMatchGenericImplementations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for pairCount := range 5 {
		weights, inputs := make([]weightPair, pairCount), make([]int16, 2*pairCount)
		var row [hiddenSize]int8
		var actual activations
		for unit := range actual {
			actual[unit], row[unit] = random.Int32N(one)-one/2, int8(random.Int())
			for i := range inputs {
				weights[i/2][unit][i%2], inputs[i] = int16(random.Int()), int16(random.IntN(1000)-500)
			}
		}
		expected := actual
		addProducts(&actual, weights, inputs)
		addSparseRow(&actual, &row, 300)
		addProductsGeneric(&expected, weights, inputs)
		addSparseRowGeneric(&expected, &row, 300)
		if actual != expected {
			t.Errorf("%d pairs: sums = %v, expected %v", pairCount, actual, expected)
		}
	}
}
