package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"termsift/internal/corpus/decode"
)

func init() {
	register(Format{
		Name: "warc", Extensions: []string{".warc", ".wet"}, Order: 10, Charset: Binary, Reader: warcReader{},
		Signature: compileSignature(`WARC/\d`),
	})
}

// warcReader reads WARC and WET files. Only Content-Length locates the next record, so a framing error fails
// the entire document.
type warcReader struct{}

func (warcReader) Read(document *Document, sink Sink) error {
	scanner := &lineScanner{document: document, terminator: '\n'}
	for recordNumber := int64(1); ; recordNumber++ {
		header, err := readWARCHeader(scanner)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = readWARCBlock(document, sink, newPosition("record", recordNumber), header)
		}
		if err != nil {
			return fmt.Errorf("record %d: %w", recordNumber, err)
		}
	}
}

// warcHeader holds the header fields that the reader uses.
type warcHeader struct {
	recordType, url, contentType string
	contentLength                int64
}

// readWARCHeader returns io.EOF after the last record.
func readWARCHeader(scanner *lineScanner) (header warcHeader, err error) {
	header.contentLength = -1
	hasVersionLine := false
	for scanner.scan() {
		switch line := scanner.line; {
		case len(line) > 0 && !scanner.isTerminated:
			return header, decode.ErrTruncated
		case len(line) > 0 && hasVersionLine:
			header.setField(parseHeaderField(line))
		case bytes.HasPrefix(line, []byte("WARC/")):
			hasVersionLine = true
		case len(line) > 0 || scanner.isTooLong:
			return header, errors.New("it does not start with WARC/: the file is not WARC, or a Content-Length is wrong")
		case hasVersionLine && header.contentLength < 0:
			return header, errors.New("it has no valid Content-Length")
		case hasVersionLine:
			return header, nil
		}
	}
	switch {
	case scanner.err != nil:
		return header, scanner.err
	case hasVersionLine:
		return header, decode.ErrTruncated
	}
	return header, io.EOF
}

func (h *warcHeader) setField(name, value []byte) {
	switch {
	case bytes.EqualFold(name, []byte("WARC-Type")):
		h.recordType = strings.ToLower(string(value))
	case bytes.EqualFold(name, []byte("WARC-Target-URI")):
		h.url = string(bytes.Trim(value, "<>"))
	case bytes.EqualFold(name, []byte("Content-Type")):
		h.contentType = strings.ToLower(string(value))
	case bytes.EqualFold(name, []byte("Content-Length")):
		if length, err := strconv.ParseInt(string(value), 10, 64); err == nil {
			h.contentLength = length
		}
	}
}

// containsPage is false for requests, revisits, DNS responses, metadata and crawler logs.
func (h *warcHeader) containsPage() bool {
	return slices.Contains([]string{"response", "resource", "conversion"}, h.recordType) &&
		!strings.HasPrefix(h.url, "dns:") && !strings.HasPrefix(h.url, "metadata:")
}

// isBrowserArtifact is true for what Browsertrix derives from a response: urn:text:URL, urn:textFinal:URL and the like.
func (h *warcHeader) isBrowserArtifact() bool {
	return h.recordType == "resource" && strings.HasPrefix(h.url, "urn:") && strings.Contains(h.url, "://")
}

func (h *warcHeader) parseBlock(block []byte) httpResponse {
	if h.recordType == "response" && bytes.HasPrefix(block, []byte("HTTP/")) {
		return parseResponse(block)
	}
	if h.recordType == "conversion" && h.contentType == "" {
		return httpResponse{contentType: "text/plain", body: block}
	}
	return httpResponse{contentType: h.contentType, body: block}
}

func readWARCBlock(document *Document, sink Sink, position Position, header warcHeader) error {
	if !header.containsPage() {
		return skipBytes(document.Input, header.contentLength)
	}
	if header.isBrowserArtifact() {
		if err := skipBytes(document.Input, header.contentLength); err != nil {
			return err
		}
		return sink.Emit(position, Record{SkipReason: "a crawler's text copy or screenshot of a page (urn:)"})
	}
	if header.contentLength > decode.MaxRecordBytes {
		head, _ := document.Input.Peek(decode.HeadSize)
		record := Record{Err: decode.ErrRecordTooLarge, ByteCount: int(header.contentLength)}
		if reason := header.parseBlock(head).getSkipReason(); reason != "" { // most oversized records are videos
			record = Record{SkipReason: reason}
		}
		if err := skipBytes(document.Input, header.contentLength); err != nil {
			return err
		}
		return sink.Emit(position, record)
	}
	block, err := readBytes(document.Input, header.contentLength)
	if err != nil {
		return err
	}
	return emitResponse(sink, position, header.parseBlock(block), Record{URL: header.url, ByteCount: len(block)}, document.Encoding)
}

func skipBytes(input io.Reader, byteCount int64) error {
	_, err := io.CopyN(io.Discard, input, byteCount)
	return decode.ConvertEOF(err)
}

// readBytes returns a copy of exactly byteCount bytes.
func readBytes(input *bufio.Reader, byteCount int64) ([]byte, error) {
	if _, err := input.Peek(int(min(byteCount, ChunkSize))); err != nil { // avoids allocating for a corrupt length
		return nil, decode.ConvertEOF(err)
	}
	data := make([]byte, byteCount)
	_, err := io.ReadFull(input, data)
	return data, decode.ConvertEOF(err)
}
