package nlp

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold applies NFKC and then Unicode case folding. Words with the same folded spelling are counted as one.
func Fold(text string) string {
	upper := false
	for _, r := range text {
		if r >= utf8.RuneSelf && !IsIdeograph(r) { // nearly every word is ASCII or ideographs
			return cases.Fold().String(norm.NFKC.String(text))
		}
		upper = upper || 'A' <= r && r <= 'Z'
	}
	if upper {
		return strings.ToLower(text)
	}
	return text
}

// HasLetter reports whether text contains a letter of any script.
func HasLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return isSimple(r) || unicode.IsLetter(r) })
}

// IsSimple reports whether text consists only of ASCII letters and unified ideographs, which need no Unicode table
// lookup.
func IsSimple(text string) bool {
	for _, r := range text {
		if !isSimple(r) {
			return false
		}
	}
	return text != ""
}

func isSimple(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || IsIdeograph(r) }

// IsIdeograph reports whether r is in the main block of unified ideographs, which holds nearly all Chinese text.
func IsIdeograph(r rune) bool { return 0x4E00 <= r && r <= 0x9FFF }

// Key is the word's part of a term's key: the folded lemma of a noun, and the folded form otherwise.
func (t WordType) Key() string {
	if t.Tag == NOUN {
		return Fold(t.Lemma)
	}
	return Fold(t.Form)
}
