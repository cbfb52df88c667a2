package shuffle

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"termsift/internal/engine/radix"
)

// Fields is a row's value, encoded and decoded field by field. The Add methods append, like the built-in append;
// the others consume the first field. Frames are checksummed before their rows are decoded,
// so reading a field that was not written is a programming error, and panics.
type Fields []byte

// AddInt appends a non-negative integer as a varint.
func (f Fields) AddInt(n int64) Fields { return binary.AppendUvarint(f, uint64(n)) }

// AddUint64 appends all eight bytes of n.
func (f Fields) AddUint64(n uint64) Fields { return binary.BigEndian.AppendUint64(f, n) }

// AddFloat appends a float.
func (f Fields) AddFloat(x float64) Fields { return f.AddUint64(math.Float64bits(x)) }

// AddText appends a string with its length.
func (f Fields) AddText(text string) Fields { return append(f.AddInt(int64(len(text))), text...) }

// AddDescending appends a score to a key, so that greater scores sort first.
func (f Fields) AddDescending(score float64) Fields {
	return f.AddUint64(radix.GetDescendingKey(score))
}

// Int consumes a field that AddInt appended.
func (f *Fields) Int() int64 {
	n, size := binary.Uvarint(*f)
	_ = (*f)[size-1]
	*f = (*f)[size:]
	return int64(n)
}

// AddInts appends numbers like repeated calls of AddInt. It has no branch on a number's length, which is unpredictable.
func AddInts[T ~uint32](f Fields, numbers []T) Fields {
	offset := len(f)
	f = slices.Grow(f, binary.MaxVarintLen32*len(numbers)+8)
	f = f[:cap(f)]
	for _, number := range numbers {
		n, extraBytes := uint64(number), (bits.Len32(uint32(number)|1)-1)/7
		spread := n&0x7F | n<<1&0x7F00 | n<<2&0x7F0000 | n<<3&0x7F000000 | n<<4&0x7F00000000
		binary.LittleEndian.PutUint64(f[offset:], spread|continuationBits&(1<<(8*extraBytes&63)-1))
		offset += extraBytes + 1
	}
	return f[:offset]
}

const continuationBits = 0x8080808080

// ReadInts consumes the numbers that AddInts appended, and fills numbers with them.
func ReadInts[T ~uint32](f *Fields, numbers []T) {
	input, offset, i := *f, 0, 0
	for ; i < len(numbers) && offset+8 <= len(input); i++ {
		n := binary.LittleEndian.Uint64(input[offset:])
		lastBit := ^n & continuationBits
		n &= lastBit ^ (lastBit - 1)
		numbers[i] = T(n&0x7F | n&0x7F00>>1 | n&0x7F0000>>2 | n&0x7F000000>>3 | n&0x7F00000000>>4)
		offset += bits.TrailingZeros64(lastBit)/8 + 1
	}
	for *f = input[offset:]; i < len(numbers); i++ {
		numbers[i] = T(f.Int())
	}
}

// Uint64 consumes a field that AddUint64 appended.
func (f *Fields) Uint64() uint64 { return binary.BigEndian.Uint64(f.consumeBytes(8)) }

// Float consumes a field that AddFloat appended.
func (f *Fields) Float() float64 { return math.Float64frombits(f.Uint64()) }

// Text consumes a field that AddText appended.
func (f *Fields) Text() string { return string(f.Bytes()) }

// Bytes is Text without the copy.
func (f *Fields) Bytes() []byte { return f.consumeBytes(int(f.Int())) }

func (f *Fields) consumeBytes(n int) []byte {
	consumed := (*f)[:n]
	*f = (*f)[n:]
	return consumed
}
