package corpusstats

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"termsift/internal/corpus"
	"termsift/internal/mining"
)

func TestComputeDerivesThresholds(t *testing.T) {
	// √16e6 = 4000 and √36e6 = 6000; the divisors are 400 for terms and 800 for pairs.
	sizes := Sizes{"small": {Words: 100}, "large": {Words: 16e6}, "": {Words: 20e6 - 100}}
	for _, test := range []struct {
		parameters mining.Parameters
		expected   [][2]int64 // MinFreq and MinPairFreq of large, small and the corpus
	}{
		{mining.Parameters{}, [][2]int64{{10, 5}, {2, 2}, {0, 8}}},
		{mining.Parameters{MinFreq: 1, MinPairFreq: 70}, [][2]int64{{1, 70}, {1, 70}, {0, 70}}},
		{mining.Parameters{Only: "terms"}, [][2]int64{{10, 0}, {2, 0}, {0, 0}}},
	} {
		stats := Compute(sizes, test.parameters)
		var actual [][2]int64
		for _, domain := range stats.Domains {
			actual = append(actual, [2]int64{domain.MinFreq, domain.MinPairFreq})
		}
		if !slices.Equal(actual, test.expected) {
			t.Errorf("thresholds = %v, expected %v", actual, test.expected)
		}
		if minimum := stats.FindMinThreshold(func(d Domain) int64 { return d.MinFreq }); minimum != test.expected[1][0] {
			t.Errorf("FindMinThreshold = %d, expected %d", minimum, test.expected[1][0])
		}
		if stats.CorpusIndex != 2 || stats.DomainIndexes["small"] != 1 || stats.DomainWords != 16e6+100 {
			t.Errorf("unexpected indexes or DomainWords in %+v", stats)
		}
	}
}

func TestCheckDomainsCountsOnlyNamedDomains(t *testing.T) {
	sizes := Sizes{"": {}}
	for i := range corpus.MaxDomains {
		sizes.Add(strconv.Itoa(i), Size{})
	}
	if err := sizes.CheckDomains(); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	sizes.Add("extra", Size{})
	if err := sizes.CheckDomains(); !errors.Is(err, corpus.ErrTooManyDomains) {
		t.Errorf("above the limit: %v, expected ErrTooManyDomains", err)
	}
}
