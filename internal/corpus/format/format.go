// Package format parses documents into records.
//
// Each format is one file, which implements [Reader] and calls register from init. The reader receives a [Document]
// that is already decompressed, and emits its records to a [Sink]. A reader that also implements [Splitter] lets
// several workers share one large file.
package format

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"termsift/internal/corpus/decode"
	"termsift/internal/text"
)

// Reader parses the documents of one format. It is stateless, and safe for concurrent use.
type Reader interface {
	// Read emits the records of document in order, and stops at the first error from sink. A malformed record is
	// emitted with Record.Err set; a returned error means that the rest of the document is unreadable.
	Read(document *Document, sink Sink) error
}

// Splitter is a Reader that can read byte ranges of a file independently.
type Splitter interface {
	Reader
	// CanSplit reports whether a file that starts with head can be split.
	CanSplit(head []byte) bool
	// Split returns the extent of the records that start in the range [start, end) of file.
	Split(file *io.SectionReader, start, end int64) (Extent, error)
}

// Extent is a byte range that is aligned to record boundaries.
type Extent struct {
	Start, End int64
	Schema     string // metadata outside the range that affects its parsing; part of the shard's fingerprint
}

// Format is an entry of the registry.
type Format struct {
	Name       string         // the value of --format
	Extensions []string       // in lower case, with the dot
	Signature  *regexp.Regexp // optional; matches the start of the content
	Order      int            // formats are listed, and signatures are tried, in ascending order
	Charset    CharsetScope
	IsZipBased bool // a ZIP file with one of Extensions is passed to Reader instead of being unpacked
	Reader     Reader
}

// CharsetScope is the unit of a format that has a single charset.
type CharsetScope int

// The charset scopes.
const (
	PerDocument CharsetScope = iota // Document.Input is transcoded to UTF-8
	PerRecord                       // the framing is ASCII; only a UTF-16 document is transcoded
	Binary                          // Document.Input is never transcoded
)

var registry []*Format

func register(format Format) {
	registry = append(registry, &format)
	slices.SortStableFunc(registry, func(a, b *Format) int { return cmp.Compare(a.Order, b.Order) })
}

// compileSignature anchors pattern at the start of the content, after an optional byte-order mark and whitespace.
func compileSignature(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^\x{FEFF}?\s*(?:` + pattern + `)`)
}

// ListNames returns the names of the registered formats.
func ListNames() []string {
	var names []string
	for _, format := range registry {
		names = append(names, format.Name)
	}
	return names
}

// Lookup returns the format with the given name, or extension without the dot. It returns nil if there is none.
func Lookup(name string) *Format {
	name = strings.ToLower(name)
	return findFormat(func(format *Format) bool { return format.Name == name || slices.Contains(format.Extensions, "."+name) })
}

func lookupExtension(extension string) *Format {
	return findFormat(func(format *Format) bool { return slices.Contains(format.Extensions, extension) })
}

func findFormat(matches func(*Format) bool) *Format {
	if index := slices.IndexFunc(registry, matches); index >= 0 {
		return registry[index]
	}
	return nil
}

// DetectStreamCharset returns the charset from which a document that starts with head is transcoded for the Reader.
// unicode.UTF8 means no transcoding.
func (f *Format) DetectStreamCharset(head []byte, charsetLabel string) (encoding.Encoding, error) {
	if f.Charset == Binary || f.Charset == PerRecord && text.DetectUTF16(head, charsetLabel) == nil {
		return unicode.UTF8, nil
	}
	return decode.DetectCharset(head, charsetLabel)
}
