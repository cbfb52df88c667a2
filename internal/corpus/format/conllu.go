package format

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/nlp/conllu"
)

func init() {
	register(Format{
		Name: "conllu", Extensions: []string{".conllu", ".conll"}, Order: 60, Reader: conlluReader{lineSplitter{isNewdocLine}},
		Signature: compileSignature(`(#.*\n)*1(-\d+)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}`),
	})
}

var newdocPattern = regexp.MustCompile(`^#\s*newdoc\b(?:\s*id\s*=(.*))?`)

func isNewdocLine(line []byte) bool {
	line = trimByteOrderMark(line)
	return len(line) > 0 && line[0] == '#' && newdocPattern.Match(line)
}

// conlluReader reads one page per "# newdoc", in chunks that end at sentence boundaries.
// Each invalid sentence is a malformed record.
type conlluReader struct{ lineSplitter }

func (conlluReader) Read(document *Document, sink Sink) error {
	parser := conlluParser{sink: sink, encoding: document.Encoding, page: Record{IsCoNLLU: true}}
	scanner := newLineScanner(document)
	for scanner.scan() && parser.sinkErr == nil {
		line := trimByteOrderMark(scanner.line)
		if scanner.isTooLong || len(parser.sentence)+len(line) > decode.MaxRecordBytes {
			return decode.ErrRecordTooLarge
		}
		if len(bytes.TrimSpace(line)) == 0 {
			parser.flushSentence()
			continue
		}
		if line[0] == '#' {
			if match := newdocPattern.FindSubmatch(line); match != nil {
				parser.flushSentence()
				parser.flushChunk(false)
				parser.page, parser.pagePosition = Record{IsCoNLLU: true, ID: string(match[1])}, scanner.position
			}
		}
		if len(parser.sentence) == 0 {
			parser.sentencePosition = scanner.position
		}
		parser.hasWords = parser.hasWords || line[0] != '#'
		parser.sentence = append(append(parser.sentence, line...), '\n')
	}
	err := scanner.err
	if err == nil && !parser.flushSentence() && !document.Continues { // an invalid sentence with no empty line after it
		err = decode.ErrTruncated
	}
	parser.flushChunk(false)
	return cmp.Or(parser.sinkErr, err)
}

// conlluParser accumulates lines into sentences, and sentences into chunks.
type conlluParser struct {
	sink     Sink
	sinkErr  error
	encoding string

	page         Record
	pagePosition Position
	chunk        strings.Builder

	sentence         []byte
	sentencePosition Position
	hasWords         bool
}

// flushSentence appends the current sentence to the chunk, and reports whether it was valid.
func (p *conlluParser) flushSentence() bool {
	data, hasWords := p.sentence, p.hasWords
	p.sentence, p.hasWords = p.sentence[:0], false
	if !hasWords {
		return true
	}
	text, err := decode.ToUTF8(data, p.encoding)
	if err == nil {
		err = conllu.Validate(text)
	}
	if lineError, ok := errors.AsType[*conllu.LineError](err); ok {
		if p.sentencePosition.Unit == "line" {
			p.sentencePosition.Number += int64(lineError.Line - 1)
		}
		err = newRecordError("invalid CoNLL-U", lineError.Problem)
	}
	if err != nil {
		p.emitRecord(p.sentencePosition, Record{Err: err, ByteCount: len(data)})
		return false
	}
	if p.chunk.Len() >= ChunkSize {
		p.flushChunk(true)
	}
	p.chunk.WriteString(text)
	p.chunk.WriteByte('\n')
	return true
}

func (p *conlluParser) flushChunk(hasMoreChunks bool) {
	if p.chunk.Len() > 0 {
		p.page.Text, p.page.HasMoreChunks = p.chunk.String(), hasMoreChunks
		p.emitRecord(p.pagePosition, p.page)
		p.page.ChunkIndex++
		p.chunk.Reset()
	}
}

func (p *conlluParser) emitRecord(position Position, record Record) {
	if p.sinkErr == nil {
		p.sinkErr = p.sink.Emit(position, record)
	}
}
