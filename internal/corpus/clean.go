package corpus

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// needsInspection marks the first two bytes, in little-endian order, of the sequences that cleanText may replace.
var needsInspection = func() (table [1 << 16]bool) {
	for pair := range table {
		switch first, second := byte(pair), byte(pair>>8); first {
		case '\n', '\t':
		case '&', 0x7f, 0xc2, 0xe2, 0xee, 0xf3, 0xf4:
			table[pair] = true
		case 0xef:
			table[pair] = second != 0xbc // U+FF00 to U+FF3F has the punctuation of Chinese
		default:
			table[pair] = first < ' '
		}
	}
	return table
}()

// findInspectionOffset returns the first offset from start that needsInspection marks, or len(text).
func findInspectionOffset(text string, start int) int {
	for ; start+9 <= len(text); start += 8 {
		s := text[start : start+9]
		isMarked := func(i int) bool { return needsInspection[uint16(s[i])|uint16(s[i+1])<<8] }
		if isMarked(0) || isMarked(1) || isMarked(2) || isMarked(3) || isMarked(4) || isMarked(5) || isMarked(6) || isMarked(7) {
			break
		}
	}
	for ; start < len(text); start++ {
		if needsInspection[uint16(text[start])|uint16(text[min(start+1, len(text)-1)])<<8] {
			break
		}
	}
	return start
}

// cleanText decodes HTML entities, composes accents, normalizes line breaks and removes control characters in valid UTF-8.
// Text that needs no change costs one table lookup per byte.
func cleanText(text string) string {
	if strings.IndexByte(text, 0xCC) >= 0 { // the first byte of the combining accents, as in text from macOS or a PDF
		text = norm.NFC.String(text)
	}
	var output strings.Builder
	copiedLength := 0 // text[:copiedLength] has been written to output
	for i := findInspectionOffset(text, 0); i < len(text); {
		replacement, width, changed := findReplacement(text[i:])
		if changed {
			if copiedLength == 0 {
				output.Grow(len(text))
			}
			output.WriteString(text[copiedLength:i])
			output.WriteString(replacement)
			copiedLength = i + width
		}
		i = findInspectionOffset(text, i+width)
	}
	if copiedLength == 0 {
		return text
	}
	output.WriteString(text[copiedLength:])
	return output.String()
}

// entityPattern matches an HTML entity, including a repeatedly escaped one. Only &nbsp may omit its semicolon:
// "&copy=1" and "R&D" are literal text.
var entityPattern = regexp.MustCompile(`^&(?:amp;){0,3}([A-Za-z][A-Za-z0-9]{1,31};|#[0-9]{1,7};|#[xX][0-9A-Fa-f]{1,6};|nbsp)`)

var ansiColorPattern = regexp.MustCompile(`^\x1b\[[0-9;]*m`)

// findReplacement returns the replacement for the character or entity, width bytes long, at the start of text.
func findReplacement(text string) (replacement string, width int, changed bool) {
	r, width := utf8.DecodeRuneInString(text)
	switch {
	case r > '\uFEFF' && r < '\uFFF0', r > '\u200F' && r < '\u2028': // fast path for punctuation
		return "", width, false
	case r >= '\uFB00' && r <= '\uFB06', r >= '\u2F00' && r <= '\u2FD5': // ligatures, and the radicals that PDFs have for Han characters
		return norm.NFKC.String(text[:width]), width, true
	case strings.HasPrefix(text, "&nbsp;"): // fast path for the most frequent entity
		return " ", len("&nbsp;"), true
	case r == '&':
		if match := entityPattern.FindStringSubmatch(text[:min(len(text), 64)]); match != nil {
			replacement = html.UnescapeString("&" + match[1])
			if utf8.RuneCountInString(replacement) <= 2 { // a longer result means that only a prefix was an entity
				return cleanText(replacement), len(match[0]), true
			}
		}
		if strings.HasPrefix(text, "&amp;") {
			return "&", len("&amp;"), true
		}
		return "", width, false
	case r == '\x1b':
		return "", max(width, len(ansiColorPattern.FindString(text[:min(len(text), 64)]))), true
	case strings.HasPrefix(text, "\r\n"):
		return "\n", 2, true
	case r == '\r', r == '\v', r == '\u0085', r == '\u2028':
		return "\n", width, true
	case r == '\f', r == '\u2029', r == utf8.RuneError, unicode.Is(unicode.Co, r):
		return "\n\n", width, true // Sogou ends paragraphs with a private-use character, which Go decodes as U+FFFD
	case r == '\u00AD': // a soft hyphen at the end of a line
		if rest := strings.TrimLeft(text[width:min(len(text), 16)], " \r"); strings.HasPrefix(rest, "\n") {
			return "-", width, true
		}
	case r == '\u00A0', r == '\u202F':
		return " ", width, true
	}
	return "", width, unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
}
