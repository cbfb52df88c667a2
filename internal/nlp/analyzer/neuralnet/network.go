// Package neuralnet is the classifier shared by the segmenter, the tagger and the parser: a neural network with a few
// dozen categorical features, each of which selects a row of weights. The hidden layer is the ReLU of the rows' sum,
// and a class's score is the dot product of its weights with the hidden layer.
//
// A Learner trains in floating point. A Network runs inference in integers, so that results are identical on every
// machine, and 64 weights fit in one cache line.
package neuralnet

import (
	"math/bits"

	"termsift/internal/engine/prefetch"
)

// Block divides the width of every network.
const Block = 16

// Rows is a buffer for the features of one decision.
type Rows [64]uint32

// Features lists the weight rows of one decision. Each feature has its own range of rows, allocated in the order of
// the calls to Add, so every decision of one network must make the same calls. It is passed by value, which lets the
// compiler constant-fold the ranges.
type Features struct {
	rows  *Rows
	count int
	size  uint32
}

// Start begins a list in r, with row 0: the bias.
func (r *Rows) Start() Features {
	r[0] = 0
	return Features{r, 1, 1}
}

// Add adds a feature with the given cardinality. value is reduced modulo cardinality.
func (f Features) Add(value, cardinality uint32) Features {
	f.rows[f.count] = f.size + value%cardinality
	return Features{f.rows, f.count + 1, f.size + cardinality}
}

// Increase adds to the value of the feature of the call to Add with the given 0-based index. The sum must be below the
// feature's cardinality.
func (f Features) Increase(index int, value uint32) Features {
	f.rows[1+index] += value
	return f
}

// Truncate returns the bias and the first count features.
func (f Features) Truncate(count int) Features { return Features{f.rows, 1 + count, f.size} }

// Classes is a bit set of up to 64 classes, relative to an offset that is passed with it.
type Classes uint64

// NewSingleton returns the set that contains only class.
func NewSingleton[T ~int | ~uint8](class T) Classes { return 1 << class }

// First returns the lowest class of the set.
func (c Classes) First() int { return bits.TrailingZeros64(uint64(c)) }

// IsUnambiguous reports whether the set has at most one class.
func (c Classes) IsUnambiguous() bool { return c&(c-1) == 0 }

// Network is a trained classifier. It is safe for concurrent use.
type Network struct {
	Width   int
	Inputs  []byte  // Width signed weights per row
	Outputs []int16 // Width weights per class
}

// Hidden is a buffer for a hidden layer.
type Hidden [256]int16

// Prefetch starts to load the weights of the features into the CPU cache.
func (n *Network) Prefetch(f Features) {
	const cacheLineBytes = 64
	for offset := 0; offset < n.Width; offset += cacheLineBytes {
		prefetch.Elements(n.Inputs[offset:], n.Width, f.rows[:f.count])
	}
}

// Activate fills hidden from the features.
func (n *Network) Activate(hidden *Hidden, f Features) {
	sumRows(hidden[:n.Width], n.Inputs[:int(f.size)*n.Width], f.rows[:f.count])
}

// Predict returns the allowed class with the highest score. Ties go to the lowest class.
func (n *Network) Predict(hidden *Hidden, first int, allowed Classes) int {
	end := first + bits.Len64(uint64(allowed))
	return findBestClass(hidden[:n.Width], n.Outputs[first*n.Width:end*n.Width], allowed)
}
