// Package shuffle moves rows between the job's steps. A row is a key and a value, both byte strings.
// A step writes its rows in key order to a work file; the next step does a streaming merge of the blocks
// that hold its partition. Only a Block, which identifies a byte range of a file, passes through Beam.
//
// A key's first byte is its bucket, and a partition is a contiguous range of buckets. One file therefore serves
// any partition count, and rows that must be grouped only need the same first byte.
package shuffle

import (
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/zeebo/xxh3"

	"termsift/internal/storage"
)

// BucketCount is the number of buckets, and the maximum partition count.
const BucketCount = 256

// HashBucket spreads keys evenly over the buckets.
func HashBucket(key []byte) byte { return byte(xxh3.Hash(key)) }

// Block is a range of complete frames in a work file.
type Block struct {
	Path   string
	Offset int64
	Length int64
}

// Table is a sequence of rows in key order, within a work file.
type Table struct {
	Path    string
	Offsets []int64 // where each bucket starts, and where the last one ends
}

// Block returns the rows of one partition.
func (t Table) Block(partition, partitionCount int) Block {
	findStartOffset := func(partition int) int64 { return t.Offsets[(partition*BucketCount+partitionCount-1)/partitionCount] }
	return Block{t.Path, findStartOffset(partition), findStartOffset(partition+1) - findStartOffset(partition)}
}

// All returns the rows of all partitions.
func (t Table) All() Block { return t.Block(0, 1) }

// openFunc is storage.Open or storage.OpenBounded.
type openFunc func(ctx context.Context, file storage.FileInfo, offset, length int64) (io.ReadCloser, error)

func (b Block) openFrames(ctx context.Context, openFile openFunc) (*frameReader, io.Closer, error) {
	file, err := openFile(ctx, storage.FileInfo{Path: b.Path}, b.Offset, b.Length)
	if err != nil {
		return nil, nil, err
	}
	return &frameReader{path: b.Path, input: bufio.NewReader(file), remainingBytes: b.Length}, file, nil
}

// ReadBlob returns the data of a block that File.WriteBlob wrote.
func (b Block) ReadBlob(ctx context.Context) ([]byte, error) { return b.AppendBlob(ctx, nil) }

// AppendBlob appends the result of ReadBlob to data.
func (b Block) AppendBlob(ctx context.Context, data []byte) ([]byte, error) {
	_, err := b.forEachFrame(ctx, func(frames *frameReader) (err error) {
		data, err = frames.readFrame(data)
		return err
	})
	return data, err
}

// forEachFrame calls readNext until the block ends, and returns the last frame, still compressed.
func (b Block) forEachFrame(ctx context.Context, readNext func(*frameReader) error) ([]byte, error) {
	frames, file, err := b.openFrames(ctx, storage.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for err == nil {
		err = readNext(frames)
	}
	if errors.Is(err, errEndOfBlock) {
		return frames.compressed, nil
	}
	return nil, err
}
