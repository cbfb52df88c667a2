package results

import "termsift/internal/mining"

// TermsList is the list name of a domain's terms. A collocation list is named by its relation.
const TermsList = "terms"

// The kinds of Change.
const (
	New     = "new"
	Gone    = "gone"
	Rising  = "rising"
	Falling = "falling"
)

// Change is a row of ChangesFile. On the side where an entry was below the threshold,
// its frequency is 0 and its rate unknown.
type Change struct {
	List             string // TermsList or a relation
	Domain           string // empty for the whole corpus
	Key              string // for a pair, "head dependent"
	Change           string
	FreqBefore       int64
	FreqAfter        int64
	PerMillionBefore mining.Optional // per million words
	PerMillionAfter  mining.Optional
	LLR              float64 // log-likelihood ratio of the two rates; negative for a decrease
}

// ChangeColumns are the columns of ChangesFile, whose rows are grouped by list, in descending order of absolute LLR.
var ChangeColumns = []Column[Change]{
	newColumn("list", func(c *Change) any { return &c.List }),
	newColumn("domain", func(c *Change) any { return &c.Domain }),
	newColumn("key", func(c *Change) any { return &c.Key }),
	newColumn("change", func(c *Change) any { return &c.Change }),
	newColumn("freq_before", func(c *Change) any { return (*optionalCount)(&c.FreqBefore) }),
	newColumn("freq_after", func(c *Change) any { return (*optionalCount)(&c.FreqAfter) }),
	newColumn("per_million_before", func(c *Change) any { return &c.PerMillionBefore }),
	newColumn("per_million_after", func(c *Change) any { return &c.PerMillionAfter }),
	newColumn("llr", func(c *Change) any { return &c.LLR }),
}
