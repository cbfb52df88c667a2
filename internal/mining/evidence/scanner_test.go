package evidence

import (
	"testing"

	"termsift/internal/mining/candidate"
)

func TestMemoryEstimateScalesWithScannedShare(t *testing.T) {
	partial, whole := NewScanner(candidate.Pattern{}), NewScanner(candidate.Pattern{})
	partial.Shares = map[string]float64{"": 1.0 / 256}
	partial.AddPair("", 0, "raise tax", 256*10)
	whole.AddPair("", 0, "raise tax", 10)
	if partial.EstimateMemory() != whole.EstimateMemory() {
		t.Errorf("EstimateMemory = %d, expected %d", partial.EstimateMemory(), whole.EstimateMemory())
	}
}
