package classifier

import (
	"math"
	"testing"
)

func TestLog2IsAccurateAndMonotonic(t *testing.T) {
	previous := int64(0)
	for x := int64(1); x < 1<<60; x += 1 + x/97 {
		actual := computeLog2(x)
		if expected := math.Log2(float64(x)); math.Abs(float64(actual)/one-expected) > 0.008 || actual < previous {
			t.Fatalf("computeLog2(%d) = %d after %d, expected about %g", x, actual, previous, expected*one)
		}
		previous = actual
	}
}

func TestExp2IsAccurate(t *testing.T) {
	for x := int64(-70 * one); x < 46*one; x += 4099 {
		actual, expected := float64(computeExp2(x)), math.Exp2(float64(x)/one)*one
		if math.Abs(actual-expected) > 1+0.004*expected {
			t.Fatalf("computeExp2(%d) = %g, expected %g", x, actual, expected)
		}
	}
}
