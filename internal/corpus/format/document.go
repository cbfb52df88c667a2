package format

import (
	"bufio"
	"io"

	"termsift/internal/corpus/decode"
)

// BufferSize is the minimum size of Document.Input: one chunk and the window in which it ends.
const BufferSize = ChunkSize + boundaryWindow

// Document is a file, a part of a split file, or an archive member.
type Document struct {
	Input  *bufio.Reader // decompressed, and transcoded according to Format.Charset
	Head   []byte        // the file's first decode.HeadSize bytes; valid until Input is read
	Offset int64         // of Input within the file

	Extent    *Extent // the range that Input covers; nil unless the file is split
	Continues bool    // the file is split, and has data after Extent

	Encoding string // the charset label from --encoding, or ""
	Fields   *Fields

	// OpenRandomAccess returns the entire file, as an alternative to reading Input. Compressed content is first
	// copied to a temporary file, which release deletes.
	OpenRandomAccess func() (content *io.SectionReader, release func(), err error)
}

// IsLaterPart reports whether d is a part of a split file other than the first, which reports the file's own errors.
func (d *Document) IsLaterPart() bool { return d.Extent != nil && d.Extent.Start > 0 }

// Discard skips byteCount bytes that were returned by Peek.
func (d *Document) Discard(byteCount int) {
	discarded, _ := d.Input.Discard(byteCount)
	d.Offset += int64(discarded)
}

// SkipByteOrderMark skips a UTF-8 byte-order mark at the start of the file.
func (d *Document) SkipByteOrderMark() {
	if prefix, _ := d.Input.Peek(len(decode.ByteOrderMark)); d.Offset == 0 && string(prefix) == decode.ByteOrderMark {
		d.Discard(len(decode.ByteOrderMark))
	}
}
