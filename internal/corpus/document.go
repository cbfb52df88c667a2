package corpus

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"termsift/internal/corpus/format"
)

// document is a file or an archive member that is being read. It is also the format.Sink for its records.
type document struct {
	format.Document
	reader *shardReader

	file       *File
	name       string // for Page.Source
	memberPath string // the path inside file, if that is an archive
	depth      int    // the number of enclosing archive and compression layers

	storedContent *io.SectionReader  // the entire file; nil inside a container
	source        *stickyErrorReader // of Input
	memberSize    int64              // as declared by the archive
	usage         *documentUsage
	isArchive     bool
	tag           *documentTag // cached by getTag
}

func (r *shardReader) newDocument(file *File, name string) *document {
	d := &document{reader: r, file: file, name: name, usage: &documentUsage{part: r.usage}}
	d.Document = format.Document{Encoding: r.Encoding, Fields: r.fields, OpenRandomAccess: d.openRandomAccess}
	return d
}

// getPath returns the name of d in messages. It omits the file's location, because ReadStats are cached by content.
func (d *document) getPath() string {
	if d.memberPath == "" {
		return d.file.getDisplayName()
	}
	return d.file.getDisplayName() + "/" + d.memberPath
}

// finishUsage records the size of d after it has been read. An archive is the sum of its members.
func (d *document) finishUsage() {
	if d.isArchive && !d.usage.isDamaged {
		return
	}
	if d.usage.byteCount = d.memberSize; d.source != nil {
		d.usage.byteCount = max(d.memberSize, d.source.byteCount)
	}
	d.usage.part.contentBytes += d.usage.byteCount
}

// getTopDirectory returns the first directory below the input directory, or "".
func (d *document) getTopDirectory() string {
	name := d.name
	if d.reader.Bilingual {
		name = d.getTag().untaggedName
	}
	if directory, _, ok := strings.Cut(name, "/"); ok {
		return directory
	}
	return ""
}

var bufferPool = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, format.BufferSize) }}

// setInput makes d.Input a pooled buffer over content, which is valid until release is called.
func (d *document) setInput(content io.Reader) (release func()) {
	input := bufferPool.Get().(*bufio.Reader)
	d.source = &stickyErrorReader{Reader: content}
	input.Reset(d.source)
	d.Input = input
	return func() {
		input.Reset(nil)
		bufferPool.Put(input)
	}
}

// stickyErrorReader repeats its first error, which bufio.Reader.Peek would otherwise consume.
type stickyErrorReader struct {
	io.Reader
	byteCount int64
	err       error
}

func (s *stickyErrorReader) Read(buffer []byte) (count int, err error) {
	if s.err == nil {
		count, s.err = s.Reader.Read(buffer)
		s.byteCount += int64(count)
	}
	return count, s.err
}

// openRandomAccess implements format.Document.OpenRandomAccess.
func (d *document) openRandomAccess() (content *io.SectionReader, release func(), err error) {
	if d.storedContent != nil {
		d.Discard(d.Input.Buffered())
		return d.storedContent, func() {}, nil
	}
	defer func() { // a failure of the temporary file aborts the read, because the input is not damaged
		if pathError, ok := errors.AsType[*os.PathError](err); ok && pathError.Path != d.file.Path {
			d.reader.err = fmt.Errorf("unpacking %s: %w", d.getPath(), err)
		}
	}()
	file, err := os.CreateTemp("", "termsift-")
	if err != nil {
		return nil, nil, err
	}
	release = func() {
		file.Close()
		os.Remove(file.Name())
	}
	size, err := io.Copy(file, d.Input)
	if err != nil {
		release()
		return nil, nil, err
	}
	return io.NewSectionReader(file, 0, size), release, nil
}
