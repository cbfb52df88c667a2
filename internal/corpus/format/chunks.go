package format

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"termsift/internal/corpus/decode"
)

// A long text has one chunk boundary in the boundaryWindow bytes after each multiple of ChunkSize. The boundary
// depends on that window alone, so a worker that starts in the middle of a file finds the same chunks.
const (
	ChunkSize      = 1 << 20
	boundaryWindow = 128 << 10
)

// boundarySeparators are the strings after which a chunk may end, in order of preference.
var boundarySeparators = []string{"\n\n", "\n\r\n", ".\n", ".\r\n", "。", "\n", "\r", ". ", "，", " "}

func findBoundary(window []byte) int {
	window = window[:len(window)-1]
	for _, separator := range boundarySeparators {
		if index := bytes.Index(window, []byte(separator)); index >= 0 {
			return index + len(separator)
		}
	}
	boundary := 0
	for boundary < utf8.UTFMax && !utf8.RuneStart(window[boundary]) {
		boundary++
	}
	return boundary
}

// CutChunk splits text after its first chunk. rest is empty if text fits in one chunk.
func CutChunk(text string) (chunk, rest string) {
	if len(text) < ChunkSize+boundaryWindow {
		return text, ""
	}
	boundary := ChunkSize + findBoundary([]byte(text[ChunkSize:][:boundaryWindow]))
	return text[:boundary], text[boundary:]
}

// findNextChunk returns the boundary that follows the first multiple of ChunkSize at or after offset.
func findNextChunk(file *io.SectionReader, offset int64) (int64, error) {
	offset = (offset + ChunkSize - 1) / ChunkSize * ChunkSize
	if offset+boundaryWindow > file.Size() {
		return file.Size(), nil
	}
	window := make([]byte, boundaryWindow)
	_, err := file.ReadAt(window, offset)
	return offset + int64(findBoundary(window)), err
}

// readChunks emits document as the chunks of a single page.
func readChunks(document *Document, emit func(Record) error) error {
	for {
		remaining := int(ChunkSize - document.Offset%ChunkSize)
		data, err := document.Input.Peek(remaining + boundaryWindow)
		isLast := errors.Is(err, io.EOF)
		if err == nil {
			data = data[:remaining+findBoundary(data[remaining:])]
		} else if !isLast {
			return err
		}
		record := Record{ChunkIndex: int(document.Offset / ChunkSize), HasMoreChunks: !isLast || document.Continues, ByteCount: len(data)}
		record.Text, record.Err = decode.ToUTF8(data, document.Encoding)
		document.Discard(len(data))
		if err := emit(record); err != nil || isLast {
			return err
		}
	}
}
