package terms

import (
	"cmp"
	"maps"
	"slices"
)

// Histogram counts the terms of one domain that have each C-value. Most terms share a few small values,
// so it is much smaller than the list, and is sufficient to compute a term's position.
type Histogram struct {
	CValues []float64 // descending
	Counts  []int64
}

// Add returns the sum of two histograms, and modifies neither.
func (h Histogram) Add(other Histogram) (sum Histogram) {
	for i, j := 0, 0; i < len(h.CValues) || j < len(other.CValues); {
		if j == len(other.CValues) || i < len(h.CValues) && h.CValues[i] >= other.CValues[j] {
			sum.appendBin(h.CValues[i], h.Counts[i])
			i++
		} else {
			sum.appendBin(other.CValues[j], other.Counts[j])
			j++
		}
	}
	return sum
}

func (h *Histogram) appendBin(cvalue float64, count int64) {
	if last := len(h.CValues) - 1; last >= 0 && h.CValues[last] == cvalue {
		h.Counts[last] += count
		return
	}
	h.CValues, h.Counts = append(h.CValues, cvalue), append(h.Counts, count)
}

// maxHistogramBins bounds the bins of one emitted histogram, which keeps a Beam element under 1 MB.
const maxHistogramBins = 1 << 15

// histogramBuilder counts C-values by domain, and emits partial histograms.
type histogramBuilder struct {
	emit   func(domain int, h Histogram)
	counts map[int]map[float64]int64
}

func (b *histogramBuilder) add(domain int, cvalue float64) {
	if b.counts[domain] == nil {
		b.counts[domain] = map[float64]int64{}
	}
	if b.counts[domain][cvalue]++; len(b.counts[domain]) >= maxHistogramBins {
		b.flushDomain(domain)
	}
}

func (b *histogramBuilder) flushDomain(domain int) {
	var h Histogram
	for _, cvalue := range slices.SortedFunc(maps.Keys(b.counts[domain]), compareDescending) {
		h.appendBin(cvalue, b.counts[domain][cvalue])
	}
	delete(b.counts, domain)
	b.emit(domain, h)
}

func (b *histogramBuilder) flush() {
	for domain := range b.counts {
		b.flushDomain(domain)
	}
}

func compareDescending(a, b float64) int { return cmp.Compare(b, a) }

// DomainRanks gives the position of each C-value in one domain's list.
type DomainRanks struct {
	CValues   []float64 // descending
	Positions []int64   // for each, 1 + the number of terms with a greater C-value
	Length    int64     // of the list
}

// ComputeRanks returns the positions in the list whose complete histogram is h.
func (h Histogram) ComputeRanks() DomainRanks {
	ranks := DomainRanks{CValues: h.CValues}
	for _, count := range h.Counts {
		ranks.Positions = append(ranks.Positions, ranks.Length+1)
		ranks.Length += count
	}
	return ranks
}

func (r DomainRanks) findPosition(cvalue float64) int64 {
	i, _ := slices.BinarySearchFunc(r.CValues, cvalue, compareDescending)
	return r.Positions[i]
}
