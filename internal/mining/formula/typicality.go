package formula

import (
	"math"

	"termsift/internal/nlp/relations"
)

// CollocateCounts is a pair's contingency table in lexicographic terms: a base word, such as the noun, and its
// collocate. The counts can be fractional.
type CollocateCounts struct {
	Pair, Base, Collocate, All float64
	// Penalty is the exponent with which the collocate's own frequency lowers the typicality.
	Penalty float64
}

// ToCollocateCounts returns the table of a pair in a relation, by base and collocate.
func (t ContingencyTable) ToCollocateCounts(relation *relations.Relation) CollocateCounts {
	c, base, collocate, n := t.toFloats()
	if relation.DependentIsBase {
		base, collocate = collocate, base
	}
	return CollocateCounts{c, base, collocate, n, relation.CollocatePenalty}
}

// The penalty favors rare collocates, so a proportional pseudo-count discounts low-frequency pairs.
const pseudoCountPerPenalty = 8

// Typicality is the logarithm of the pair's count, discounted for chance and for its words' own counts.
func (counts CollocateCounts) Typicality() float64 {
	expected := counts.Base * counts.Collocate / counts.All
	return math.Log2(counts.Pair*counts.Pair/(counts.Pair+expected+pseudoCountPerPenalty*counts.Penalty)) - 0.5*math.Log2(counts.Base) - counts.Penalty*math.Log2(counts.Collocate)
}

// Deduplicate returns the counts of a pair that occurs in distinct different sentences. Base is unchanged: the base's
// other collocates are measured against it, and the duplicated pair must not gain on them.
func (counts CollocateCounts) Deduplicate(distinct float64) CollocateCounts {
	duplicateCount := counts.Pair - distinct
	return CollocateCounts{distinct, counts.Base, counts.Collocate - duplicateCount, counts.All, counts.Penalty}
}

// Smooth adds one occurrence of the pair to its page counts, and the corpus's marginals per occurrence. A pair with no
// pages then has a finite typicality, and words with no pages do not raise it.
func (counts CollocateCounts) Smooth(corpus CollocateCounts) CollocateCounts {
	return CollocateCounts{counts.Pair + 1, counts.Base + corpus.Base/corpus.Pair, counts.Collocate + corpus.Collocate/corpus.Pair, counts.All + corpus.All/corpus.Pair, counts.Penalty}
}

// Dispersion is the logarithm of the ratio of a pair's page count to the count expected if its occurrences were spread
// at random over allPages. It is 0 in a one-page corpus, and at least -2, since page lengths vary widely.
func Dispersion(occurrences, pages, allPages int64) float64 {
	all := float64(max(allPages, pages))
	expected := -all * math.Expm1(float64(occurrences)*math.Log1p(-1/all))
	return max(-2, min(0, math.Log2(float64(pages)/expected)))
}
