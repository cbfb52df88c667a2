// Package batch stores a few megabytes of analyzed pages compactly. Counting reads a batch when it is built, and the
// evidence search reads it again from its work file, so that no page is analyzed twice.
package batch

import (
	"strings"

	"termsift/internal/nlp"
)

// Token is one word in the text: its type, and whether a space follows.
type Token uint32

// Boundary precedes and follows every sentence. Its type is the empty word, tagged X.
const Boundary Token = 0

// Type is the token's index in Batch.Types.
func (t Token) Type() uint32 { return uint32(t >> 1) }

// SpaceAfter reports whether the text has a space after the word.
func (t Token) SpaceAfter() bool { return t&1 != 0 }

// Batch is a sequence of analyzed pages.
type Batch struct {
	Types   []nlp.WordType
	Tokens  []Token
	Triples []Triple // in the order of their sentences
	Pages   []Page
}

// Page is a page, or one chunk of a long page.
type Page struct {
	Domain  string
	Source  string
	ID      uint64 // shared by all chunks of a page; 0 for a page that is not chunked
	Tokens  Span   // from its first word, to just past its last Boundary
	Triples Span
}

// Span is the half-open index range [Start, End).
type Span struct{ Start, End uint32 }

// Triple is one occurrence of a collocation.
type Triple struct {
	Relation        uint8  // index into relations.Table
	Head, Dependent uint32 // indexes in Batch.Types
	Particle        uint32 // of a verb; 0 when there is none
	Preposition     uint32 // of the dependent, in the relation prep; otherwise 0
	Tokens          Span   // the span that covers all these words
}

// Text returns the tokens as they were written.
func (b *Batch) Text(tokens []Token) string {
	size := len(tokens)
	for _, token := range tokens {
		size += len(b.Types[token.Type()].Form)
	}
	var text strings.Builder
	text.Grow(size)
	for i, token := range tokens {
		text.WriteString(b.Types[token.Type()].Form)
		if token.SpaceAfter() && i < len(tokens)-1 {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// PairLemmas returns a triple's words as they appear in the output: folded lemmas, with a verb's particle after the
// head, and a preposition before the dependent.
func (b *Batch) PairLemmas(t Triple) (head, dependent string) {
	return b.JoinLemmas(t.Head, t.Particle), b.JoinLemmas(t.Preposition, t.Dependent)
}

// JoinLemmas returns the folded lemmas of two types, with a space between them. Either type may be 0, for no word.
func (b *Batch) JoinLemmas(first, second uint32) string {
	if first == 0 || second == 0 {
		return nlp.Fold(b.Types[first|second].Lemma)
	}
	return nlp.Fold(b.Types[first].Lemma) + " " + nlp.Fold(b.Types[second].Lemma)
}
