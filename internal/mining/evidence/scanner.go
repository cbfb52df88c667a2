package evidence

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"termsift/internal/engine/hashtable"
	"termsift/internal/mining/candidate"
	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
)

// Scanner collects evidence for a set of targets, which are terms and pairs. Add them all, and then Scan batches.
type Scanner struct {
	// Shares has the fraction of each domain's words ("" is the corpus) that will be scanned; the default is 1.
	// Only the memory use depends on it.
	Shares map[string]float64

	targetStore
	pattern   candidate.Pattern
	language  *lang.Language
	domains   map[string]*targetIndex // "" is the whole corpus
	relations relations.Set           // those that have targets
	memory    int64
	scan      scanState
	queries   []query
}

// targetIndex holds a domain's targets. Each table maps the 64-bit hash of a key to 1 + its target's index, and is
// nil if the list has no targets. One table per list keeps those of the page's domain in the CPU cache.
type targetIndex struct {
	terms      *hashtable.Table
	termFilter hashtable.Filter                  // built by the first scan
	pairs      [relations.Count]*hashtable.Table // by relation
}

// NewScanner returns a Scanner without targets. pattern must be the one that the terms were counted with.
func NewScanner(pattern candidate.Pattern) *Scanner {
	return &Scanner{
		targetStore: targetStore{formIndexes: hashtable.New()},
		pattern:     pattern, language: langregistry.Get(pattern.Language), domains: map[string]*targetIndex{},
	}
}

// AddTerm adds a target term that occurs freq times in domain.
func (s *Scanner) AddTerm(domain, key string, freq int64) {
	expected := s.scaleFrequency(domain, freq)
	s.addTarget(&s.getOrAddTargetIndex(domain).terms, key, freq, expected, min(expected, 2))
}

// AddPair adds a target pair that occurs freq times in domain, or in the whole corpus if domain is "".
func (s *Scanner) AddPair(domain string, relation int, key string, freq int64) {
	expected := s.scaleFrequency(domain, freq)
	s.relations |= 1 << relation
	s.addTarget(&s.getOrAddTargetIndex(domain).pairs[relation], key, freq, expected, min(expected, 2+expected/16, 30))
}

// scaleFrequency returns how many of a domain's freq occurrences the scanned text is expected to contain.
func (s *Scanner) scaleFrequency(domain string, freq int64) int64 {
	return int64(math.Ceil(float64(freq) * cmp.Or(s.Shares[domain], 1)))
}

// EstimateMemory returns the approximate size of the scanner in bytes at the end of the scan.
func (s *Scanner) EstimateMemory() int64 { return s.memory }

// HasTargets reports whether domain, or the whole corpus if domain is "", has any targets.
func (s *Scanner) HasTargets(domain string) bool { return s.domains[domain] != nil }

func (s *Scanner) getOrAddTargetIndex(domain string) *targetIndex {
	if s.domains[domain] == nil {
		s.domains[domain] = new(targetIndex)
	}
	return s.domains[domain]
}

func (s *Scanner) addTarget(list **hashtable.Table, key string, freq, expected, formCount int64) {
	if *list == nil {
		*list = new(hashtable.New())
	}
	hash := uint64(0)
	for word := range strings.SplitSeq(key, nlp.KeySeparator) {
		hash = mixHash(hash + hashPhrase(word).value)
	}
	capacity := min(max(expected, 1), maxSampleCapacity)
	s.targets = append(growByDoubling(s.targets), target{maxHash: math.MaxUint32, sample: s.allocateSample(int(capacity))})
	s.details = append(growByDoubling(s.details), targetDetails{freq: freq})
	s.firstTexts = append(growByDoubling(s.firstTexts), formText{})
	(*list).Add(hash, int32(len(s.targets)))
	const rowBytes, formBytes, sampleBytes = 200, 220, 20
	s.memory += rowBytes + formCount*formBytes + capacity*sampleBytes
}

// growByDoubling makes room for one more element. append grows a large slice by 25%, and so copies four times as much.
func growByDoubling[T any](slice []T) []T {
	if len(slice) < cap(slice) {
		return slice
	}
	return slices.Grow(slice, len(slice))
}

func mixHash(x uint64) uint64 {
	high, low := bits.Mul64(x, hashtable.FibonacciMultiplier)
	return high ^ low
}
