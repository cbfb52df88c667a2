package corpus

import (
	"context"
	"fmt"
	"io"

	"termsift/internal/storage"
)

// storedFile is an io.ReaderAt for a single goroutine. Consecutive reads share one storage request.
type storedFile struct {
	ctx    context.Context
	info   storage.FileInfo
	onRead func(count int) // optional

	stream io.ReadCloser
	offset int64 // of stream
	err    error // the first storage error; it does not imply that the content is damaged
}

// maxSkipBytes is the largest gap that is read and discarded to avoid a new request, as between ZIP members.
const maxSkipBytes = 64 << 10

func (f *storedFile) ReadAt(buffer []byte, offset int64) (count int, err error) {
	if f.err == nil {
		f.err = f.ctx.Err()
	}
	if f.err == nil && offset >= f.info.Size {
		return 0, io.EOF
	}
	if gap := offset - f.offset; f.err == nil && f.stream != nil && gap > 0 && gap <= maxSkipBytes {
		skipped, _ := io.CopyN(io.Discard, f.stream, gap) // on failure the stream is reopened
		f.offset += skipped
	}
	if f.err == nil && (f.stream == nil || offset != f.offset) {
		f.Close()
		f.stream, f.err = storage.Open(f.ctx, f.info, offset, f.info.Size-offset)
	}
	if f.err != nil {
		return 0, f.err
	}
	count, err = io.ReadFull(f.stream, buffer[:min(int64(len(buffer)), f.info.Size-offset)])
	f.offset = offset + int64(count)
	if f.onRead != nil {
		f.onRead(count)
	}
	if err != nil {
		f.err = fmt.Errorf("reading %s at byte %d of %d: %w", f.info.Path, f.offset, f.info.Size, err)
		return count, f.err
	}
	if count < len(buffer) {
		return count, io.EOF
	}
	return count, nil
}

func (f *storedFile) newSectionReader() *io.SectionReader {
	return io.NewSectionReader(f, 0, f.info.Size)
}

func (f *storedFile) Close() {
	if f.stream != nil {
		f.stream.Close()
		f.stream = nil
	}
}
