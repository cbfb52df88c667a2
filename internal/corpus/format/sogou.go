package format

import (
	"bytes"
	"regexp"

	"termsift/internal/corpus/decode"
	"termsift/internal/text"
)

func init() {
	register(Format{
		Name: "sogou", Order: 30, Charset: PerRecord, Reader: sogouReader{lineSplitter{isDocStart}},
		Signature: compileSignature(`(?i)(<[^<>]*>\s*){0,3}<doc>\s*<(url|docno|content)`),
	})
}

var (
	errUnclosedDoc     = newRecordError("invalid <doc>", "it has no </doc>")
	errUnclosedContent = newRecordError("invalid <doc>", "its content has no closing tag")
	errTextOutsideDoc  = newRecordError("invalid <doc>", "there is text outside <doc> and </doc>, each of which must be on its own line")

	// sogouWrapperLine matches the lines that are allowed between records: a blank line, or a single tag.
	sogouWrapperLine = regexp.MustCompile(`^\x{FEFF}?\s*(<[^<>]*>\s*)?$`)
)

// sogouReader reads Sogou's <doc> records: news, or SogouT's raw pages. They are not well-formed XML, and each raw
// page has its own charset, so records are framed at the byte level by tags that occupy an entire line.
type sogouReader struct{ lineSplitter }

func (sogouReader) Read(document *Document, sink Sink) error {
	detectedLabel := ""
	if charset, err := decode.DetectCharset(document.Head, document.Encoding); err == nil { // one record is often too short
		detectedLabel = text.GetCharsetLabel(charset)
	}
	const betweenRecords, insideRecord, afterError = 0, 1, 2
	state, size := betweenRecords, 0
	var body []byte
	var position Position
	scanner := newLineScanner(document)
	for scanner.scan() {
		var err error
		switch {
		case isDocStart(scanner.line):
			if state == insideRecord {
				err = sink.Emit(position, Record{Err: errUnclosedDoc, ByteCount: size})
			}
			state, position, body, size = insideRecord, scanner.position, body[:0], 0
		case state == insideRecord && isTagLine(scanner.line, "</doc>"):
			if state = betweenRecords; size > decode.MaxRecordBytes {
				err = sink.Emit(position, Record{Err: decode.ErrRecordTooLarge, ByteCount: size})
			} else {
				err = emitSogouRecord(sink, position, body, document.Encoding, detectedLabel)
			}
		case state == insideRecord:
			if size += scanner.byteCount; size <= decode.MaxRecordBytes {
				body = append(append(body, scanner.line...), '\n')
			}
		case state == betweenRecords && (scanner.isTooLong || !sogouWrapperLine.Match(scanner.line)):
			state = afterError
			err = sink.Emit(scanner.position, Record{Err: errTextOutsideDoc})
		}
		if err != nil {
			return err
		}
	}
	switch {
	case scanner.err != nil || state != insideRecord:
		return scanner.err
	case document.Continues:
		return sink.Emit(position, Record{Err: errUnclosedDoc, ByteCount: size})
	}
	return decode.ErrTruncated
}

func isDocStart(line []byte) bool { return isTagLine(line, "<doc>") }

func isTagLine(line []byte, tag string) bool {
	return len(line) < 64 && bytes.EqualFold(bytes.TrimSpace(trimByteOrderMark(line)), []byte(tag))
}

// emitSogouRecord parses body, the lines between <doc> and </doc>.
func emitSogouRecord(sink Sink, position Position, body []byte, charsetLabel, detectedLabel string) error {
	values, rawPage := parseSogouElements(body)
	if hasTagPrefix(rawPage, "<content>") || hasTagPrefix(rawPage, "<contenttitle>") {
		return sink.Emit(position, Record{Err: errUnclosedContent})
	}
	if len(rawPage) == 0 || values[textRole] != "" {
		return sink.Emit(position, values.decodeRecord(charsetLabel, detectedLabel))
	}
	response := httpResponse{contentType: "text/html", body: bytes.Clone(rawPage)}
	if bytes.HasPrefix(rawPage, []byte("HTTP/")) {
		response = parseResponse(response.body)
	}
	return emitResponse(sink, position, response, Record{URL: values[urlRole], ID: values[idRole]}, charsetLabel)
}

var sogouElements = [...]struct {
	role             fieldRole
	startTag, endTag string
}{
	{urlRole, "<url>", "</url>"},
	{idRole, "<docno>", "</docno>"},
	{titleRole, "<contenttitle>", "</contenttitle>"},
	{textRole, "<content>", "</content>"},
}

// parseSogouElements consumes the known elements, in any order, from the start of body.
func parseSogouElements(body []byte) (values fieldValues, rest []byte) {
	for found := true; found; {
		found, body = false, bytes.TrimLeft(body, " \t\r\n")
		for _, element := range sogouElements {
			if !hasTagPrefix(body, element.startTag) {
				continue
			}
			if value, rest, ok := cutAtTag(body[len(element.startTag):], element.endTag); ok {
				values[element.role], body, found = string(value), rest, true
				break
			}
		}
	}
	return values, body
}

func hasTagPrefix(data []byte, tag string) bool {
	return len(data) >= len(tag) && bytes.EqualFold(data[:len(tag)], []byte(tag))
}

// cutAtTag is a case-insensitive bytes.Cut.
func cutAtTag(data []byte, tag string) (before, after []byte, found bool) {
	for i := 0; ; i++ {
		next := bytes.IndexByte(data[i:], '<')
		if next < 0 {
			return data, nil, false
		}
		if i += next; hasTagPrefix(data[i:], tag) {
			return data[:i], data[i+len(tag):], true
		}
	}
}
