package nlp

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// KeySeparator joins the words of a key inside the job. Unlike a space it occurs in no word,
// and it sorts before every character that does, so keys sort as their lists of words do.
const KeySeparator = "\x01"

// NormalizeSpelling returns a canonical form under which spelling variants of a term compare equal: it is folded, and
// has no spaces, hyphens, commas, quotation marks or invisible characters.
func NormalizeSpelling(term string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', 0x4E00 <= r && r <= 0x9FFF:
			return r
		case r == ',', r == ';', unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Quotation_Mark, unicode.Cf):
			return -1
		}
		return r
	}, Fold(term))
}

// SpellKey returns a key as text: with spaces between its words, except beside Chinese characters and before a
// possessive.
func SpellKey(key string) string {
	var form strings.Builder
	for word := range strings.SplitSeq(key, KeySeparator) {
		last, _ := utf8.DecodeLastRuneInString(form.String())
		first, _ := utf8.DecodeRuneInString(word)
		if form.Len() > 0 && !unicode.Is(unicode.Han, last) && !unicode.Is(unicode.Han, first) && first != '\'' && first != '’' {
			form.WriteByte(' ')
		}
		form.WriteString(word)
	}
	return form.String()
}
