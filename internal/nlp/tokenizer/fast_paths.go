package tokenizer

import (
	"encoding/binary"
	"math/bits"
)

// The fast paths append the most common tokens, as scanToken and skipSpace would. Each appends at most limit tokens,
// none of which ends a sentence or the text.

// appendIdeographs appends common ideographs and commas that no space follows. It tests UTF-8 lead bytes: U+4E00 to
// U+9FFF start with E4 to E9, and the only space that starts with E3 or above is E3 80 80.
func (s *Scanner) appendIdeographs(tokens []Token, limit int) []Token {
	text, i := s.Text, s.position
	for ; limit > 0 && i+5 < len(text) && text[i]&0xF0 == 0xE0; i, limit = i+3, limit-1 {
		r, next := rune(text[i]&0x0F)<<12|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), text[i+3]
		kind := Character
		if 0x4E00 <= r && r <= 0x9FFF {
			if next < 0xE4 && (next != 0xE3 || text[i+5] == 0x80) {
				break
			}
		} else if kind = Punctuation; r != '，' && r != '、' || next-0xE4 > 5 {
			break
		}
		tokens = appendToken(tokens, i, i+3, r, kind, false)
	}
	s.position = i
	return tokens
}

// appendPlainWords appends words of up to 16 ASCII letters, each with an optional comma, that one space and a visible
// ASCII character follow.
func (s *Scanner) appendPlainWords(tokens []Token, limit int) []Token {
	const window = 16 + len(", x")
	text, i := s.Text, s.position
	for maxLength := len(tokens) + limit - 1; len(tokens) < maxLength && i+window <= len(text); {
		rest := text[i : i+window]
		length := countLeadingLetters(rest)
		if length == 8 {
			length += countLeadingLetters(rest[8:])
		}
		if length == 0 {
			break
		}
		if end := i + length; rest[length] == ' ' && isVisibleASCII(rest[length+1]) {
			tokens = appendToken(tokens, i, end, rune(rest[0]), Word, true)
			i = end + 1
		} else if rest[length] == ',' && rest[length+1] == ' ' && isVisibleASCII(rest[length+2]) {
			tokens = appendToken(tokens, i, end, rune(rest[0]), Word, false)
			tokens = appendToken(tokens, end, end+1, ',', Punctuation, true)
			i = end + 2
		} else {
			break
		}
	}
	s.position = i
	return tokens
}

// appendToken stores each field in the slice. A struct literal would be built on the stack and copied with wider loads,
// which stalls store forwarding.
func appendToken(tokens []Token, start, end int, first rune, kind Kind, spaceAfter bool) []Token {
	tokens = append(tokens, Token{})
	t := &tokens[len(tokens)-1]
	t.Start, t.End, t.First, t.Kind, t.SpaceAfter = start, end, first, kind, spaceAfter
	return tokens
}

func isVisibleASCII(b byte) bool { return ' ' < b && b <= '~' }

// countLeadingLetters returns the number of ASCII letters at the start of the first eight bytes of text.
func countLeadingLetters(text string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	chunk := binary.LittleEndian.Uint64([]byte(text[:8]))
	lower := chunk&^highBits | 0x20*ones
	isLetter := (lower + (0x80-'a')*ones) &^ (lower + (0x7F-'z')*ones) &^ chunk
	return bits.TrailingZeros64(^isLetter&highBits) / 8
}
