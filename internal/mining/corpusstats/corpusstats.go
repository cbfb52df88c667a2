// Package corpusstats holds the corpus-wide statistics that every step after analysis needs: the domains, their sizes,
// and the frequency thresholds derived from the sizes.
package corpusstats

import (
	"maps"
	"math"
	"slices"
	"strings"

	"termsift/internal/corpus"
	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/nlp/relations"
)

// Size is the size of a domain, or of a part of it.
type Size struct {
	Pages   int64
	Words   int64
	Triples [relations.Count]int64 // by relation
}

func (s Size) add(other Size) Size {
	s.Pages += other.Pages
	s.Words += other.Words
	for i, n := range other.Triples {
		s.Triples[i] += n
	}
	return s
}

// Sizes has a size for each domain. Pages without one are under "".
type Sizes map[string]Size

// Add adds to a domain's size.
func (s Sizes) Add(domain string, size Size) { s[domain] = s[domain].add(size) }

// AddAll adds other sizes.
func (s Sizes) AddAll(other Sizes) {
	for domain, size := range other {
		s.Add(domain, size)
	}
}

// Words returns the total word count.
func (s Sizes) Words() (words int64) {
	for _, size := range s {
		words += size.Words
	}
	return words
}

// CheckDomains returns an error if there are more than corpus.MaxDomains named domains.
func (s Sizes) CheckDomains() error {
	if _, unnamed := s[""]; len(s) > corpus.MaxDomains+1 || len(s) > corpus.MaxDomains && !unnamed {
		return corpus.ErrTooManyDomains
	}
	return nil
}

// Stats describes the corpus's domains under a run's parameters.
type Stats struct {
	Parameters mining.Parameters
	// Domains is sorted by name, and ends with an entry for the whole corpus, at CorpusIndex.
	Domains       []Domain
	CorpusIndex   int
	DomainIndexes map[string]int // by domain name
	// DomainWords is the total word count of the pages that have a domain.
	DomainWords int64
}

// Compute returns the statistics of a corpus with the given domain sizes.
func Compute(sizes Sizes, parameters mining.Parameters) *Stats {
	var total Size
	for _, size := range sizes {
		total = total.add(size)
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(sizes)), func(name string) bool { return name == "" })
	stats := &Stats{Parameters: parameters, CorpusIndex: len(names), DomainIndexes: map[string]int{}, DomainWords: total.Words - sizes[""].Words}
	for i, name := range names {
		stats.DomainIndexes[name] = i
		stats.Domains = append(stats.Domains, newDomain(name, sizes[name], parameters))
	}
	stats.Domains = append(stats.Domains, newDomain("", total, parameters))
	return stats
}

// HasRelation reports whether the run has lists for a relation, given by its index in relations.Table.
func (stats *Stats) HasRelation(relation int) bool {
	if names := stats.Parameters.Relations; names != "" {
		return stats.Parameters.HasCollocations() && slices.Contains(strings.Split(names, ","), relations.Names[relation])
	}
	return stats.Parameters.HasCollocations() && (!relations.Table[relation].Optional || stats.Domains[stats.CorpusIndex].Triples[relation] > 0)
}

// Domain is the size and the frequency thresholds of one domain, or of the whole corpus.
type Domain struct {
	Name string
	Size
	MinFreq, MinPairFreq int64 // 0 if it has no such lists
}

func newDomain(name string, size Size, parameters mining.Parameters) Domain {
	d := Domain{Name: name, Size: size}
	if parameters.HasTerms() && name != "" {
		d.MinFreq = computeThreshold(parameters.MinFreq, size.Words, 400)
	}
	if parameters.HasCollocations() {
		d.MinPairFreq = computeThreshold(parameters.MinPairFreq, size.Words, 800)
	}
	return d
}

// computeThreshold returns configured if it is positive. The default grows with the square root of wordCount: slowly
// enough that a larger corpus yields rarer terms, and fast enough that the lists keep a usable length. At the
// collocation paper's corpus size, the pair threshold is close to the paper's 70.
func computeThreshold(configured, wordCount int64, divisor float64) int64 {
	if configured > 0 {
		return configured
	}
	return max(2, int64(math.Round(math.Sqrt(float64(wordCount))/divisor)))
}

// NewPattern returns the candidate pattern that parameters specify.
func NewPattern(parameters mining.Parameters) candidate.Pattern {
	return candidate.Pattern{Name: parameters.Pattern, Language: parameters.Language, MinWords: parameters.MinWords, MaxWords: parameters.MaxWords}
}

// FindMinThreshold returns the lowest positive threshold of any domain. A total below it is below every domain's
// threshold.
func (stats *Stats) FindMinThreshold(getThreshold func(Domain) int64) int64 {
	minimum := int64(math.MaxInt64)
	for _, d := range stats.Domains {
		if n := getThreshold(d); n > 0 {
			minimum = min(minimum, n)
		}
	}
	return minimum
}
