package tokenizer

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is a token's lexical class.
type Kind uint8

// The kinds of token.
const (
	Punctuation Kind = iota // punctuation, a symbol, markup or an address: never part of a longer word
	Word                    // letters and digits, with word-internal punctuation
	Number                  // the same without a letter
	Character               // one character of a script that is written without spaces
)

// Token is a span of the text that only a model may split further.
type Token struct {
	Start, End   int
	First        rune
	Kind         Kind
	SpaceAfter   bool
	EndsSentence bool
}

// maxLookahead is the maximum byte offset of word-internal punctuation, and the maximum length of a markup match.
const maxLookahead = 200

var (
	markup = regexp.MustCompile(`^(?:</?[a-zA-Z][a-zA-Z0-9]*(?: [\w:-]+=[^<>\t\r\n]*)? ?/?>` +
		`|\[/?(?i:img|url|quote|code|color|size|font|b|u)(?:=[^\]\s]*)?\]|&(?:[a-zA-Z]{2,8}|#\d+|#x[0-9a-fA-F]+);|&nbsp)`)
	address = regexp.MustCompile(`^(?i:https?://|ftp://|mailto:|www\.)|^[^@ ]+@[^@ ]+$|^[^ ]+\.(?:com|org|net|edu|gov|cn|uk)$`)
)

// IsMarkup reports whether a token is an HTML or BBCode tag, or a character entity.
func IsMarkup(token string) bool { return measureMarkup(token) == len(token) }

func measureMarkup(text string) int {
	if text[0] != '<' && text[0] != '[' && text[0] != '&' {
		return 0
	}
	if strings.HasPrefix(text, "&nbsp;") { // by far the most frequent
		return len("&nbsp;")
	}
	return len(markup.FindString(text[:min(len(text), maxLookahead)]))
}

// IsAddress reports whether a token is a URL, a host name or an e-mail address.
func IsAddress(token string) bool {
	return len(token) > 4 && strings.ContainsAny(token, ".@:") && address.MatchString(strings.Map(NarrowWidth, token))
}

// NarrowWidth converts a full-width letter, digit or punctuation character to its ASCII equivalent.
func NarrowWidth(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// scanToken scans the token that begins at start.
func (s *Scanner) scanToken(start int) Token {
	r, size := s.decodeRuneAt(start)
	t := Token{Start: start, End: start + size, First: r}
	switch {
	case s.isCharacter(r):
		t.Kind = Character
	case s.isWordRune(r):
		t.End, t.Kind = s.scanWord(start)
	default:
		t.End = s.scanPunctuation(start)
	}
	return t
}

// decodeRuneAt returns the rune at offset i and its size, or zeros at the end of the text.
func (s *Scanner) decodeRuneAt(i int) (rune, int) {
	if i >= len(s.Text) {
		return 0, 0
	}
	return utf8.DecodeRuneInString(s.Text[i:])
}

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func (s *Scanner) isCharacter(r rune) bool {
	return s.Unspaced && r >= 0xE00 && (0x4E00 <= r && r <= 0x9FFF || r == 'ー' || !isCommonPunctuation(r) && unicode.In(r, unspacedScripts...))
}

// isCommonPunctuation is a fast path that avoids Unicode table lookups for Chinese punctuation.
func isCommonPunctuation(r rune) bool {
	return r == '，' || r == '。' || r == '、' || r == '“' || r == '”' || r == '：' || r == '（' || r == '）'
}

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' || '０' <= r && r <= '９' }

func (s *Scanner) isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(r) || isDigit(r)
	}
	return !isCommonPunctuation(r) && !s.isCharacter(r) && (unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) && !isVariationSelector(r) || r == '\u00AD')
}

func isVariationSelector(r rune) bool { return 0xFE00 <= r && r <= 0xFE0F } // these follow emoji

// scanWord returns the end and the kind of a token that starts with a letter or a digit.
func (s *Scanner) scanWord(start int) (int, Kind) {
	text, end, kind, hasPunctuation := s.Text, start, Number, false
parts:
	for {
		for end < len(text) && isASCIILetter(rune(text[end])) {
			end++
			kind = Word
		}
		if end == len(text) || text[end] == ' ' && !hasPunctuation {
			break
		}
		r, size := s.decodeRuneAt(end)
		switch {
		case s.isWordRune(r):
			if !isDigit(r) {
				kind = Word
			}
		case end-start <= len("mailto") && (NarrowWidth(r) == ':' || NarrowWidth(r) == '.') && s.startsURL(start, end):
			return s.scanURL(start), Punctuation
		case end-start < maxLookahead && s.isWordInternal(start, end, kind):
			hasPunctuation = true
		default:
			end += s.measureSuffix(start, end, kind)
			break parts
		}
		end += size
	}
	if hasPunctuation && kind == Word && IsAddress(text[start:end]) {
		kind = Punctuation
	}
	return end, kind
}

