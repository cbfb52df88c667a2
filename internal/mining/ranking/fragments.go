package ranking

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
)

// A term is a fragment if it occurs minFragmentFreq times or more, and fragmentPercent of them in one longer term.
const (
	minFragmentFreq = 5
	fragmentPercent = 90
)

// markFragments sets isFragment for each term that nearly always occurs inside a term that has one more Chinese
// character, such as 基因食品 in 转基因食品. One character is often a morpheme that the segmenter cut off, whereas a term
// that always occurs next to a longer word may still be a term.
func markFragments(terms []*shortlistedTerm) {
	containerFreqs := map[string]int64{} // by the key that remains without the character
	for _, t := range terms {
		if first, rest, ok := strings.Cut(t.Key, nlp.KeySeparator); ok && isOneIdeograph(first) {
			containerFreqs[rest] = max(containerFreqs[rest], t.Freq)
		}
		if i := strings.LastIndex(t.Key, nlp.KeySeparator); i > 0 && isOneIdeograph(t.Key[i+1:]) {
			containerFreqs[t.Key[:i]] = max(containerFreqs[t.Key[:i]], t.Freq)
		}
	}
	for _, t := range terms {
		freq := t.groupFrequency.Freq
		t.isFragment = freq >= minFragmentFreq && 100*containerFreqs[t.Key] >= fragmentPercent*freq
	}
}

func isOneIdeograph(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.Is(unicode.Han, r)
}
