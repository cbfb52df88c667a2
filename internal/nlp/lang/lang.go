// Package lang defines Language, which holds all language-specific resources and rules. Each built-in language is a
// subpackage, and is listed in package langregistry.
package lang

import (
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/background"
	"termsift/internal/nlp/conllu"
)

// Language holds one language's resources and rules.
type Language struct {
	Code string // the value of --lang
	Name string // in English

	// LoadModel returns the embedded model. It is nil for a language that needs --model.
	LoadModel func() (*analyzer.Model, error)
	// PrepareTreebankSentence converts a training sentence to the conventions that term mining needs. It may be nil.
	PrepareTreebankSentence func([]conllu.Row) []conllu.Row
	// Background has word and phrase frequencies in general text. It may be empty.
	Background background.Table

	// GetRole is the standard pattern for term candidates.
	GetRole func(nlp.WordType) Role
	// ResolveRole returns a word's role in context, given the results of GetRole for it and its neighbors. It is
	// called for a Contextual word, and after one that AffectsNext. It may be nil if GetRole returns neither.
	ResolveRole func(previous, current, next Role) Role
	// NormalizeWord returns the same string for all regional spellings and irregular plurals of a folded word.
	NormalizeWord func(word string) string
	// IsNonCollocate reports whether a folded word combines too freely to form collocations: "how", "also", 已经.
	IsNonCollocate func(word string) bool
	// IsDictionaryWord reports whether a dictionary lists text as one word or idiom. It may be nil.
	IsDictionaryWord func(text string) bool
	// UsesBareSurnames is set if a proper noun that also occurs alone, with no article, is usually a surname.
	UsesBareSurnames bool

	// SelectText returns the part of a page that may be in this language, which may be all or none of it.
	SelectText func(page string) string

	WordSeparator string // between words in running text
	// Inflect returns a lemma, followed by its inflected forms. The tag X stands for any open class, and ADP for a
	// preposition with its noun.
	Inflect func(lemma string, tag nlp.Tag) []string
	// PhraseOrders has, by relation name, the phrases that count as a pair on a web page.
	PhraseOrders map[string][]PhraseOrder
}

// PhraseOrder is one way in which the two words of a pair form a phrase.
type PhraseOrder struct {
	HeadFirst bool
	Between   []string // one of these words may occur between them
	// RequiresBetween is set if one of them must occur, as the conjunction does in "time and money".
	RequiresBetween bool
}

// NewConjunctionOrders returns the phrases of two conjoined words: either comes first, and a conjunction joins them.
func NewConjunctionOrders(conjunctions ...string) []PhraseOrder {
	return []PhraseOrder{{true, conjunctions, true}, {false, conjunctions, true}}
}
