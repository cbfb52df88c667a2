package background

import (
	"math"
	"testing"
)

func TestLookUpRateIgnoresSegmentation(t *testing.T) {
	table := NewTable(map[string]float64{"知识产权": 3e-6, "year": 1e-3})
	for key, expected := range map[string]float64{"知识\x01产权": 3e-6, "year": 1e-3, "yaw": 0} {
		if actual := table.LookUpRate(key); math.Abs(actual-expected) > 0.05*expected {
			t.Errorf("%q has the rate %g, expected %g", key, actual, expected)
		}
	}
}
