package evidence

import (
	"strings"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/hashtable"
)

// phraseHash is a polynomial hash over the space-separated words of a text, so that the hash of two lemmas joined by
// a space, such as "carry out", follows from their own. That of one word is its xxh3 hash.
type phraseHash struct {
	value      uint64
	multiplier uint64 // the base to the power of the word count
}

func hashPhrase(text string) phraseHash {
	word, rest, hasRest := strings.Cut(text, " ")
	hash := phraseHash{xxh3.HashString(word), hashtable.FibonacciMultiplier}
	for hasRest {
		word, rest, hasRest = strings.Cut(rest, " ")
		hash = hash.join(phraseHash{xxh3.HashString(word), hashtable.FibonacciMultiplier})
	}
	return hash
}

func (h phraseHash) join(next phraseHash) phraseHash {
	return phraseHash{h.value*next.multiplier + next.value, h.multiplier * next.multiplier}
}
