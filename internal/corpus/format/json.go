package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"termsift/internal/corpus/decode"
)

func init() {
	register(Format{
		Name: "jsonl", Extensions: []string{".jsonl", ".ndjson", ".json"}, Order: 50,
		Signature: compileSignature(`\[?\s*\{\s*"[^"\n]*"\s*:`),
		Reader:    jsonReader{lineSplitter{func([]byte) bool { return true }}},
	})
}

// lenientOptions accept what JavaScript and Python write: duplicate names and unpaired surrogates.
var lenientOptions = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// jsonStreamSignature matches JSON that is not line-delimited.
var jsonStreamSignature = compileSignature(`\[\s*(\{|\]|$)|\{[ \t]*[\r\n]`)

// jsonReader reads JSON Lines, an array of objects, or a sequence of multi-line objects.
type jsonReader struct{ lineSplitter }

func (r jsonReader) CanSplit(head []byte) bool {
	return !jsonStreamSignature.Match(head) && r.lineSplitter.CanSplit(head)
}

func (jsonReader) Read(document *Document, sink Sink) error {
	parser := &jsonParser{fields: document.Fields, encoding: document.Encoding}
	if err := document.Fields.detectJSONSideFile(document.Head); err != nil {
		return err
	}
	if jsonStreamSignature.Match(document.Head) {
		return readJSONStream(document, parser, sink)
	}
	scanner := newLineScanner(document)
	for scanner.scan() {
		line := trimByteOrderMark(scanner.line) // concatenated files have one each
		var record Record
		switch {
		case scanner.isTooLong:
			record.Err = decode.ErrRecordTooLarge
		case len(bytes.TrimSpace(line)) == 0:
			continue
		default:
			if record = parser.parseRecord(line); !scanner.isTerminated && errors.Is(record.Err, io.ErrUnexpectedEOF) {
				return decode.ErrTruncated
			}
		}
		record.ByteCount = scanner.byteCount
		if err := sink.Emit(scanner.position, record); err != nil {
			return err
		}
	}
	return scanner.err
}

// readJSONStream cannot resynchronize after a syntax error, so such an error fails the entire document.
func readJSONStream(document *Document, parser *jsonParser, sink Sink) error {
	input := &recordLimitReader{Reader: document.Input}
	decoder := jsontext.NewDecoder(input, lenientOptions...)
	for rowNumber := int64(1); ; {
		var err error
		input.byteCount = 0
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			var value jsontext.Value
			if value, err = decoder.ReadValue(); err == nil {
				record := parser.parseRecord(value)
				record.ByteCount = len(value)
				if err := sink.Emit(newPosition("row", rowNumber), record); err != nil {
					return err
				}
				rowNumber++
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if syntaxError, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return jsonError{syntaxError}
		} else if err != nil {
			return err
		}
	}
}

// recordLimitReader stops the decoder from buffering more than decode.MaxRecordBytes for one record.
type recordLimitReader struct {
	io.Reader
	byteCount int // since the start of the record
}

func (r *recordLimitReader) Read(buffer []byte) (int, error) {
	if r.byteCount > decode.MaxRecordBytes {
		return 0, decode.ErrRecordTooLarge
	}
	count, err := r.Reader.Read(buffer[:min(len(buffer), 1<<20)])
	r.byteCount += count
	return count, err
}

// jsonError wraps both a decode.RecordError and the decoder's error.
type jsonError struct{ cause error }

func (e jsonError) toRecordError() error {
	return newRecordError("invalid JSON", strings.TrimPrefix(e.cause.Error(), "jsontext: "))
}
func (e jsonError) Error() string   { return e.toRecordError().Error() }
func (e jsonError) Unwrap() []error { return []error{e.toRecordError(), e.cause} }

// jsonParser extracts the mapped fields of an object, and skips the others. It is reused across records.
type jsonParser struct {
	fields       *Fields
	encoding     string
	decoder      jsontext.Decoder
	values       fieldValues
	scores       matchScores
	presentNames []string // for the error message

	shortened   []byte // the record without its long string
	elidedValue string
	elidedEnd   int64 // the decoder's offset after the empty string that replaces elidedValue, or 0
}

func (p *jsonParser) parseRecord(data []byte) Record {
	if !utf8.Valid(data) {
		text, err := decode.ToUTF8(data, p.encoding)
		if err != nil {
			return Record{Err: err}
		}
		data = []byte(text)
	}
	err := p.parseShortened(data)
	switch {
	case err != nil:
		return Record{Err: jsonError{err}}
	case p.scores[textRole]+p.scores[englishRole]+p.scores[chineseRole] == 0:
		return Record{Err: p.fields.newMissingFieldError(textRole, p.presentNames)}
	}
	record := p.values.toRecord()
	if p.fields.required[domainRole] && p.scores[domainRole] == 0 {
		record.MissingField.Domain = p.fields.newMissingFieldError(domainRole, p.presentNames)
	}
	if p.fields.required[urlRole] && p.scores[urlRole] == 0 {
		record.MissingField.URL = p.fields.newMissingFieldError(urlRole, p.presentNames)
	}
	return record
}

// parseShortened is parseValue, with a fast path for the record's text. An error has the offsets of data.
func (p *jsonParser) parseShortened(data []byte) error {
	if start, end, value := findLongString(data); end > 0 {
		p.shortened = append(append(p.shortened[:0], data[:start]...), data[end:]...)
		if p.elidedValue, p.elidedEnd = value, int64(start+1); p.parseValue(p.shortened) == nil {
			return nil
		}
	}
	p.elidedEnd = 0
	return p.parseValue(data)
}

func (p *jsonParser) parseValue(data []byte) error {
	p.decoder.Reset(bytes.NewBuffer(data), lenientOptions...)
	p.values, p.scores, p.presentNames = fieldValues{}, matchScores{}, p.presentNames[:0]
	if p.decoder.PeekKind() != '{' {
		return errors.New("the record is not an object")
	}
	err := p.parseObject("")
	if err == nil && len(bytes.TrimSpace(p.decoder.UnreadBuffer())) > 0 {
		return errors.New("the line has more data after the object")
	}
	return err
}

func (p *jsonParser) parseObject(prefix string) error {
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	for {
		key, err := p.decoder.ReadToken()
		if err != nil || key.Kind() == '}' {
			return err
		}
		name := prefix + key.String()
		if len(p.presentNames) < 100 {
			p.presentNames = append(p.presentNames, name)
		}
		if err := p.parseField(normalizeFieldName(name)); err != nil {
			return err
		}
	}
}

func (p *jsonParser) parseField(name string) (err error) {
	kind := p.decoder.PeekKind()
	if kind == '{' && p.fields.parents[name] {
		return p.parseObject(name + ".")
	}
	var value string
	isConsumed := false
	if kind == '"' || kind == '0' || kind == 'n' || (kind == 't' || kind == 'f') && slices.Contains(p.fields.names[domainRole], name) {
		p.fields.matchField(name, &p.scores, func(role fieldRole) {
			if !isConsumed {
				var token jsontext.Token
				if token, err = p.decoder.ReadToken(); p.decoder.InputOffset() == p.elidedEnd {
					value = p.elidedValue
				} else if err == nil && kind != 'n' {
					value = token.String()
				}
			}
			p.values[role], isConsumed = value, true
		})
	} else if name == p.fields.names[textRole][0] && kind != 0 {
		return fmt.Errorf("the field %q is not a string", name)
	}
	if isConsumed {
		return err
	}
	return p.decoder.SkipValue()
}
