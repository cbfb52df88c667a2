// Package langid identifies the language of a page from its scripts and its character trigrams.
package langid

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/abadojack/whatlanggo"
)

// minLetterCount is the weighted letter count below which a page is too short to classify.
const minLetterCount = 150

// MayBeChinese is false for text that is clearly not Chinese. Technical Chinese contains much English, and Japanese
// contains many Han characters.
func MayBeChinese(text string) bool {
	s := CountScripts(text)
	return s.total() < minLetterCount || s.Han*10 >= s.total() && s.Kana*2 <= s.Han
}

// MayBeEnglish is false for text that is clearly not English.
func MayBeEnglish(text string) bool {
	text = sampleText(text)
	switch s := countScripts(text); {
	case s.total() < minLetterCount:
		return true
	case s.Latin*3 < s.total():
		return false
	case hasEnglishFunctionWords(text):
		return true
	}
	detected := whatlanggo.DetectWithOptions(text, restrictLanguages(commonLatin...))
	if detected.Script == unicode.Latin && detected.Lang != whatlanggo.Eng && !detected.IsReliable() {
		// Low confidence between, say, Spanish and Portuguese is not evidence of English.
		detected = whatlanggo.DetectWithOptions(text, restrictLanguages(detected.Lang, whatlanggo.Eng))
	}
	return detected.Script != unicode.Latin || detected.Lang == whatlanggo.Eng || !detected.IsReliable()
}

// commonLatin represents the Latin-script languages: any other is closer to one of these than to English.
var commonLatin = []whatlanggo.Lang{
	whatlanggo.Eng, whatlanggo.Deu, whatlanggo.Fra, whatlanggo.Spa, whatlanggo.Por, whatlanggo.Ita, whatlanggo.Nld, whatlanggo.Swe,
	whatlanggo.Pol, whatlanggo.Ces, whatlanggo.Fin, whatlanggo.Hun, whatlanggo.Tur, whatlanggo.Ind, whatlanggo.Vie,
}

func restrictLanguages(languages ...whatlanggo.Lang) whatlanggo.Options {
	o := whatlanggo.Options{Whitelist: map[whatlanggo.Lang]bool{}}
	for _, language := range languages {
		o.Whitelist[language] = true
	}
	return o
}

// sampleText returns a short text unchanged, or evenly spaced windows of a long one, so that a menu or an abstract
// does not dominate.
func sampleText(text string) string {
	const windowCount, windowBytes = 6, 128
	if len(text) <= windowCount*windowBytes {
		return text
	}
	out := make([]byte, 0, windowCount*(windowBytes+1))
	for i := range windowCount {
		out = append(append(out, text[i*(len(text)-windowBytes)/(windowCount-1):][:windowBytes]...), ' ')
	}
	return string(out)
}

// Scripts is the letter count of each script in a text. A Han or kana character counts as three letters.
type Scripts struct{ Han, Kana, Latin, Other int }

func (s Scripts) total() int { return s.Han + s.Kana + s.Latin + s.Other }

// CountScripts counts the scripts of a sample of text.
func CountScripts(text string) Scripts { return countScripts(sampleText(text)) }

func countScripts(text string) (s Scripts) {
	for offset := 0; offset < len(text); {
		if text[offset]-0xE4 <= 0xE9-0xE4 && offset+2 < len(text) && text[offset+1]&text[offset+2] >= 0x80 { // U+4000 to U+9FFF, without decoding
			s.Han, offset = s.Han+3, offset+3
			continue
		}
		r, width := utf8.DecodeRuneInString(text[offset:])
		switch offset += width; {
		case r < utf8.RuneSelf:
			if r|0x20 >= 'a' && r|0x20 <= 'z' {
				s.Latin++
			}
		case r >= 0x3400 && r <= 0x9FFF:
			s.Han += 3
		case r >= 0x3041 && r <= 0x30FA:
			s.Kana += 3
		case r >= 0xFF00 || r >= 0x3000 && r <= 0x3002 || !unicode.IsLetter(r): // full-width letters occur in Chinese text
		case unicode.Is(unicode.Latin, r):
			s.Latin++
		default:
			s.Other++
		}
	}
	return s
}

// hasEnglishFunctionWords is a fast path that skips the trigram detector for nearly every English page.
func hasEnglishFunctionWords(text string) bool {
	matchCount := 0
	for _, word := range [...]string{" the ", " and ", " of ", " that ", " with ", " you", "The "} {
		if matchCount += strings.Count(text, word); matchCount*250 >= len(text) {
			return true
		}
	}
	return false
}
