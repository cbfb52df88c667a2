package decode

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\uFEFF"

// HeadSize is the number of leading bytes from which a document's format and charset are detected.
const HeadSize = 64 << 10

// SanitizeName converts a URL, an ID or a name to one trimmed line of valid UTF-8, without secrets.
// Invalid bytes are percent-encoded, so that distinct names remain distinct.
func SanitizeName(name string) string {
	if !utf8.ValidString(name) {
		var escaped strings.Builder
		for i, r := range name {
			if r == utf8.RuneError {
				fmt.Fprintf(&escaped, "%%%02X", name[i])
			} else {
				escaped.WriteRune(r)
			}
		}
		name = escaped.String()
	}
	return RedactURL(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\uFEFF' {
			return ' '
		}
		return r
	}, name)))
}
