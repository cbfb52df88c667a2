// Package mining is the data model that its subpackages share: a run's parameters, and the rows that it produces.
package mining

// Parameters are the choices that determine a run's tables.
type Parameters struct {
	Language         string
	Model            string // the model's content hash
	Only             string // "terms", "collocations", or empty for both
	Rank             string
	Measure          string
	Pattern          string
	MinWords         int
	MaxWords         int
	MinFreq          int64  // 0 derives it from each domain's size
	MinPairFreq      int64  // 0 derives it from each domain's size
	Relations        string // names with commas between them, in the order of relations.Table; empty for all
	MinSentenceWords int
	MaxSentenceWords int
	Top              int
	Web              string // the source of page counts
	WebTop           int
	WebWords         int64
	WebField         string
	WebIndex         string
}

// HasTerms reports whether the run has term lists.
func (p Parameters) HasTerms() bool { return p.Only != "collocations" }

// HasCollocations reports whether the run has collocation lists.
func (p Parameters) HasCollocations() bool { return p.Only != "terms" }

// HasKeywordLists reports whether single words are ranked in lists of their own. Otherwise the term lists contain them.
func (p Parameters) HasKeywordLists() bool { return p.MinWords > 1 }
