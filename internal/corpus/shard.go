package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/zeebo/xxh3"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
)

// openCost is the overhead of opening a file, as the number of bytes that could be analyzed in the same time.
const openCost = 2 << 10

// Shard is a unit of work: a batch of small files, or a part of a large one.
type Shard struct{ Parts []Part }

// Part denotes the records that start in a byte range of a file.
type Part struct {
	File
	Offset int64 `json:",omitempty"`
	Length int64
}

func (p Part) isEntireFile() bool { return p.Length == p.Size }

// Size returns the shard's size in stored bytes.
func (s Shard) Size() (size int64) {
	for _, part := range s.Parts {
		size += part.Length
	}
	return size
}

// SplitIntoShards partitions the files into shards of at most size bytes; a larger unsplittable file is one shard.
// Batch boundaries depend on a hash of the file names, so adding or removing a file changes few shards.
func (l *Listing) SplitIntoShards(size int64) []Shard {
	size = max(size, 1)
	var shards []Shard
	var batch Shard
	var batchCost int64
	flushBatch := func() {
		if len(batch.Parts) > 0 {
			shards = append(shards, batch)
		}
		batch, batchCost = Shard{}, 0
	}
	for _, file := range l.Files {
		if file.Size > size && format.MayBeSplittable(file.Name) {
			for offset := int64(0); offset < file.Size; offset += size {
				shards = append(shards, Shard{[]Part{{file, offset, min(size, file.Size-offset)}}})
			}
			continue
		}
		cost := file.Size + openCost
		if batchCost+cost > size {
			flushBatch()
		}
		batch.Parts = append(batch.Parts, Part{File: file, Length: file.Size})
		batchCost += cost
		if xxh3.HashString(file.Name)%uint64(size) < uint64(2*cost) {
			flushBatch()
		}
	}
	flushBatch()
	return shards
}

// EstimateTextBytes returns the shard's size, with a typical ratio for a file that is named as compressed.
func (s Shard) EstimateTextBytes() (size int64) {
	const compressionRatio = 3
	for _, part := range s.Parts {
		if decode.TrimCompressionExtensions(part.Name) != part.Name {
			part.Length *= compressionRatio
		}
		size += part.Length
	}
	return size
}

// Fingerprint hashes everything except Options that determines the shard's pages: the files' content, names and
// domains. It is independent of their location and modification times.
func (s Shard) Fingerprint(ctx context.Context) (string, error) {
	hash := xxh3.New()
	buffer := make([]byte, 256<<10)
	for _, part := range s.Parts {
		fmt.Fprintf(hash, "%q %t %q %d %d %d %q\n",
			part.Name, part.IsArgument, part.Domain, part.DuplicateIndex, part.Offset, part.Length, part.ContentID)
		fmt.Fprint(hash, part.Language)
		if part.ContentID != "" {
			continue
		}
		if err := part.copyContent(ctx, hash, buffer); errors.Is(err, fs.ErrPermission) {
			fmt.Fprint(hash, "unreadable") // Read reports the error
		} else if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum128().Bytes()), nil
}

// copyContent writes all the bytes that the part's pages depend on.
func (p Part) copyContent(ctx context.Context, output io.Writer, buffer []byte) error {
	stored := &storedFile{ctx: ctx, info: p.FileInfo}
	defer stored.Close()
	extent := partExtent{Extent: format.Extent{End: p.Size}}
	if p.Offset > 0 { // the first part reads the entire file under some Options
		if extent = p.findExtent(stored, Options{}); stored.err != nil {
			return stored.err
		}
		fmt.Fprintf(output, "%d %t %x %q\n", extent.Start, extent.End < p.Size, xxh3.Hash(extent.head), extent.Schema)
	}
	_, err := io.CopyBuffer(output, io.NewSectionReader(stored, extent.Start, extent.End-extent.Start), buffer)
	return err
}

// partExtent is the byte range of a part's records.
type partExtent struct {
	format.Extent
	head []byte // the first bytes of a split file; nil if the range is the entire file, or empty
}

// findExtent advances both ends of the part to record boundaries. If the file is not splittable, the first part
// covers all of it and the others are empty. Storage errors are left in stored.err.
func (p Part) findExtent(stored *storedFile, options Options) partExtent {
	if !p.isEntireFile() {
		head := make([]byte, min(decode.HeadSize, p.Size))
		if _, err := stored.ReadAt(head, 0); err == nil {
			if splitter := format.DetectSplitter(p.Name, head, options.getOverrides()); splitter != nil {
				if extent, err := splitter.Split(stored.newSectionReader(), p.Offset, p.Offset+p.Length); err == nil {
					return partExtent{extent, head}
				}
			}
		}
	}
	if p.Offset == 0 {
		return partExtent{Extent: format.Extent{End: p.Size}}
	}
	return partExtent{}
}
