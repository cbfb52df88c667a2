package analyzer

import (
	"cmp"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/tokenizer"
)

// The segmenter's classes: the decision at the gap between two tokens.
const (
	cut = iota
	join
	gapClasses
)

// segmenter classifies each gap between tokens as a word boundary or not. Its features are the surrounding
// characters, the lexicon matches there, and the Viterbi path through those matches.
type segmenter struct {
	lattice
	pending  []uint32 // the tokens whose gaps no shortcut decides
	pipeline neuralnet.Pipeline
}

// boundaryRule is a set of properties that almost always hold for a lexicon word when it is on the Viterbi path.
// These rules take precedence over the network.
type boundaryRule = uint8

const (
	neverSplits boundaryRule = 1 << iota
	startsWord
	endsWord
	boundaryRuleCount = iota
)

// getRulesAt returns the ranks of the words to the left and right of the gap before token i, and for each the rule
// that would decide the gap.
func (s *segmenter) getRulesAt(i int) (left, right uint32, leftRule, rightRule boundaryRule) {
	c := (*[2]cell)(s.cells[cellPadding+i-1:])
	if c[1].offset > 0 {
		return 0, c[1].bestWord.rank(), 0, neverSplits
	}
	return c[0].bestWord.rank(), c[1].bestWord.rank(), endsWord, startsWord
}

// applyRules reports whether boundary rules decide the gap before token i, and if so whether it is word-internal.
func (s *segmenter) applyRules(m *Model, i int) (isDecided, joins bool) {
	left, right, leftRule, rightRule := s.getRulesAt(i)
	c := &s.cells[cellPadding+i]
	return m.boundaryRules[left]&leftRule|m.boundaryRules[right]&rightRule != 0 && c.conflictLength() == 0, c.offset > 0
}

// isJoinable reports whether token i may continue the preceding word.
func (s *segmenter) isJoinable(i int) bool { return s.cells[cellPadding+i].joinable }

// decideGaps sets the decision of each cell to cut or join.
func (s *segmenter) decideGaps(m *Model, hidden *neuralnet.Hidden, tokens []tokenizer.Token) {
	s.build(m, tokens)
	cells := s.cells[cellPadding:][:len(tokens)]
	pending, count := resize(&s.pending, len(tokens)), uint32(0)
	contexts := resize(&s.slots, len(cells))
	for i := range cells {
		contexts[i] = m.shortcuts.getGapContext((*[2]cell)(s.cells[cellPadding+i-1:]))
	}
	prefetch.Gather(m.shortcuts.gaps, contexts)
	maxSplitLength := cmp.Or(m.corrections.MaxSplitLength, maxMatchLength)
	for i, shortcut := range contexts {
		if cells[i].length > maxSplitLength && cells[i].offset > 0 {
			shortcut = join + 1
		}
		joinable := toBit(cells[i].joinable)
		cells[i].decision, pending[count] = uint8(joinable&toBit(shortcut == join+1)), uint32(i)
		count += joinable & toBit(shortcut == 0)
	}
	networkCount := uint32(0)
	for _, i := range pending[:count] {
		isDecided, joins := s.applyRules(m, int(i))
		cells[i].decision, pending[networkCount] = uint8(toBit(joins)), i
		networkCount += toBit(!isDecided)
	}
	s.pipeline.Run(&m.segmenter, pending[:networkCount], s.extractFeatures, func(i int, features neuralnet.Features) {
		start := i - 1
		for cells[start].decision == join && i-start < lengthValues {
			start--
		}
		m.segmenter.Activate(hidden, addWordLength(features, i-start))
		cells[i].decision = uint8(m.segmenter.Predict(hidden, 0, 1<<gapClasses-1))
	})
}

// lengthValues is the cardinality of a length in a feature.
const lengthValues = 6

// addWordLength completes the features of a gap with the number of tokens of the current word that precede it.
func addWordLength(f neuralnet.Features, tokenCount int) neuralnet.Features {
	const featureIndex = 19
	return f.Increase(featureIndex, uint32(min(tokenCount, lengthValues-1))*lengthValues*lengthValues)
}

// extractFeatures encodes the gap before token i, except for what addWordLength adds.
func (s *segmenter) extractFeatures(rows *neuralnet.Rows, i int) neuralnet.Features {
	c := (*[4]cell)(s.cells[cellPadding+i-2:])
	farLeft, left, right, farRight := &c[0], &c[1], &c[2], &c[3]
	const lengths, bands = lengthValues, 16
	length := func(n uint8) uint32 { return uint32(min(n, lengths-1)) }
	band := func(e entry) uint32 { return min(e.cost()/3, bands/2*2-2) + min(e.rank(), 1)*bands }
	offset := length(right.offset)
	return rows.Start().
		Add(uint32(farLeft.character)*toBit(!farLeft.endsSentence), rankedCharacters).
		Add(uint32(left.character), rankedCharacters).
		Add(uint32(right.character), rankedCharacters).
		Add(uint32(farRight.character)*toBit(!right.endsSentence), rankedCharacters).
		Add(uint32(key(0).extend(left.folded).extend(right.folded)>>40), 1<<14).
		Add(band(farLeft.bigram)*2*bands+band(left.bigram), 4*bands*bands).
		Add(band(left.bigram)*2*bands+band(right.bigram), 4*bands*bands).
		Add(farLeft.bigram.topic(), clusterCount).
		Add(left.bigram.topic(), clusterCount).
		Add(right.bigram.topic(), clusterCount).
		Add(left.unigram.topic(), clusterCount).
		Add(right.unigram.topic(), clusterCount).
		Add((length(right.length)*lengths+offset)*2*bands+band(right.bestWord), lengths*lengths*2*bands).
		Add((length(left.length)*2+min(offset, 1))*2*bands+band(left.bestWord), lengths*4*bands).
		Add(left.bestWord.category()*2+min(offset, 1), 2*categoryCount).
		Add(right.bestWord.category()*4+min(offset, 3), 4*categoryCount).
		Add(left.bestWord.topic()*2+min(offset, 1), 2*clusterCount).
		Add(right.bestWord.topic()*2+min(offset, 1), 2*clusterCount).
		Add((length(right.ends)*lengths+length(right.starts))*lengths+length(right.spans), lengths*lengths*lengths).
		Add(offset*lengths+length(right.length), lengths*lengths*lengths)
}
