// Package formula holds the papers' formulas, each a pure function under its own name.
// docs/method.md states them, with the points that the papers leave open.
package formula

import (
	"math"
	"slices"
)

// Nesting describes the containers of a term: the distinct longer candidates that contain it.
type Nesting struct {
	ContainerCount int64 // |T(a)|
	ContainerFreq  int64 // the sum of their frequencies
}

// CValue is the C-value of a term with the given wordCount and freq. The frequency factor is computed in integers, so
// that equal values are equal floats.
func CValue(wordCount int, freq int64, nesting Nesting) float64 {
	weight := 0.5
	if wordCount > 1 {
		weight = math.Log2(float64(wordCount))
	}
	containers := max(nesting.ContainerCount, 1)
	return weight * (float64(freq*containers-nesting.ContainerFreq) / float64(containers))
}

// Ambiguity is the normalized entropy of a term's positions over all domains: 1 if they are all equal. positions are
// its positions in the C-value lists that contain it; in the other lists its position is maxListLength+1.
func Ambiguity(positions []int64, domainCount int, maxListLength int64) float64 {
	if domainCount == 1 {
		return 0
	}
	absentCount := float64(domainCount - len(positions))
	last := maxListLength + 1
	if absentCount == 0 {
		last = slices.Max(positions)
	}
	total := absentCount // an absent term has the last position, and so the weight 1
	for _, position := range positions {
		total += float64(last + 1 - position)
	}
	entropy := absentCount * computeEntropyTerm(1/total)
	for _, position := range positions {
		entropy += computeEntropyTerm(float64(last+1-position) / total)
	}
	return min(1, entropy/math.Log2(float64(domainCount)))
}

func computeEntropyTerm(probability float64) float64 { return -probability * math.Log2(probability) }

// MCC is the MCC-value. It is 0 for a C-value up to 1, whose logarithm would invert the order.
func MCC(cvalue, ambiguity float64) float64 {
	return math.Log2(max(cvalue, 1)) * (1 - ambiguity)
}
