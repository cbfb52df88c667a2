package shuffle

import (
	"context"
	"slices"

	"termsift/internal/storage"
)

const (
	rowGroupBytes    = 32 << 10 // a merge holds one row group of each block
	blobFrameBytes   = 1 << 20
	denseFrameBytes  = 128 << 10
	writeBufferBytes = 256 << 10
)

// File writes a work file: a sequence of tables and blobs. The file is visible only after Commit,
// which also returns the first write error. Abort is safe to defer.
type File struct {
	path         string
	output       *storage.Writer
	pending      []byte // frames not yet written to output
	writtenBytes int64
	err          error
	rowCodec     codec

	group   groupEncoder
	offsets []int64 // of the open table
}

// Create starts a work file.
func Create(ctx context.Context, path string) (*File, error) {
	output, err := storage.Create(ctx, path)
	return &File{path: path, output: output, rowCodec: huffman, group: groupEncoder{suffixNumbers: map[string]int64{}}}, err
}

// DisableCompression stores later rows uncompressed, which is faster for data that compresses poorly.
func (f *File) DisableCompression() { f.rowCodec = uncompressed }

// Add appends a row to the open table. Keys must be in ascending order, and may repeat.
func (f *File) Add(key, value []byte) { f.AddWithSuffix(key, 0, value) }

// AddWithSuffix is Add for a key whose last suffixLength bytes take few distinct values, and so are stored only once.
func (f *File) AddWithSuffix(key []byte, suffixLength int, value []byte) {
	if isNewBucket := int(key[0]) >= len(f.offsets); isNewBucket || f.group.estimateSize() >= rowGroupBytes {
		f.endGroup(int(key[0]))
	}
	f.group.addRow(key, suffixLength, value)
}

// EndTable returns the table of the rows added since the previous call.
func (f *File) EndTable() Table {
	f.endGroup(BucketCount)
	table := Table{f.path, f.offsets}
	f.offsets = nil
	return table
}

// endGroup writes the open row group, and starts all buckets up to the given one.
func (f *File) endGroup(bucket int) {
	f.group.flush(func(column []byte) { f.writeFrame(column, f.rowCodec) })
	for len(f.offsets) <= bucket {
		f.offsets, f.group.previousKey = append(f.offsets, f.Size()), f.group.previousKey[:0] // a reader may start at any bucket
	}
}

// WriteBlob stores data between tables, for Block.ReadBlob to read.
func (f *File) WriteBlob(data []byte) Block { return f.writeChunks(data, blobFrameBytes, snappy) }

// WriteDenseBlob is WriteBlob for data with few repeated strings, such as varints.
func (f *File) WriteDenseBlob(data []byte) Block {
	return f.writeChunks(data, denseFrameBytes, huffman)
}

func (f *File) writeChunks(data []byte, chunkBytes int, c codec) Block {
	start := f.Size()
	for chunk := range slices.Chunk(data, chunkBytes) {
		f.writeFrame(chunk, c)
	}
	return Block{f.path, start, f.Size() - start}
}

// Size is the length of the file so far.
func (f *File) Size() int64 { return f.writtenBytes + int64(len(f.pending)) }

func (f *File) writeFrame(data []byte, c codec) {
	if f.pending = appendFrame(f.pending, data, c); len(f.pending) >= writeBufferBytes {
		f.flush()
	}
}

func (f *File) flush() {
	if f.err == nil {
		_, f.err = f.output.Write(f.pending)
	}
	f.writtenBytes += int64(len(f.pending))
	f.pending = f.pending[:0]
}

// Commit makes the file visible.
func (f *File) Commit() error {
	if f.flush(); f.err != nil {
		return f.err
	}
	return f.output.Commit()
}

// Abort discards an uncommitted file.
func (f *File) Abort() { f.output.Abort() }

// WriteFile writes a file, and commits it only if writeContent succeeds.
func WriteFile(ctx context.Context, path string, writeContent func(*File) error) error {
	file, err := Create(ctx, path)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := writeContent(file); err != nil {
		return err
	}
	return file.Commit()
}

// WriteTable writes a file of one table, whose rows writeContent adds in key order.
func WriteTable(ctx context.Context, path string, writeContent func(*File) error) (table Table, err error) {
	err = WriteFile(ctx, path, func(file *File) error {
		err := writeContent(file)
		table = file.EndTable()
		return err
	})
	return table, err
}
