package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
	"termsift/internal/nlp/tokenizer"
)

// Role is the set of positions that a word may take in a term candidate.
type Role uint32

// The roles.
const (
	First Role = 1 << iota
	Inner
	Last
	Single   // the word is a candidate by itself
	WeakLast // it may end a short candidate that has no Link: money laundering, 数据挖掘
	Link     // it may be inside a short candidate that has no other Link: migraine with aura
	// Contextual marks a word whose role depends on its neighbors, and is decided by Language.ResolveRole.
	Contextual
	// AffectsNext marks a word after which Language.ResolveRole is called for the next word too.
	AffectsNext
	// FirstClass is the lowest of the bits that a language defines for its ResolveRole.
	FirstClass

	Modifier = First | Inner
	Noun     = First | Inner | Last | Single
)

// Has reports whether r has any of the bits of other.
func (r Role) Has(other Role) bool { return r&other != 0 }

const maxWordBytes = 64

// IsPlainWord reports whether a form can be a word of a term, whatever its tag: "C++", "R&D" and "1.6L" can;
// markup, addresses and anything that a spreadsheet would parse as a formula cannot.
func IsPlainWord(form string) bool {
	if nlp.IsSimple(form) {
		return len(form) <= maxWordBytes
	}
	initial, _ := utf8.DecodeRuneInString(strings.TrimPrefix(form, ".")) // .NET
	if len(form) > maxWordBytes || tokenizer.IsAddress(form) || !unicode.IsLetter(initial) && !unicode.IsDigit(initial) {
		return false
	}
	return !strings.ContainsFunc(form, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -‐‑–.,+#&/'’·・•‧－．＋＃＆／", r)
	})
}

// NewWordSet returns the set of the space-separated words of list.
func NewWordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
