package ranking

import (
	"math"

	"termsift/internal/mining/evidence"
	"termsift/internal/nlp/relations"
)

// penalty is a weight in bits, and the degree to which it applies, from 0 to 1.
type penalty struct{ bits, degree float64 }

func sumPenalties(penalties ...penalty) (bits float64) {
	for _, p := range penalties {
		bits += float64(p.bits * p.degree) // the conversion prevents a fused multiply-add, which only some processors have
	}
	return bits
}

// computePenalty returns the bits that "best" subtracts for signs that the pair is not a collocation.
// docs/collocations.md has an example of each.
func (s *pairScorer) computePenalty(f *pairFacts) float64 {
	c, isClassifier := &f.contexts, s.relation == &relations.Table[relations.Clf]
	fixedShare := float64(max(c.sideModes[0].content, c.sideModes[1].content)) / float64(c.size)
	bits := sumPenalties(
		penalty{4, toDegree(f.head.isNonCollocate || f.dependent.isNonCollocate && !s.relation.HasMarker || f.head.text == f.dependent.text)},
		penalty{3, computeExcess(c.computeShare(evidence.PairIsCapitalized), 0.2)},
		penalty{3, computeExcess(1-c.computeShare(evidence.PairInProse), 0.3)},
		penalty{3, computeExcess(fixedShare, 0.3)},
		penalty{4, computeExcess(c.computeShare(evidence.PairSplitsWord), 0.3)},
		penalty{3, computeExcess(c.computeShare(evidence.PairHasNumeral), 0.2) * toDegree(!isClassifier)},
		penalty{2, c.computeShare(evidence.PairIsDistant)},
		penalty{8, toDegree(s.relation.CollocatePenalty > 0) / float64(f.sourceCount)}, // only that penalty favors rare pairs
	)
	if s.language.WordSeparator != "" {
		return bits
	}
	// The segmenter may have cut one word in two.
	exclusivity := math.Sqrt(float64(f.counts.C) / float64(max(f.counts.X, f.counts.Y)))
	return bits + sumPenalties(
		penalty{3, toDegree(f.phrase.Flags&isDictionaryWord != 0 || f.phrase.Class == s.idiomClass)},
		penalty{2.5, c.computeShare(evidence.PairIsAdjacent) * exclusivity},
		penalty{1, toDegree(f.head.length == 1)},
		penalty{1, toDegree((f.dependent.length == 1) != isClassifier && !s.relation.HasMarker)}, // a classifier has one character
	)
}

// isDictionaryWord has the flags of a Chinese lexicon entry that CC-CEDICT lists.
const isDictionaryWord = 3

func toDegree(applies bool) float64 {
	if applies {
		return 1
	}
	return 0
}

// computeExcess maps the shares from tolerated to 1 onto the range from 0 to 1.
func computeExcess(share, tolerated float64) float64 {
	return max(0, share-tolerated) / (1 - tolerated)
}
