package format

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"termsift/internal/corpus/decode"
	"termsift/internal/text"
)

// Overrides are the user's settings that take precedence over detection. Empty values are detected.
type Overrides struct{ Format, Encoding string }

var (
	// RTF, Word, PNG, JPEG, 7z, xz and RAR.
	unsupportedSignatures = []string{`{\rtf`, "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff", "7z\xbc\xaf", "\xfd7zXZ", "Rar!\x1a"}
	unsupportedExtensions = strings.Fields(`.rtf .ods .odp
		.jpg .jpeg .png .gif .webp .svg .ico .bmp .tif .tiff .mp3 .mp4 .wav .css .js .woff .woff2 .ttf .7z .rar .xz .jar .exe`)
)

var extensionPattern = regexp.MustCompile(`^\.([a-z][a-z0-9]{0,7}|7z)$`)

// Detect infers a document's format from its name and first bytes. It returns nil for an unsupported file type.
func Detect(name string, head []byte, overrides Overrides) *Format {
	extension := getExtension(decode.TrimCompressionExtensions(name))
	byExtension, plainText := lookupExtension(extension), Lookup("text")
	isDocument := byExtension != nil && (byExtension.IsZipBased || byExtension.Name == "pdf") // never read as --format jsonl
	if overrides.Format != "" && !isDocument && !slices.Contains(unsupportedExtensions, extension) {
		return Lookup(overrides.Format)
	}
	if byExtension != nil && byExtension != plainText { // any format may be saved as .txt
		return byExtension
	}
	sample := head[:min(len(head), 4<<10)]
	if charset := text.DetectUTF16(sample, overrides.Encoding); charset != nil {
		sample, _ = charset.NewDecoder().Bytes(sample) // replaces invalid sequences, and never fails
	}
	if bySignature := findFormat(func(f *Format) bool { return f.Signature != nil && f.Signature.Match(sample) }); bySignature != nil {
		return bySignature
	}
	if slices.ContainsFunc(unsupportedSignatures, func(signature string) bool { return bytes.HasPrefix(head, []byte(signature)) }) {
		return nil
	}
	if extension == "" && !bytes.Contains(bytes.TrimRight(sample, "\x00"), []byte{0}) {
		return plainText
	}
	return byExtension
}

// getExtension returns the last extension in lower case, or "" if it is uninformative, as in part.0001 or "J. Smith".
func getExtension(name string) string {
	if extension := strings.ToLower(path.Ext(name)); extension != ".dat" && extensionPattern.MatchString(extension) {
		return extension
	}
	return ""
}

// HasUnsupportedExtension reports whether name alone excludes a file, regardless of any Overrides.
func HasUnsupportedExtension(name string) bool {
	return slices.Contains(unsupportedExtensions, getExtension(name))
}

// HasZipBasedExtension reports whether name belongs to a format that reads the ZIP container itself.
func HasZipBasedExtension(name string) bool {
	format := lookupExtension(getExtension(decode.TrimCompressionExtensions(name)))
	return format != nil && format.IsZipBased
}

// MayBeSplittable reports whether DetectSplitter can succeed for a file with this name.
func MayBeSplittable(name string) bool {
	extension := getExtension(name)
	if extension == "" || extension == ".xml" {
		return true
	}
	return getSplitter(lookupExtension(extension)) != nil
}

// DetectSplitter returns the file's Splitter, or nil if the file must be read sequentially. It requires overrides
// to agree with detection, because a part's fingerprint is computed without them.
func DetectSplitter(name string, head []byte, overrides Overrides) Splitter {
	format := Detect(name, head, Overrides{})
	splitter := getSplitter(format)
	isContainer := decode.DetectCompression(head) != nil || decode.IsZip(head) || decode.IsTar(head)
	if splitter == nil || isContainer || format != Detect(name, head, overrides) || !splitter.CanSplit(head) {
		return nil
	}
	for _, label := range []string{"", overrides.Encoding} {
		if charset, _ := format.DetectStreamCharset(head, label); charset != unicode.UTF8 {
			return nil
		}
	}
	return splitter
}

func getSplitter(format *Format) Splitter {
	if format == nil {
		return nil
	}
	splitter, _ := format.Reader.(Splitter)
	return splitter
}
