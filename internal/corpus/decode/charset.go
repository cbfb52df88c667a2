package decode

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"termsift/internal/text"
)

var errUnknownCharset = RecordError{"unknown charset", "the content is binary, or its charset cannot be detected; name it with --encoding"}

// DetectCharset is text.DetectCharset, with a RecordError.
func DetectCharset(data []byte, labels ...string) (encoding.Encoding, error) {
	charset, err := text.DetectCharset(data, labels...)
	if err != nil {
		return nil, errUnknownCharset
	}
	return charset, nil
}

// ToUTF8 decodes one record, without changing its line endings. See text.DetectCharset for labels.
func ToUTF8(data []byte, labels ...string) (string, error) {
	if utf8.Valid(data) {
		return string(data), nil
	}
	charset, err := DetectCharset(data, labels...)
	if err != nil {
		return "", err
	}
	decoded, _ := charset.NewDecoder().Bytes(data) // replaces invalid sequences, and never fails
	return string(decoded), nil
}

// ValidateDecoding rejects text that is mostly replacement characters, as after decoding with the wrong charset.
func ValidateDecoding(decoded string) error {
	if invalidCount := strings.Count(decoded, "\uFFFD"); invalidCount > 8 && 8*invalidCount > utf8.RuneCountInString(decoded) {
		return RecordError{"wrong charset", "much of the text cannot be decoded; name its charset with --encoding"}
	}
	return nil
}
