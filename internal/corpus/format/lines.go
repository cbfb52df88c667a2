package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"termsift/internal/corpus/decode"
)

// lineScanner reads a document line by line. A line ends with LF or CRLF, or with CR in a document that has no LF.
type lineScanner struct {
	document   *Document
	terminator byte
	overflow   []byte // holds a line that exceeds the document's buffer
	lineNumber int64

	line         []byte // without the terminator; valid until the next scan
	position     Position
	byteCount    int  // including the terminator
	isTooLong    bool // the line exceeds decode.MaxRecordBytes, and was dropped
	isTerminated bool
	err          error
}

func newLineScanner(document *Document) *lineScanner {
	return &lineScanner{document: document, terminator: detectLineTerminator(document.Head)}
}

func detectLineTerminator(head []byte) byte {
	if !bytes.Contains(head, []byte("\n")) && bytes.Contains(head[:max(0, len(head)-1)], []byte("\r")) {
		return '\r'
	}
	return '\n'
}

// scan advances to the next line. It returns false at the end of the input, or after setting s.err.
func (s *lineScanner) scan() bool {
	document := s.document
	s.lineNumber++
	s.position = Position{"line", s.lineNumber, document.Offset}
	if document.IsLaterPart() { // the number of preceding lines is unknown
		s.position = newPosition("byte", document.Offset)
	}
	line, err := document.Input.ReadSlice(s.terminator)
	size := len(line)
	if errors.Is(err, bufio.ErrBufferFull) {
		s.overflow = append(s.overflow[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = document.Input.ReadSlice(s.terminator)
			if size += len(line); size <= decode.MaxRecordBytes {
				if size > cap(s.overflow) { // append grows by 25%, which would allocate five times the final size
					s.overflow = slices.Grow(s.overflow, min(2*size, decode.MaxRecordBytes)-len(s.overflow))
				}
				s.overflow = append(s.overflow, line...)
			}
		}
		line = s.overflow
	}
	document.Offset += int64(size)
	s.byteCount, s.isTerminated = size, err == nil
	if s.isTooLong = size > decode.MaxRecordBytes; s.isTooLong {
		line = nil
	}
	s.line = bytes.TrimRight(line, "\r\n\x00")
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return size > 0 && s.err == nil
}

// lineSplitter implements the splitting methods of Splitter for a format whose records start at line boundaries.
type lineSplitter struct {
	isRecordStart func(line []byte) bool
}

func (lineSplitter) CanSplit(head []byte) bool { return detectLineTerminator(head) == '\n' }

// Split does not search past end if no record starts in the range, so a file with few records is read about twice.
func (s lineSplitter) Split(file *io.SectionReader, start, end int64) (extent Extent, err error) {
	if start > 0 {
		if extent.Start, err = s.findRecordStart(file, start, end); err != nil || extent.Start == end {
			return Extent{}, err
		}
	}
	extent.End, err = s.findRecordStart(file, end, file.Size())
	return extent, err
}

// findRecordStart returns the offset of the first record that starts in [offset, limit), or limit if there is none.
func (s lineSplitter) findRecordStart(file *io.SectionReader, offset, limit int64) (int64, error) {
	offset-- // the previous byte determines whether a line starts at offset
	document := &Document{Offset: offset, Input: bufio.NewReaderSize(io.NewSectionReader(file, offset, file.Size()-offset), 16<<10)}
	for { // skip the rest of the current line
		skipped, err := document.Input.ReadSlice('\n')
		if document.Offset += int64(len(skipped)); document.Offset >= limit || !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	scanner := lineScanner{document: document, terminator: '\n'}
	for document.Offset < limit && scanner.scan() {
		if s.isRecordStart(scanner.line) {
			return scanner.position.Key, nil
		}
	}
	return limit, scanner.err
}

func trimByteOrderMark(line []byte) []byte {
	return bytes.TrimPrefix(line, []byte(decode.ByteOrderMark))
}
