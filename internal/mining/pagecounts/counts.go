package pagecounts

import (
	"errors"
	"slices"

	"termsift/internal/mining/formula"
)

// Unknown is the value of a count that the source did not return.
const Unknown = -1

// Count is the number of pages that contain a pair (C), its head (X) and its dependent (Y). N is the collection's word
// count: with its page count, the expected co-occurrence of two frequent words would exceed the count of any phrase.
type Count struct {
	Pair
	formula.ContingencyTable
}

// IsComplete reports whether the source returned all three page counts.
func (c Count) IsComplete() bool { return c.C != Unknown && c.X != Unknown && c.Y != Unknown }

// Counts are the page counts of a run's candidates.
type Counts map[Pair]Count

// Get returns a pair's counts, which are all Unknown if it was not queried.
func (c Counts) Get(pair Pair) Count {
	if count, ok := c[pair]; ok {
		return count
	}
	return Count{pair, formula.ContingencyTable{C: Unknown, X: Unknown, Y: Unknown}}
}

// newCount raises a service's estimated marginals where needed, so that no cell of the contingency table is negative.
func newCount(pair Pair, c, x, y, n int64) Count {
	count := Count{pair, formula.ContingencyTable{C: c, X: x, Y: y, N: n}}
	if count.IsComplete() {
		count.X, count.Y = max(x, c), max(y, c)
		count.N = max(n, count.X+count.Y-c)
	}
	return count
}

// validateCounts returns an error if all counts are zero, which indicates the wrong source.
func validateCounts(counts []Count) error {
	if len(counts) > 0 && !slices.ContainsFunc(counts, func(c Count) bool { return c.C != 0 || c.X != 0 || c.Y != 0 }) {
		return errors.New("--web contains none of the candidates' words; is it text in the corpus's language?")
	}
	return nil
}
