package analyzer

import (
	"cmp"
	"unicode"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/tokenizer"
)

// form holds all features derived from a word's spelling. It fills one cache line, and has no pointers.
type form struct {
	fingerprint fingerprint
	entry       entry
	affixes     [4]uint16
	tags        uint32    // set of candidate tags
	types       [3]uint32 // cache for the first tags assigned: type index * 32 + tag + 1
	index       uint32    // in the formCache
	partsOffset uint32    // in formCache.parts; 0 until the form is first split
	class       wordClass
	shape       shape
	length      uint8 // in characters, capped at maxLengthFeature
	splits      bool  // the token consists of several words
	verbRule    verbRule
}

const maxLengthFeature = 7

// shape is a word's orthographic class.
type shape uint8

const (
	noShape shape = iota // padding outside the sentence
	lowerCase
	capitalized
	upperCase
	mixedCase
	uncased           // letters that have no case, as in Chinese
	alphanumeric      // letters, then digits
	digitsThenLetters // digits, then letters
	digitsThenUncased // digits, then letters that have no case
	digits
	punctuatedDigits
	punctuation
	markup
	address
	shapeCount = 16
)

func newTagSet(tags ...nlp.Tag) (set neuralnet.Classes) {
	for _, tag := range tags {
		set |= neuralnet.NewSingleton(tag)
	}
	return set
}

var (
	allTags     = neuralnet.NewSingleton(nlp.TagCount) - 1
	nounTags    = newTagSet(nlp.NOUN, nlp.PROPN)
	contentTags = newTagSet(nlp.NOUN, nlp.PROPN, nlp.ADJ, nlp.VERB, nlp.ADV)
)

func (m *Model) newForm(text string) form {
	var buffer [32]rune
	folded := m.appendFolded(buffer[:0], text)
	f := form{shape: classifyShape(text), length: uint8(min(len(folded), maxLengthFeature))}
	k := hashRunes(folded)
	f.entry = m.lexicon.find(k)
	last := len(folded) - 1
	if m.Unspaced {
		for i, index := range [...]int{last, 0, max(last-1, 0), min(1, last)} {
			f.affixes[i] = m.getCharacterRank(folded[index])
		}
	} else {
		for i, affix := range [...][]rune{folded[max(last-1, 0):], folded[:min(3, last+1)], folded[max(last-2, 0):], folded[max(last-3, 0):]} {
			f.affixes[i] = uint16(hashRunes(affix) >> 48)
		}
	}
	f.splits = !m.Unspaced && f.shape < punctuation && m.Spelling.splitToken(text) != nil
	f.tags = uint32(m.getTagsForShape(f.shape))
	if observed := f.tags & uint32(m.allowedTags[f.entry.rank()]); observed != 0 {
		f.tags = observed
	}
	f.tags = cmp.Or(uint32(m.compounds.findTags(k)), f.tags)
	f.class = m.shortcuts.wordClasses[getWordKey(&f)]
	return f
}

// getTagsForShape returns the tags allowed for a shape regardless of the tagger's scores, so that only words can be
// part of a term, and a foreign name always can.
func (m *Model) getTagsForShape(s shape) neuralnet.Classes {
	switch s {
	case address:
		return newTagSet(nlp.X)
	case markup:
		return newTagSet(nlp.SYM)
	case punctuation:
		return allTags &^ contentTags
	case digits, punctuatedDigits:
		return allTags
	case uncased, digitsThenUncased:
		return allTags &^ newTagSet(nlp.PUNCT, nlp.X)
	}
	if m.Unspaced {
		return nounTags
	}
	return allTags &^ newTagSet(nlp.PUNCT)
}

func classifyShape(text string) shape {
	var lower, upper, caseless, digitCount, otherCount int
	var first rune
	for i, r := range text {
		if i == 0 {
			first = r
		}
		switch {
		case 0x4E00 <= r && r <= 0x9FFF:
			caseless++
		case unicode.IsLower(r):
			lower++
		case unicode.IsUpper(r):
			upper++
		case unicode.IsLetter(r):
			caseless++
		case unicode.IsDigit(r):
			digitCount++
		default:
			otherCount++
		}
	}
	switch cased := lower + upper; {
	case otherCount > 0 && tokenizer.IsMarkup(text):
		return markup
	case otherCount > 0 && tokenizer.IsAddress(text):
		return address
	case cased+caseless+digitCount == 0:
		return punctuation
	case cased+caseless == 0 && otherCount == 0:
		return digits
	case cased+caseless == 0:
		return punctuatedDigits
	case cased == 0 && digitCount > 0:
		return digitsThenUncased
	case cased == 0:
		return uncased
	case unicode.IsDigit(first):
		return digitsThenLetters
	case digitCount > 0:
		return alphanumeric
	case upper == 0:
		return lowerCase
	case upper == 1 && unicode.IsUpper(first):
		return capitalized
	case lower == 0:
		return upperCase
	}
	return mixedCase
}

// foldRune applies the model-independent normalization: case, width and quotation marks.
func foldRune(r rune) rune {
	switch r {
	case '’', '‘':
		return '\''
	case '“', '”':
		return '"'
	}
	return unicode.ToLower(tokenizer.NarrowWidth(r))
}

// fold returns the model's normalized form of r, such as the simplified form of a traditional character.
func (m *Model) fold(r rune) rune {
	if int(r) < len(m.folded) {
		return rune(m.folded[r])
	}
	return r
}

// appendFolded appends the word in the lexicon's normalization: folded, with every digit replaced by 0.
func (m *Model) appendFolded(folded []rune, text string) []rune {
	for _, r := range text {
		if r = m.fold(r); '0' <= r && r <= '9' {
			r = '0'
		}
		folded = append(folded, r)
	}
	return folded
}

// getCharacterRank returns the frequency rank of a folded character, or 0 for a rare one.
func (m *Model) getCharacterRank(r rune) uint16 {
	if int(r) < len(m.characters) {
		return m.characters[r]
	}
	return 0
}
