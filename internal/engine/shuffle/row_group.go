package shuffle

import (
	"encoding/binary"
	"math/bits"
)

// A table is a sequence of row groups. A group has one frame for each of these columns, since each compresses best with
// a code of its own. A row stores only the middle of its key: not the prefix that it shares with the previous key, nor a
// suffix that is in the group's dictionary.
const (
	prefixLengthColumn = iota
	middleLengthColumn
	// The suffix's 1-based number in the dictionary, or 0, shifted by valueLengthBits; and the value's length.
	// A length of longValue or more follows as another varint.
	suffixColumn
	keyColumn // the middle; then the suffix with its length, if this is its first use
	valueColumn
	columnCount
)

const (
	valueLengthBits = 2
	longValue       = 1<<valueLengthBits - 1
)

// groupEncoder encodes the rows of one group at a time.
type groupEncoder struct {
	columns       [columnCount]Fields
	previousKey   []byte
	suffixNumbers map[string]int64
	lastSuffix    []byte // a cache of one entry of suffixNumbers; empty if there is none
	lastNumber    int64
}

func (g *groupEncoder) estimateSize() int {
	return 3*len(g.columns[prefixLengthColumn]) + len(g.columns[keyColumn]) + len(g.columns[valueColumn])
}

func (g *groupEncoder) addRow(key []byte, suffixLength int, value []byte) {
	c, prefixLength := &g.columns, computeCommonPrefixLength(g.previousKey, key)
	g.previousKey = append(g.previousKey[:0], key...)
	if prefixLength > len(key)-suffixLength {
		suffixLength = 0
	}
	middle, suffix := key[prefixLength:len(key)-suffixLength], key[len(key)-suffixLength:]
	c[prefixLengthColumn] = c[prefixLengthColumn].AddInt(int64(prefixLength))
	c[middleLengthColumn] = c[middleLengthColumn].AddInt(int64(len(middle)))
	c[keyColumn], c[valueColumn] = append(c[keyColumn], middle...), append(c[valueColumn], value...)
	c[suffixColumn] = c[suffixColumn].AddInt(g.internSuffix(suffix)<<valueLengthBits | int64(min(len(value), longValue)))
	if len(value) >= longValue {
		c[suffixColumn] = c[suffixColumn].AddInt(int64(len(value)))
	}
}

func (g *groupEncoder) internSuffix(suffix []byte) int64 {
	if len(suffix) == 0 {
		return 0
	}
	if string(suffix) == string(g.lastSuffix) {
		return g.lastNumber
	}
	if g.lastSuffix, g.lastNumber = append(g.lastSuffix[:0], suffix...), g.suffixNumbers[string(suffix)]; g.lastNumber == 0 {
		g.lastNumber = int64(len(g.suffixNumbers) + 1)
		g.suffixNumbers[string(suffix)] = g.lastNumber
		g.columns[keyColumn] = g.columns[keyColumn].AddText(string(suffix))
	}
	return g.lastNumber
}

// flush calls writeColumn for each column, unless the group is empty, and starts the next group.
func (g *groupEncoder) flush(writeColumn func([]byte)) {
	if len(g.columns[prefixLengthColumn]) == 0 {
		return
	}
	for i, column := range g.columns {
		writeColumn(column)
		g.columns[i] = column[:0]
	}
	clear(g.suffixNumbers)
	g.lastSuffix = g.lastSuffix[:0]
}

// groupDecoder iterates over the rows of one group at a time.
type groupDecoder struct {
	data       []byte           // all columns
	offsets    [columnCount]int // of the unread part of each column
	rowsEnd    int              // the end of the first column
	suffixes   [][]byte
	key, value []byte
}

// readGroup reads the next group. It returns errEndOfBlock at the end of the block.
func (g *groupDecoder) readGroup(frames *frameReader) (err error) {
	g.data, g.rowsEnd, g.suffixes = g.data[:0], 0, append(g.suffixes[:0], nil)
	for column := range g.offsets {
		if column > 0 && frames.remainingBytes == 0 {
			return frames.wrapError(ErrCorrupt)
		}
		g.offsets[column] = len(g.data)
		if g.data, err = frames.readFrame(g.data); err != nil {
			return err
		}
	}
	g.rowsEnd = g.offsets[1]
	return nil
}

func (g *groupDecoder) hasRow() bool { return g.offsets[0] < g.rowsEnd }

// decodeRow sets g.key and g.value, and returns the length of the key's common prefix with the previous one.
func (g *groupDecoder) decodeRow() (prefixLength int) {
	prefixLength, middleLength, packed := g.readInt(prefixLengthColumn), g.readInt(middleLengthColumn), g.readInt(suffixColumn)
	suffixNumber, valueLength := packed>>valueLengthBits, packed&longValue
	if valueLength == longValue {
		valueLength = g.readInt(suffixColumn)
	}
	g.key = append(g.key[:prefixLength], g.readBytes(keyColumn, middleLength)...)
	if suffixNumber == len(g.suffixes) {
		g.suffixes = append(g.suffixes, g.readBytes(keyColumn, g.readInt(keyColumn)))
	}
	g.key, g.value = append(g.key, g.suffixes[suffixNumber]...), g.readBytes(valueColumn, valueLength)
	return prefixLength
}

func (g *groupDecoder) readInt(column int) (n int) {
	for shift := 0; ; shift += 7 {
		b := g.data[g.offsets[column]]
		g.offsets[column]++
		if n |= int(b&0x7F) << (shift & 63); b < 0x80 {
			return n
		}
	}
}

func (g *groupDecoder) readBytes(column, length int) []byte {
	g.offsets[column] += length
	return g.data[g.offsets[column]-length : g.offsets[column]]
}

// computeCommonPrefixLength returns the length of the longest common prefix of a and b.
func computeCommonPrefixLength(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if difference := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); difference != 0 {
			return i + bits.TrailingZeros64(difference)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