// isWordInternal reports whether the punctuation at i joins the preceding word to what follows.
func (s *Scanner) isWordInternal(start, i int, kind Kind) bool {
	punctuation, size := s.decodeRuneAt(i)
	after, afterSize := s.decodeRuneAt(i + size)
	if !s.isWordRune(after) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.Text[:i])
	switch punctuation {
	case '-', '‐', '‑', '－':
		return kind == Word || !s.Unspaced || !isDigit(after)
	case '\'', '’', '_', '@', '＠':
		return true
	case '.', '．': // but not between sentences with a missing space: "the end.Then"
		second, _ := s.decodeRuneAt(i + size + afterSize)
		return !unicode.IsUpper(after) || !unicode.IsLower(second) || s.isInEmail(i)
	case '/': // 1/2, and I/O
		second, _ := s.decodeRuneAt(i + size + afterSize)
		return isDigit(before) && isDigit(after) || i-start == 1 && kind == Word && isASCIILetter(after) && !s.isWordRune(second)
	case ',', ':':
		return isDigit(before) && isDigit(after)
	case '&':
		return i-start <= 2 && unicode.IsUpper(before) && unicode.IsUpper(after)
	case '+':
		return s.isInEmail(i)
	}
	return false
}

// isInEmail reports whether an @ follows within 64 bytes of i, with only address characters in between.
func (s *Scanner) isInEmail(i int) bool {
	ahead := s.Text[i:min(len(s.Text), i+64)]
	return strings.HasPrefix(strings.TrimLeftFunc(ahead, func(r rune) bool {
		return isASCIILetter(r) || isDigit(r) || strings.ContainsRune(".+-_", r)
	}), "@")
}

// measureSuffix returns the length of the punctuation at end that belongs to the preceding word.
func (s *Scanner) measureSuffix(start, end int, kind Kind) int {
	word := s.Text[start:end]
	punctuation, size := s.decodeRuneAt(end)
	next, nextSize := s.decodeRuneAt(end + size)
	switch NarrowWidth(punctuation) {
	case '+':
		if after, _ := s.decodeRuneAt(end + size + nextSize); kind == Word && next == punctuation && after != punctuation {
			return size + nextSize // C++
		}
	case '#':
		if kind == Word && len(word) == size && !s.isWordRune(next) {
			return size // C#
		}
	case '%':
		if kind == Number && s.Unspaced {
			return size
		}
	case '.':
		if kind == Word && next != '.' && !s.Unspaced && !s.endsParagraph(end+size) &&
			(isInitials(word) && !s.isFinalLetter(start, end) || s.Abbreviations[s.Text[start:end+size]] && len(word) > 1) {
			return size
		}
	}
	return 0
}

// isInitials reports whether word is like "J", "U.S" or "e.g".
func isInitials(word string) bool {
	for i, r := range word {
		if i%2 == 0 && !isASCIILetter(r) || i%2 == 1 && r != '.' {
			return false
		}
	}
	return len(word) > 1 || word[0] <= 'Z' && word != "I"
}

func (s *Scanner) startsURL(start, end int) bool {
	next, _ := s.decodeRuneAt(end + 1)
	head := s.Text[start:min(len(s.Text), end+len("://"))]
	return next > ' ' && strings.IndexByte("hHfFmMwW", head[0]) >= 0 && address.MatchString(head)
}

// scanURL returns the end of the URL that begins at start, excluding trailing punctuation.
func (s *Scanner) scanURL(start int) int {
	url := s.Text[start:]
	if end := strings.IndexFunc(url, func(r rune) bool {
		return r <= ' ' || r > '~' && !s.isWordRune(r) || r == '<' || r == '>' || r == '"' || r == '[' || r == ']'
	}); end >= 0 {
		url = url[:end]
	}
	if strings.Contains(url, "(") {
		return start + len(strings.TrimRight(url, ".,;:!?'"))
	}
	return start + len(strings.TrimRight(url, ".,;:!?')"))
}

// scanPunctuation returns the end of a token that starts with neither a letter nor a digit.
func (s *Scanner) scanPunctuation(start int) int {
	rest := s.Text[start:]
	if n := measureMarkup(rest); n > 0 {
		return start + n
	}
	first, size := s.decodeRuneAt(start)
	end := start + size
	switch first {
	case '(', ')', '[', ']', '{', '}', '"', '“', '”', '（', '）', '《', '》', '「', '」':
		return end
	case '\'', '’': // a possessive after punctuation: "Inc.'s"
		if next, _ := s.decodeRuneAt(end + 1); strings.HasPrefix(rest[size:], "s") && !s.isWordRune(next) {
			return end + 1
		}
	case ':', ';':
		for _, emoticon := range [...]string{")", "(", "-)", "-("} {
			if next, _ := s.decodeRuneAt(end + len(emoticon)); strings.HasPrefix(rest[size:], emoticon) && next <= ' ' {
				return end + len(emoticon)
			}
		}
	case '.', '!', '?':
		for end < len(s.Text) && (s.Text[end] == '.' || s.Text[end] == '!' || s.Text[end] == '?') {
			end++
		}
		return end
	}
	for strings.HasPrefix(s.Text[end:], rest[:size]) {
		end += size
	}
	return end
}
