package format

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"termsift/internal/corpus/decode"
)

// minProseBytes is the length from which a value may be a page's text, rather than a name or a title.
const minProseBytes = 80

// glossaryFields identify a list of terms or collocations, whose definitions and examples are not pages.
var glossaryFields = []string{"term", "headword", "dependent", "术语", "術語"}

func isGlossary(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(glossaryFields, normalizeFieldName(name)) })
}

// proseSample measures the values of a table, or of a JSON file, that look like running text.
type proseSample struct{ valueCount, proseBytes, totalBytes int }

func (s *proseSample) addValue(value []byte) {
	if len(value) >= minProseBytes && (bytes.Count(value, []byte(" ")) >= 8 || len(bytes.Runes(value)) < len(value)*2/3) {
		s.valueCount, s.proseBytes = s.valueCount+1, s.proseBytes+len(value)
	}
}

// classifyTable returns missingText, the error for a table without a text field, if the table holds prose under
// another name. Otherwise the table is an index, metadata or a glossary, and the error is a SkippedFileError.
func classifyTable(names []string, sample proseSample, missingText error) error {
	if !isGlossary(names) && 2*sample.proseBytes > sample.totalBytes && (sample.valueCount > 1 || sample.proseBytes > 2000) {
		return missingText
	}
	return SkippedFileError{missingText.Error()}
}

// measureProse samples the table that starts with head.
func (h Header) measureProse(head []byte) proseSample {
	sample := proseSample{totalBytes: len(head)}
	for rows := h.NewRowReader(bytes.NewReader(head)); rows.Scan(); {
		for _, cell := range rows.Cells() {
			sample.addValue(cell)
		}
	}
	return sample
}

// detectJSONSideFile returns a SkippedFileError if head is valid JSON with no text field, no pair of language fields and no prose.
func (f *Fields) detectJSONSideFile(head []byte) error {
	isTextName := func(name string) bool {
		name = "." + normalizeFieldName(name)
		return slices.ContainsFunc(f.names[textRole], func(path string) bool { return strings.HasSuffix("."+path, name) })
	}
	head = trimByteOrderMark(head)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(head), lenientOptions...)
	sample := proseSample{totalBytes: len(head)}
	var names []string
	var scores matchScores
	for {
		token, err := decoder.ReadToken()
		endsInShortValue := errors.Is(err, io.ErrUnexpectedEOF) && len(head) > decode.HeadSize/2 && len(head)-int(decoder.InputOffset()) < 2000
		if endsInShortValue || errors.Is(err, io.EOF) && len(bytes.TrimSpace(head)) > 0 {
			break
		} else if err != nil {
			return nil //nolint:nilerr // the reader reports the error with its position
		}
		if token.Kind() != '"' {
			continue
		}
		value := token.String()
		if container, index := decoder.StackIndex(decoder.StackDepth()); container != '{' || index%2 == 0 {
			sample.addValue([]byte(value))
		} else if isTextName(value) && decoder.PeekKind() != '{' {
			return nil
		} else if len(names) < 100 && !slices.Contains(names, value) {
			names = append(names, value)
			f.matchField(getRecordPath(decoder), &scores, func(fieldRole) {})
		}
		if scores[englishRole] > 0 && scores[chineseRole] > 0 {
			return nil
		}
	}
	if skipped, ok := errors.AsType[SkippedFileError](classifyTable(names, sample, f.newMissingFieldError(textRole, names))); ok {
		return skipped
	}
	return nil
}

// getRecordPath returns the dotted path of the name that decoder has just read, within its record.
func getRecordPath(decoder *jsontext.Decoder) string {
	names := slices.Collect(decoder.StackPointer().Tokens())
	if container, _ := decoder.StackIndex(1); container == '[' {
		names = names[1:]
	}
	return normalizeFieldName(strings.Join(names, "."))
}
