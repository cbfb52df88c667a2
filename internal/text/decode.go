// Package text converts bytes to UTF-8. Corpus files, archive member names and settings files all go through it.
package text

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// ErrUnknownCharset reports binary content, or text whose charset cannot be determined.
var ErrUnknownCharset = errors.New("not text in a detectable charset; save the file as UTF-8 (a workbook as CSV UTF-8)")

var newlineReplacer = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "")

// NormalizeNewlines converts CRLF and CR to LF, and removes byte-order marks.
func NormalizeNewlines(content string) string { return newlineReplacer.Replace(content) }

// Decode returns content as UTF-8 with \n line endings and no byte-order mark. See DetectCharset for labels.
func Decode(content string, labels ...string) (string, error) {
	charset, err := DetectCharset([]byte(content), labels...)
	if err != nil {
		return "", err
	}
	decoded, err := charset.NewDecoder().String(content)
	return NormalizeNewlines(decoded), err
}

// LookupCharset resolves a WHATWG encoding label. It returns nil for an unknown label.
func LookupCharset(label string) encoding.Encoding {
	switch charset, _ := htmlindex.Get(strings.Replace(label, "GB-", "GB", 1)); charset {
	case encoding.Replacement:
		return nil
	case simplifiedchinese.GBK: // its decoder lacks the four-byte sequences that such files contain
		return simplifiedchinese.GB18030
	default:
		return charset
	}
}

// DetectUTF16 returns the UTF-16 variant that data's byte-order mark or label specifies, or nil.
func DetectUTF16(data []byte, label string) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return LookupCharset("utf-16le")
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return LookupCharset("utf-16be")
	case strings.HasPrefix(strings.ToLower(label), "utf-16") && (bytes.Contains(data, []byte{0}) || !classifyUTF8(data).isUTF8()):
		return LookupCharset(label)
	}
	return nil
}

// DetectCharset returns the charset of data: that of its byte-order mark, UTF-8, the first of labels (--encoding,
// then a page's own declarations), or chardet's result. Its decoder replaces invalid bytes with U+FFFD.
func DetectCharset(data []byte, labels ...string) (encoding.Encoding, error) {
	if charset := DetectUTF16(data, append(labels, "")[0]); charset != nil {
		return charset, nil
	}
	if unpairedNULCount := bytes.Count(data, []byte{0}) - 2*bytes.Count(data, []byte{0, 0}); unpairedNULCount > max(1, len(data)/16) {
		return nil, ErrUnknownCharset // runs of NUL are padding
	}
	if utf8.Valid(data) {
		return unicode.UTF8, nil
	}
	legacyLines, isMostlyUTF8 := removeUTF8Lines(data)
	const maxStrayBytes = 3 // of a truncated character
	if isMostlyUTF8 && countNonASCII(legacyLines) <= maxStrayBytes {
		return unicode.UTF8, nil
	}
	if charset := detectLegacyCharset(legacyLines, labels); charset != nil {
		return mixedCharset{charset, isMostlyUTF8}, nil
	} else if isMostlyUTF8 {
		return unicode.UTF8, nil
	}
	return nil, ErrUnknownCharset
}

// GetCharsetLabel returns the label of a result of DetectCharset.
func GetCharsetLabel(charset encoding.Encoding) string {
	if mixed, ok := charset.(mixedCharset); ok {
		charset = mixed.Encoding
	}
	label, _ := htmlindex.Name(charset) // every result is in the index
	return label
}

// detectLegacyCharset returns nil if there is no label, and chardet has no result.
func detectLegacyCharset(data []byte, labels []string) encoding.Encoding {
	isDeclaredWestern := false // web servers declare it by default, so chardet takes precedence
	for _, label := range labels {
		if charset := LookupCharset(label); charset == charmap.Windows1252 {
			isDeclaredWestern = true
		} else if charset != nil && !strings.HasPrefix(strings.ToLower(label), "utf") {
			return charset
		}
	}
	isGB2312, isOnlyGB2312 := matchGB2312(data)
	if isOnlyGB2312 && !isDeclaredWestern {
		return simplifiedchinese.GB18030
	}
	start := max(0, slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })-64)
	sample := data[start:min(len(data), start+512)]
	results, _ := chardet.NewTextDetector().DetectAll(sample)
	results = slices.DeleteFunc(results, func(result chardet.Result) bool { return !slices.Contains(detectableCharsets, result.Charset) })
	// chardet orders equally likely charsets at random.
	slices.SortFunc(results, func(a, b chardet.Result) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(slices.Index(detectableCharsets, a.Charset), slices.Index(detectableCharsets, b.Charset)))
	})
	switch isDetected := len(results) > 0 && results[0].Confidence > 10; {
	case isDetected && results[0].Confidence >= 70 && slices.Contains([]string{"zh", "ja", "ko"}, results[0].Language):
		return LookupCharset(results[0].Charset)
	case isDeclaredWestern:
		return charmap.Windows1252
	case isGB2312: // chardet needs more than ten characters, which a name or a word list may lack
		return simplifiedchinese.GB18030
	case 4*countNonASCII(sample) > len(sample) && big5Pattern.MatchString(hex.EncodeToString(data)): // too dense for a Latin script
		return traditionalchinese.Big5
	case isDetected:
		return LookupCharset(results[0].Charset)
	}
	return nil
}

// detectableCharsets is in order of preference. It excludes charsets, such as KOI8-R, that chardet reports for any short Chinese text.
var detectableCharsets = strings.Fields("GB-18030 GB18030 Big5 Shift_JIS EUC-JP EUC-KR windows-1252 ISO-8859-1")

// big5Pattern matches the hexadecimal form of ASCII and of Big5's punctuation and frequent characters.
var big5Pattern = regexp.MustCompile(`^([0-7].|(a[1-9a-f]|b.|c[0-6])[4-7a-f].)*$`)

// matchGB2312 reports whether nine tenths of data's non-ASCII bytes form GB2312 pairs. EUC-JP and EUC-KR have the same
// pairs, and chardet confuses the three; isUnambiguous excludes them by the rows that kana and Hangul occupy.
func matchGB2312(data []byte) (isMatch, isUnambiguous bool) {
	const lastHangulRow = 0xC8
	var pairCount, kanaCount, upperRowCount int
	for i := 1; i < len(data); i++ {
		if row := data[i-1]; row > 0xA0 && data[i] > 0xA0 {
			if pairCount, i = pairCount+1, i+1; row > lastHangulRow {
				upperRowCount++
			} else if row == 0xA4 || row == 0xA5 {
				kanaCount++
			}
		}
	}
	isMatch = 20*pairCount >= 9*countNonASCII(data)
	return isMatch, isMatch && upperRowCount > kanaCount && 20*upperRowCount > pairCount
}

func countNonASCII(data []byte) (count int) {
	for _, b := range data {
		count += int(b >> 7)
	}
	return count
}
