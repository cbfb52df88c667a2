package decode

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/klauspost/compress/zstd"
)

const (
	defaultZstdWindow = 128 << 20 // the default limit of the zstd command, which any --memory allows
	maxZstdWindow     = 2 << 30   // of zstd --long=31
)

// ErrWindowExceedsMemory reports valid input that a higher memory limit can read, so it is never cached as damage.
var ErrWindowExceedsMemory = errors.New("its zstd window does not fit in --memory; pass --memory 3GB, or compress it again without --long")

// HasLongZstdWindow reports whether head starts a zstd frame with a window above the default limit.
func HasLongZstdWindow(head []byte) bool {
	var header zstd.Header
	return header.Decode(head) == nil && (header.WindowSize > defaultZstdWindow || header.SingleSegment && header.FrameContentSize > defaultZstdWindow)
}

// decompressZstd allows a window of up to four fifths of the process's memory limit, which --memory sets.
func decompressZstd(input io.Reader, consume func(io.Reader) error) error {
	maxWindow := min(max(debug.SetMemoryLimit(-1)/5*4, defaultZstdWindow), maxZstdWindow)
	content, err := newZstdReader(input, maxWindow)
	if err != nil {
		return err
	}
	defer content.Close()
	switch err = consume(content); {
	case !errors.Is(err, zstd.ErrWindowSizeExceeded) && !errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return err
	case maxWindow < maxZstdWindow:
		return ErrWindowExceedsMemory
	}
	return fmt.Errorf("its zstd window is over the limit of %d MB", maxZstdWindow>>20)
}

// newZstdReader starts no goroutine, so closing the decoder is optional.
func newZstdReader(input io.Reader, maxWindow int64) (*zstd.Decoder, error) {
	return zstd.NewReader(input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(maxWindow)))
}
