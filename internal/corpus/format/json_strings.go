package format

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode/utf16"
)

// minElidedLength is the length from which a string is worth hiding from the JSON decoder.
const minElidedLength = 128

// findLongString finds the first long string literal in a JSON record of valid UTF-8, and returns its offsets inside the quotes
// and its value. jsontext decodes each character of a string twice, which is most of the time of reading Chinese,
// whereas this copies the runs between escapes. end is 0 if there is none, or if decodeEscape rejects an escape in it.
func findLongString(record []byte) (start, end int, value string) {
	for {
		gap := bytes.IndexByte(record[end:], '"')
		if gap < 0 {
			return 0, 0, ""
		}
		start = end + gap + 1
		if end = findClosingQuote(record, start); end < 0 {
			return 0, 0, ""
		}
		if end-start >= minElidedLength {
			break
		}
		end++
	}
	var output strings.Builder
	output.Grow(end - start)
	for rest := record[start:end]; ; {
		run, escaped, isEscaped := bytes.Cut(rest, []byte{'\\'})
		if output.Write(run); !isEscaped {
			return start, end, output.String()
		}
		character, length := decodeEscape(escaped)
		if length == 0 {
			return 0, 0, ""
		}
		output.WriteRune(character)
		rest = escaped[length:]
	}
}

// decodeEscape decodes the escape after a backslash. length is 0 for an invalid escape or a surrogate.
func decodeEscape(escaped []byte) (character rune, length int) {
	var code [2]byte
	if escaped[0] != 'u' {
		if index := strings.IndexByte(`n"\/trbf`, escaped[0]); index >= 0 {
			return rune("\n\"\\/\t\r\b\f"[index]), 1
		}
	} else if count, _ := hex.Decode(code[:], escaped[1:min(len(escaped), 5)]); count == len(code) { // count is short after an error
		if character = rune(code[0])<<8 | rune(code[1]); !utf16.IsSurrogate(character) {
			return character, 5
		}
	}
	return 0, 0
}

// findClosingQuote returns the offset of the first unescaped quote from start, or -1.
func findClosingQuote(record []byte, start int) int {
	for offset := start; ; offset++ {
		length := bytes.IndexByte(record[offset:], '"')
		if length < 0 {
			return -1
		}
		offset += length
		if backslashCount := offset - start - len(bytes.TrimRight(record[start:offset], `\`)); backslashCount%2 == 0 {
			return offset
		}
	}
}
