package ranking

import (
	"math/bits"
	"slices"

	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
)

// contextSummary counts the sampled contexts of a pair by their properties.
type contextSummary struct {
	size      uint8
	flags     [evidence.PairFlagCount]uint8
	headTags  [nlp.TagCount]uint8
	sideTags  [2][nlp.TagCount]uint8 // of the word before the pair, and of the word after it
	sideModes [2]neighborModes
}

// neighborModes has the repeats of the most frequent neighbor on one side, not counting its first occurrence.
type neighborModes struct{ content, function uint8 }

func summarizeContexts(sample []evidence.Context) (s contextSummary) {
	var neighbors [2][evidence.SampleSize]uint32
	s.size = uint8(len(sample))
	for i := range sample {
		c := &sample[i]
		for flags := uint16(c.Flags); flags != 0; flags &= flags - 1 {
			s.flags[bits.TrailingZeros16(flags)]++
		}
		s.headTags[c.FirstTag]++
		s.sideTags[0][c.LeftTag]++
		s.sideTags[1][c.RightTag]++
		neighbors[0][i], neighbors[1][i] = uint32(c.Left)<<8|uint32(c.LeftTag), uint32(c.Right)<<8|uint32(c.RightTag)
	}
	s.sideModes = [2]neighborModes{findNeighborModes(neighbors[0][:len(sample)]), findNeighborModes(neighbors[1][:len(sample)])}
	return s
}

// findNeighborModes sorts neighbors, each of which is a word's hash above an 8-bit tag.
func findNeighborModes(neighbors []uint32) (modes neighborModes) {
	const contentTags = 1<<nlp.NOUN | 1<<nlp.PROPN | 1<<nlp.VERB | 1<<nlp.ADJ | 1<<nlp.ADV | 1<<nlp.NUM
	slices.Sort(neighbors)
	repeats := uint8(0)
	for i := 1; i < len(neighbors); i++ {
		if repeats++; neighbors[i]>>8 != neighbors[i-1]>>8 {
			repeats = 0
		}
		switch tag := nlp.Tag(neighbors[i]); {
		case contentTags>>tag&1 != 0:
			modes.content = max(modes.content, repeats)
		case tag != nlp.PUNCT && tag != nlp.X:
			modes.function = max(modes.function, repeats)
		}
	}
	return modes
}

// computeShare returns the share of the contexts that have flag.
func (s *contextSummary) computeShare(flag evidence.Flags) float64 {
	return float64(s.flags[bits.TrailingZeros16(uint16(flag))]) / float64(s.size)
}

// findHeadTag returns the head's most frequent tag.
func (s *contextSummary) findHeadTag() nlp.Tag {
	return nlp.Tag(slices.Index(s.headTags[:], slices.Max(s.headTags[:])))
}
