package counts

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"termsift/internal/engine/prefetch"
	"termsift/internal/engine/radix"
	"termsift/internal/engine/shuffle"
)

// Words numbers distinct words in byte order, so that rows can be sorted by integer ID. ID 0 is "".
type Words struct {
	slots     []wordSlot // by ID
	longWords []string
	Buckets   []byte // by ID: the word's shuffle.HashBucket
}

// wordSlot holds a short word itself, so that reading it takes one cache miss.
type wordSlot struct {
	text   [15]byte // of a long word: its index in longWords
	length uint8    // isLong for a word that does not fit
}

const isLong = 0xFF

// InternWords returns the distinct words, and the ID of each input word.
func InternWords(input []string) (words *Words, ids []uint32) {
	indexes := make([]uint32, 0, len(input))
	for i, word := range input {
		if word != "" {
			indexes = append(indexes, uint32(i))
		}
	}
	getPrefix := func(index uint32) uint64 {
		var prefix [8]byte
		copy(prefix[:], input[index])
		return binary.BigEndian.Uint64(prefix[:])
	}
	radix.SortByKey(indexes, getPrefix, func(a, b uint32) int { return strings.Compare(input[a], input[b]) })
	words, ids = &Words{slots: make([]wordSlot, 1, len(indexes)+1), Buckets: []byte{0}}, make([]uint32, len(input))
	previous := ""
	for _, index := range indexes {
		if word := input[index]; word != previous {
			words.add(word)
			previous = word
		}
		ids[index] = uint32(words.Len() - 1)
	}
	return words, ids
}

// Len returns the number of IDs.
func (w *Words) Len() int { return len(w.Buckets) }

// CountIDBits returns the number of bits that an ID needs.
func (w *Words) CountIDBits() int { return bits.Len(uint(w.Len())) }

func (w *Words) add(word string) {
	var slot wordSlot
	if slot.length = uint8(copy(slot.text[:], word)); len(word) > len(slot.text) {
		binary.LittleEndian.PutUint32(slot.text[:], uint32(len(w.longWords)))
		slot.length, w.longWords = isLong, append(w.longWords, word)
	}
	w.slots, w.Buckets = append(w.slots, slot), append(w.Buckets, shuffle.HashBucket([]byte(word)))
}

// Append appends the word with an ID to out. It may overwrite out's spare capacity.
func (w *Words) Append(out []byte, id uint64) []byte {
	slot := &w.slots[id]
	if slot.length == isLong {
		return append(out, w.longWords[binary.LittleEndian.Uint32(slot.text[:])]...)
	}
	out = slices.Grow(out, len(slot.text))
	*(*[len(slot.text)]byte)(out[len(out):cap(out)]) = slot.text // faster than a copy of variable length
	return out[:len(out)+int(slot.length)]
}

// Prefetch starts loading the word with an ID.
func (w *Words) Prefetch(id uint64) { prefetch.Line(&w.slots[id]) }
