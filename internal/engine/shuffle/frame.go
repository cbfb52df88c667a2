package shuffle

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// A work file is a sequence of frames: the length and checksum of the compressed bytes, then those bytes.
const (
	frameHeaderBytes = 8
	maxFrameBytes    = 1 << 28 // limits the allocation for a corrupt length
)

// ErrCorrupt reports a truncated or modified work file.
var ErrCorrupt = errors.New("work file is corrupt")

// errEndOfBlock is not io.EOF, which the error of a dropped connection may wrap.
var errEndOfBlock = errors.New("end of block")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func appendFrame(out, data []byte, c codec) []byte {
	start := len(out)
	out = compress(append(out, make([]byte, frameHeaderBytes)...), data, c)
	compressed := out[start+frameHeaderBytes:]
	binary.LittleEndian.PutUint32(out[start:], uint32(len(compressed)))
	binary.LittleEndian.PutUint32(out[start+4:], crc32.Checksum(compressed, castagnoli))
	return out
}

// frameReader reads the frames of one block.
type frameReader struct {
	path           string
	input          *bufio.Reader
	remainingBytes int64 // in the block
	compressed     []byte
}

// readCompressedFrame reads a frame and verifies its checksum. It returns errEndOfBlock at the end of the block.
func (r *frameReader) readCompressedFrame() error {
	if r.remainingBytes == 0 {
		return errEndOfBlock
	}
	var header [frameHeaderBytes]byte
	if err := r.readFull(header[:]); err != nil {
		return err
	}
	size := int(binary.LittleEndian.Uint32(header[:]))
	if int64(size) > min(r.remainingBytes, maxFrameBytes) {
		return r.wrapError(ErrCorrupt)
	}
	r.compressed = slices.Grow(r.compressed[:0], size)[:size]
	if err := r.readFull(r.compressed); err != nil {
		return err
	}
	if size == 0 || crc32.Checksum(r.compressed, castagnoli) != binary.LittleEndian.Uint32(header[4:]) {
		return r.wrapError(ErrCorrupt)
	}
	return nil
}

// readFrame appends the next frame's decompressed data to out.
func (r *frameReader) readFrame(out []byte) ([]byte, error) {
	if err := r.readCompressedFrame(); err != nil {
		return out, err
	}
	return decompress(out, r.compressed)
}

func (r *frameReader) readFull(buffer []byte) error {
	_, err := io.ReadFull(r.input, buffer)
	r.remainingBytes -= int64(len(buffer))
	switch {
	case err == io.EOF || err == io.ErrUnexpectedEOF || r.remainingBytes < 0: //nolint:errorlint // ReadFull returns these two unwrapped
		return r.wrapError(ErrCorrupt)
	case err != nil:
		return r.wrapError(err)
	}
	return nil
}

func (r *frameReader) wrapError(err error) error { return fmt.Errorf("%s: %w", r.path, err) }
