package evidence

import (
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// The flags of a pair's context. They reuse the bits of a term's flags.
const (
	PairInProse       Flags = 1 << iota // the sentence has a verb, and ends in terminal punctuation
	PairIsCapitalized                   // its last word is, or its first away from the sentence's start
	PairIsAdjacent                      // no word separates its two words
	PairIsDistant                       // more than maxPairGap words do
	PairHasNumeral                      // a numeral directly precedes its first or last word
	PairSplitsWord                      // one of its words is only a part of a hyphenated word
	PairHeadIsFirst                     // the head precedes the dependent
	// The kinds of word between the two.
	PairSpansPunctuation
	PairSpansNoun
	PairSpansVerb
	PairSpansModifier
	PairSpansParticle
	PairSpansConjunction
	PairSpansAuxiliary
	PairSpansDeterminer
	PairSpansNumeral
	PairFlagCount int = iota // number of flags
)

const maxPairGap = 3

var spanFlagsByTag = [nlp.TagCount]Flags{
	nlp.PUNCT: PairSpansPunctuation, nlp.NOUN: PairSpansNoun, nlp.PROPN: PairSpansNoun, nlp.VERB: PairSpansVerb,
	nlp.ADJ: PairSpansModifier, nlp.ADV: PairSpansModifier, nlp.PART: PairSpansParticle, nlp.CCONJ: PairSpansConjunction,
	nlp.AUX: PairSpansAuxiliary, nlp.DET: PairSpansDeterminer, nlp.PRON: PairSpansDeterminer, nlp.NUM: PairSpansNumeral,
}

// fillPairContext fills in the context of a pair. Its FirstTag is the head's tag, and its neighbors are forms, not keys.
func (c *scanState) fillPairContext(t *batch.Triple, context *Context) {
	first, last := t.Tokens.Start, t.Tokens.End-1
	isPartOfWord := func(token uint32) bool {
		word := c.Tokens[token].Type()
		return word != t.Head && word != t.Dependent && strings.Contains(c.Types[word].Form, "-")
	}
	for bit, isSet := range [...]bool{
		c.sentence.verbCount > 0 && c.sentence.isTerminated,
		c.isCapitalized(last) || first > c.sentence.Start && c.isCapitalized(first) && c.getTypeInfo(first-1).tag != nlp.PUNCT,
		last-first <= 1,
		last-first > maxPairGap+1,
		c.getTypeInfo(first-1).tag == nlp.NUM || c.getTypeInfo(last-1).tag == nlp.NUM,
		isPartOfWord(first) || isPartOfWord(last),
		c.Tokens[first].Type() == t.Head,
	} {
		if isSet {
			context.Flags |= 1 << bit
		}
	}
	for token := first + 1; token < last; token++ {
		context.Flags |= spanFlagsByTag[c.getTypeInfo(token).tag]
	}
	context.FirstTag = c.types[t.Head].tag
	context.LeftTag, context.RightTag = c.getTypeInfo(first-1).tag, c.getTypeInfo(last+1).tag
	context.Left, context.Right = c.hashNeighbor(first-1, c.getTypeInfo(first-1).hash), c.hashNeighbor(last+1, c.getTypeInfo(last+1).hash)
}
