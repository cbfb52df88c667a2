package decode

import (
	"cmp"
	"io"
)

// The input limits.
const (
	MaxRecordBytes  = 64 << 20  // of one line, row or WARC record
	MaxNestingDepth = 6         // layers of archives and compression
	MaxRatio        = 500       // decompressed bytes per stored byte, beyond RatioAllowance
	RatioAllowance  = 128 << 20 // decompressed bytes that are exempt from MaxRatio
)

// ReadRecord is io.ReadAll, limited to MaxRecordBytes.
func ReadRecord(input io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(input, MaxRecordBytes+1))
	if len(data) > MaxRecordBytes {
		return nil, ErrRecordTooLarge
	}
	return data, err
}

// CountingReader passes the size of each read to CountBytes, and fails if that does.
type CountingReader struct {
	io.Reader
	CountBytes func(byteCount int) error
}

func (c CountingReader) Read(buffer []byte) (int, error) {
	count, err := c.Reader.Read(buffer)
	return count, cmp.Or(c.CountBytes(count), err)
}
