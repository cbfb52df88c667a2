package format

import (
	"fmt"
	"strings"

	"termsift/internal/corpus/decode"
)

// Record is a page, or one chunk of a page, before cleaning. Text and Title are valid UTF-8.
type Record struct {
	Text, Title, URL, ID, Domain string
	// Fragment optionally locates the record in its source, as in "page=3". It is appended to the source after "#".
	Fragment string
	// Translations holds each side of a translation unit by language code, such as "en" or "zh". Text is one of them.
	Translations map[string]string

	// ByteCount is the size in the document, for --max-bad. If it is 0, a malformed record counts as an average one.
	ByteCount int
	// MissingField reports that the record lacks the field that --domain-field or --url-field names.
	MissingField MissingFields

	IsCoNLLU      bool
	ChunkIndex    int // set by readers that split pages into chunks themselves
	HasMoreChunks bool
	SkipReason    string // why a well-formed record is not a page
	Err           error  // why the record is malformed; usually a decode.RecordError
}

// SelectTranslation sets Text to the side of a translation unit in language, and reports whether there is one.
// It returns true without a change if language is "" or the record is not a translation unit.
func (r *Record) SelectTranslation(language string) (exists bool) {
	if language == "" || r.Translations == nil {
		return true
	}
	r.Text, exists = r.Translations[language]
	return exists
}

// MissingFields holds the error for each optional field that a flag names and a record lacks.
type MissingFields struct{ Domain, URL error }

// Position is where a record starts. The zero value denotes the entire document.
type Position struct {
	Unit   string // line, row, record or byte
	Number int64
	Key    int64 // unique within the document, and independent of how the file is split
}

// newPosition returns a Position for a number that does not depend on how the file is split.
func newPosition(unit string, number int64) Position { return Position{unit, number, number} }

// Sink receives the records of one document. A Reader must stop after any method returns an error.
type Sink interface {
	// Emit adds the next record.
	Emit(position Position, record Record) error
	// EmitAsync is Emit for a record that is expensive to build. Builds run concurrently, and order is preserved.
	EmitAsync(position Position, build func() Record) error
	// CountExpandedBytes applies the decompression ratio limit to bytes that the Reader decompressed itself.
	CountExpandedBytes(byteCount int) error
	// IsDryRun reports whether records are discarded, so that a Reader may omit text extraction.
	IsDryRun() bool
}

// PrependTitle adds title to text as its first paragraph, unless it is already the first line.
func PrependTitle(title, text string) string {
	title = strings.TrimSpace(title)
	if firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); title == "" || strings.TrimSpace(firstLine) == title {
		return text
	}
	return title + "\n\n" + text
}

func newRecordError(reason, detail string) error {
	return decode.RecordError{Reason: reason, Detail: detail}
}

// recoverAsError, when deferred, converts a library's panic on malformed input to a decode.RecordError.
func recoverAsError(reason string, err *error) {
	if cause := recover(); cause != nil {
		*err = newRecordError(reason, fmt.Sprint(cause))
	}
}

// SkippedFileError is returned by Reader.Read for a file that holds no text to lose, such as metadata or a scanned
// PDF. The file is listed with Cause, if any, and its bytes do not count toward --max-bad, unlike those of any other error.
type SkippedFileError struct{ Cause string }

func (e SkippedFileError) Error() string { return e.Cause }
