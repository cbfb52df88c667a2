package analyzer

import (
	"math/bits"
	"slices"
	"strings"

	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/conllu"
)

// forEachGap starts the segmenter on a sentence, and calls visit at each joinable token i with the start of the
// current word and the gold class.
func (r *trainer) forEachGap(sentence []conllu.Row, visit func(start, i, goldClass int)) {
	var text strings.Builder
	var starts []int
	for _, row := range sentence {
		starts = append(starts, text.Len())
		if text.WriteString(row.Form); row.SpaceAfter {
			text.WriteByte(' ')
		}
	}
	scanner := r.model.newScanner(text.String())
	r.tokens = r.tokens[:0]
	for n := -1; n < len(r.tokens); r.tokens = scanner.NextSentence(r.tokens) {
		n = len(r.tokens)
	}
	for i := range r.tokens {
		r.tokens[i].EndsSentence = false // the treebank decides where a sentence ends
	}
	r.segmenter.build(r.model, r.tokens)
	start := 0
	for i, token := range r.tokens {
		goldClass := join
		if _, found := slices.BinarySearch(starts, token.Start); found || !r.segmenter.isJoinable(i) {
			goldClass = cut
		}
		if r.segmenter.isJoinable(i) {
			visit(start, i, goldClass)
		}
		if goldClass == cut {
			start = i
		}
	}
}

// learnBoundaryRules assigns a word each rule that often holds for it and is almost never violated.
func (r *trainer) learnBoundaryRules(sentences [][]conllu.Row) {
	m, s := r.model, &r.segmenter
	if m.boundaryRules = make([]boundaryRule, rankedWords); !m.Unspaced {
		return
	}
	const minScore, violationPenalty = 12, 150 // minimum net score; and the cost of one violation
	scores := make([][boundaryRuleCount]int, rankedWords)
	for _, sentence := range sentences {
		r.forEachGap(sentence, func(_, i, goldClass int) {
			c, delta := &s.cells[cellPadding+i], 1
			if c.conflictLength() > 0 {
				return
			}
			if (c.offset > 0) != (goldClass == join) {
				delta = -violationPenalty
			}
			before, after, leftRule, rightRule := s.getRulesAt(i)
			scores[after][bits.TrailingZeros8(rightRule)] += delta
			if leftRule != 0 {
				scores[before][bits.TrailingZeros8(leftRule)] += delta
			}
		})
	}
	for rank := 1; rank < rankedWords; rank++ {
		for bit, sum := range scores[rank] {
			if sum >= minScore {
				m.boundaryRules[rank] |= 1 << bit
			}
		}
	}
}

func (r *trainer) learnGaps(sentence []conllu.Row) {
	r.forEachGap(sentence, func(start, i, goldClass int) {
		r.gapLearner.Activate(addWordLength(r.segmenter.extractFeatures(&r.rows, i), i-start))
		r.gapLearner.Learn(0, 1<<gapClasses-1, neuralnet.NewSingleton(goldClass))
		r.gapLearner.Update()
	})
}
