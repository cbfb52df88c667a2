package shuffle

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/s2"
)

// codec is a frame's compression, and its first byte. zstd is not among them, since it takes a tenth of the job's time.
type codec byte

const (
	uncompressed codec = iota
	snappy
	huffman // for data in which Snappy finds few repeats, such as prefix-compressed rows
)

// minHuffmanBytes is about where the code table costs as much as it saves.
const minHuffmanBytes = 256

var huffmanEncoders, huffmanDecoders = sync.Pool{New: newHuffmanScratch}, sync.Pool{New: newHuffmanScratch}

func newHuffmanScratch() any { return &huff0.Scratch{Reuse: huff0.ReusePolicyNone} }

// compress appends the encoding of data to out.
func compress(out, data []byte, c codec) []byte {
	switch {
	case c == snappy:
		out = append(slices.Grow(out, 1+s2.MaxEncodedLen(len(data))), byte(snappy))
		return out[:len(out)+len(s2.EncodeSnappy(out[len(out):cap(out)], data))]
	case c == huffman && len(data) >= minHuffmanBytes:
		scratch := huffmanEncoders.Get().(*huff0.Scratch)
		defer huffmanEncoders.Put(scratch)
		if encoded, _, err := huff0.Compress4X(data, scratch); err == nil { // it rejects data that is large, constant or incompressible
			return append(binary.AppendUvarint(append(out, byte(huffman)), uint64(len(data))), encoded...)
		}
		return compress(out, data, snappy)
	}
	return append(append(out, byte(uncompressed)), data...)
}

// decompress appends the data that compress encoded to out.
func decompress(out, encoded []byte) ([]byte, error) {
	switch c, encoded := codec(encoded[0]), encoded[1:]; c {
	case uncompressed:
		return append(out, encoded...), nil
	case snappy:
		size, err := s2.DecodedLen(encoded)
		if err != nil {
			return out, err
		}
		out = slices.Grow(out, size)
		data, err := s2.Decode(out[len(out):cap(out)], encoded)
		return out[:len(out)+len(data)], err
	case huffman:
		size, sizeBytes := binary.Uvarint(encoded)
		if sizeBytes <= 0 || size > huff0.BlockSizeMax {
			break
		}
		scratch := huffmanDecoders.Get().(*huff0.Scratch)
		defer huffmanDecoders.Put(scratch)
		_, encoded, err := huff0.ReadTable(encoded[sizeBytes:], scratch)
		if err != nil {
			return out, err
		}
		out = slices.Grow(out, int(size))
		data, err := scratch.Decoder().Decompress4X(out[len(out):len(out):len(out)+int(size)], encoded)
		return out[:len(out)+len(data)], err
	}
	return out, ErrCorrupt
}
