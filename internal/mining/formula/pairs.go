package formula

import "math"

// ContingencyTable is the contingency table of a pair within one relation: the pair occurs C times,
// its head X times and its dependent Y times, among N triples.
type ContingencyTable struct{ C, X, Y, N int64 }

// toFloats returns the counts as floats, since their products overflow 64 bits in a large corpus.
func (t ContingencyTable) toFloats() (c, x, y, n float64) {
	return float64(t.C), float64(t.X), float64(t.Y), float64(t.N)
}

// WeightedMI is the pair's mutual information, weighted by its share of the triples of all relations.
func (t ContingencyTable) WeightedMI(allTriples int64) float64 {
	if t.C == 0 {
		return 0
	}
	c, x, y, n := t.toFloats()
	return c / float64(allTriples) * math.Log2(c*n/(x*y))
}

// ChiSquare is Pearson's χ², negative for a pair that is rarer than chance.
func (t ContingencyTable) ChiSquare() float64 {
	return t.computeSignedSum(func(observed, expected float64) float64 {
		if expected == 0 {
			return 0
		}
		return (observed - expected) * (observed - expected) / expected
	})
}

// LogLikelihood is Dunning's G², negative for a pair that is rarer than chance.
func (t ContingencyTable) LogLikelihood() float64 {
	return t.computeSignedSum(func(observed, expected float64) float64 {
		if observed == 0 {
			return 0
		}
		return 2 * observed * math.Log(observed/expected)
	})
}

// LogDice is Rychlý's logDice: 14 for words that only ever occur together.
func (t ContingencyTable) LogDice() float64 {
	c, x, y, _ := t.toFloats()
	return 14 + math.Log2(2*c/(x+y))
}

// computeSignedSum sums the four cells, and negates the sum for a pair that is rarer than chance.
func (t ContingencyTable) computeSignedSum(scoreCell func(observed, expected float64) float64) float64 {
	c, x, y, n := t.toFloats()
	sum := scoreCell(c, x*y/n) + scoreCell(x-c, x*(n-y)/n) + scoreCell(y-c, (n-x)*y/n) + scoreCell(n-x-y+c, (n-x)*(n-y)/n)
	if c*n < x*y {
		return -sum
	}
	return sum
}
