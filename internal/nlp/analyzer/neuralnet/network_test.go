package neuralnet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func generateSlice[T any](n int, value func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = value()
	}
	return values
}

func TestKernelsMatchGenericImplementations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		width := Block * (1 + round%16)
		weights := generateSlice(100*width, func() byte { return byte(random.Uint32()) })
		rows := generateSlice(1+random.IntN(len(Rows{})), func() uint32 { return random.Uint32N(100) })
		actual, expected := make([]int16, width), make([]int16, width)
		sumRows(actual, weights, rows)
		if sumRowsGeneric(expected, weights, rows); !slices.Equal(actual, expected) {
			t.Fatalf("sumRows: actual %v, expected %v", actual, expected)
		}

		limit := []int{1, 1023}[round/16%2]
		outputs := generateSlice(64*width, func() int16 { return int16(random.IntN(2*limit+1) - limit) })
		copy(outputs[7*width:], outputs[:9*width]) // some classes tie
		allowed := Classes(random.Uint64() | 1)
		if actual, expected := findBestClass(expected, outputs, allowed), findBestClassGeneric(expected, outputs, allowed); actual != expected {
			t.Fatalf("findBestClass: actual %d, expected %d", actual, expected)
		}

		normal := func() float32 { return float32(random.NormFloat64()) }
		a, b, scale := generateSlice(width, normal), generateSlice(width, normal), normal()
		if actual, expected := dot(a, b), dotGeneric(a, b); math.Float32bits(actual) != math.Float32bits(expected) {
			t.Fatalf("dot: actual %v, expected %v", actual, expected)
		}
		generic := slices.Clone(a)
		addScaled(a, b, scale)
		if addScaledGeneric(generic, b, scale); !slices.Equal(a, generic) {
			t.Fatalf("addScaled: actual %v, expected %v", a, generic)
		}
	}
}

// Equality of two features is not linearly separable.
func TestLearnsNonlinearFunction(t *testing.T) {
	var rows Rows
	features := func(i int) Features { return rows.Start().Add(uint32(i), 3).Add(uint32(i/3), 3) }
	equal := func(i int) int { return 1 - min((i%3)^(i/3%3), 1) }
	l := NewLearner(features(0), 4*Block, 2, 0)
	l.RateScale = 0.5
	for i := range 9000 {
		l.Activate(features(i))
		l.Learn(0, 0b11, NewSingleton(equal(i)))
		l.Update()
	}
	n := l.Network()
	var hidden Hidden
	for i := range 9 {
		if n.Activate(&hidden, features(i)); n.Predict(&hidden, 0, 0b11) != equal(i) {
			t.Errorf("incorrect prediction for %d and %d", i%3, i/3)
		}
	}
}
