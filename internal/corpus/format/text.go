package format

import "io"

func init() {
	register(Format{Name: "text", Extensions: []string{".txt", ".text", ".rst"}, Order: 100, Reader: textReader{}})
}

// textReader reads a document as one page.
type textReader struct{}

func (textReader) Read(document *Document, sink Sink) error {
	return readChunks(document, func(record Record) error { return sink.Emit(Position{}, record) })
}

func (textReader) CanSplit([]byte) bool { return true }

func (textReader) Split(file *io.SectionReader, start, end int64) (extent Extent, err error) {
	if start > 0 {
		if extent.Start, err = findNextChunk(file, start); err != nil {
			return extent, err
		}
	}
	extent.End, err = findNextChunk(file, end)
	return extent, err
}
