package pagecounts

import (
	"unicode"
	"unicode/utf8"

	"termsift/internal/engine/hashtable"
	"termsift/internal/nlp"
)

type runeKind uint8

const (
	letter    runeKind = iota // or a digit; a run of them is one token
	ideograph                 // a Chinese character, which is a token of its own
	mark                      // any other character: also one token, which separates the words around it
	blank                     // a space, which can occur inside a phrase and yields no token
)

func classifyRune(r rune) runeKind {
	switch {
	case 0x4E00 <= r && r <= 0x9FFF:
		return ideograph
	case r == '，', r == '。': // half of all the other characters in Chinese
		return mark
	case unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
		if unicode.Is(unicode.Han, r) {
			return ideograph
		}
		return letter
	case unicode.Is(unicode.Zs, r):
		return blank
	}
	return mark
}

// lowerASCII holds the lower case of each ASCII letter and digit, and 0 for every other byte.
var lowerASCII = func() (table [256]byte) {
	for c := range rune(utf8.RuneSelf) {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			table[c] = byte(unicode.ToLower(c))
		}
	}
	return table
}()

// tokenizer splits text the same way in every language. A token is a 64-bit value: a code point, or the hash of a
// case-folded run of letters.
type tokenizer struct {
	Runs, Ideographs int64 // the size of all the text so far
	tokens           []uint64
}

func extendHash(hash uint64, c byte) uint64 {
	return (hash ^ uint64(c)) * hashtable.FibonacciMultiplier
}

// tokenize returns the tokens of a text, which are valid until the next call.
func (t *tokenizer) tokenize(text string) []uint64 {
	tokens := t.tokens[:0]
	for i := 0; i < len(text); {
		// Nearly every English word is handled by this fast path.
		start, hash := i, uint64(0)
		for ; i < len(text) && lowerASCII[text[i]] != 0; i++ {
			hash = extendHash(hash, lowerASCII[text[i]])
		}
		if i > start && i < len(text) && text[i] == ' ' {
			tokens, i = append(tokens, hash), i+1
			t.Runs++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		kind := classifyRune(r)
		if kind == letter {
			hash, i = hashFoldedRun(text, start)
		}
		switch {
		case i > start:
			tokens = append(tokens, hash)
			t.Runs++
			if i+1 < len(text) && text[i] == '-' && lowerASCII[text[i+1]] != 0 {
				i++ // a hyphen between two words is equivalent to a space
			}
			continue
		case r == '\n' && i+1 < len(text) && 'a' <= text[i+1] && text[i+1] <= 'z': // a soft line wrap
		case kind == ideograph:
			t.Ideographs++
			fallthrough
		case kind == mark:
			tokens = append(tokens, uint64(r))
		}
		i += size
	}
	t.tokens = tokens
	return tokens
}

// hashFoldedRun returns the hash and the end offset of the run of letters at start.
func hashFoldedRun(text string, start int) (hash uint64, end int) {
	for end = start; end < len(text); {
		r, size := utf8.DecodeRuneInString(text[end:])
		if classifyRune(r) != letter {
			break
		}
		end += size
	}
	for _, c := range []byte(nlp.Fold(text[start:end])) {
		hash = extendHash(hash, c)
	}
	return hash, end
}
