package formula

import (
	"math"
	"testing"

	"termsift/internal/nlp/relations"
)

func TestTypicality(t *testing.T) {
	table := ContingencyTable{C: 12, X: 256, Y: 16, N: 1024} // 4 are expected, so the count is 12 · 12/16 = 9 without a penalty
	corpus := table.ToCollocateCounts(relations.MustParse("obj"))
	for name, c := range map[string][2]float64{
		"obj":    {corpus.Typicality(), math.Log2(9.0 / 4)},
		"amod":   {table.ToCollocateCounts(relations.MustParse("amod")).Typicality(), math.Log2(144.0 / 18 / 16 / 2)},
		"advmod": {table.ToCollocateCounts(relations.MustParse("advmod")).Typicality(), math.Log2(144.0 / 20 / 16 / 4)},
		"copies": {ContingencyTable{C: 112, X: 164, Y: 256, N: 4096}.ToCollocateCounts(relations.MustParse("obj")).Deduplicate(12).Typicality(), math.Log2(9.0 / 16)},
		// The corpus's rates for one occurrence: 1 · 12/16 divided by the square root of 16/12.
		"empty web":        {ContingencyTable{}.ToCollocateCounts(relations.MustParse("obj")).Smooth(corpus).Typicality(), math.Log2(0.75 / math.Sqrt(16.0/12))},
		"one page":         {Dispersion(50, 1, 1), 0},
		"one of two pages": {Dispersion(2, 1, 2), math.Log2(1 / 1.5)},
		"a page each":      {Dispersion(50, 50, 1e6), 0},
		"all on one page":  {Dispersion(50, 1, 1e6), -2},
	} {
		if actual, expected := c[0], c[1]; !(math.Abs(actual-expected) < 1e-9) {
			t.Errorf("%s: actual %v, expected %v", name, actual, expected)
		}
	}
}
