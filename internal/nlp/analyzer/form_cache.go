package analyzer

import (
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/prefetch"
)

// formCache caches forms by text. They are stored in order of first use, which keeps frequent forms together in the
// CPU cache.
type formCache struct {
	slots   []uint32 // hash table of indexes into all, with linear probing; 0 is an empty slot
	all     []form   // index 0 is unused
	texts   []string // by form index
	parts   []uint32 // for each form that splits: the number of its words, then their form indexes
	indexes []uint32 // buffer for findHomeForms
}

// fingerprint encodes a word of up to maxInlineBytes exactly, with its length in the top byte; for a longer word it is
// a hash.
type fingerprint struct{ low, high uint64 }

const maxInlineBytes = 15

// inlineMasks selects, for each length, that many bytes of a fingerprint.
var inlineMasks = func() (masks [maxInlineBytes + 1]fingerprint) {
	for length := range masks {
		masks[length] = fingerprint{1<<(8*length) - 1, 1<<(8*max(length-8, 0)) - 1}
	}
	return masks
}()

// computeFingerprint returns the fingerprint of text[start:end]. Where text allows, it loads 16 bytes and masks them,
// so that no branch depends on the length.
func computeFingerprint(text string, start, end int) fingerprint {
	length, data := end-start, unsafe.Slice(unsafe.StringData(text), len(text))[start:]
	if length > maxInlineBytes {
		return fingerprint{xxh3.HashString(text[start:end]), 1 << 63}
	}
	if len(data) <= maxInlineBytes {
		var padded [maxInlineBytes + 1]byte
		copy(padded[:], data)
		data = padded[:]
	}
	mask := inlineMasks[length]
	return fingerprint{byteOrder.Uint64(data) & mask.low, byteOrder.Uint64(data[8:])&mask.high | uint64(length)<<56}
}

// getHomeSlot returns the first slot to probe.
func (c *formCache) getHomeSlot(p fingerprint) uint32 {
	high, low := bits.Mul64(p.low^0xA0761D6478BD642F, p.high^0x9E3779B97F4A7C15)
	return uint32(high^low) & uint32(len(c.slots)-1)
}

// findHomeForms returns, for each word, the index of the form in its home slot, which is usually its own.
func (c *formCache) findHomeForms(words []segmentedWord) []uint32 {
	if len(c.all) == 0 {
		c.grow()
	}
	indexes := resize(&c.indexes, len(words))
	for i := range words {
		indexes[i] = c.getHomeSlot(words[i].fingerprint)
	}
	prefetch.Gather(c.slots, indexes)
	return indexes
}

// getForm returns the form of text, which may be a substring of a large string. The pointer remains valid, though
// later calls may return a different one for the same word.
func (c *formCache) getForm(m *Model, text string) *form {
	return c.findOrAddForm(m, text, computeFingerprint(text, 0, len(text)))
}

func (c *formCache) findOrAddForm(m *Model, text string, p fingerprint) *form {
	if len(c.all) == cap(c.all) {
		c.grow()
	}
	slot := c.findSlot(text, p)
	if *slot == 0 {
		*slot = uint32(len(c.all))
		f := m.newForm(text)
		f.fingerprint, f.index = p, *slot
		c.all, c.texts = append(c.all, f), append(c.texts, strings.Clone(text))
	}
	return &c.all[*slot]
}

// findSlot returns the slot that contains text, or the empty slot where it should be inserted.
func (c *formCache) findSlot(text string, p fingerprint) *uint32 {
	for i := int(c.getHomeSlot(p)); ; i++ {
		slot := &c.slots[i&(len(c.slots)-1)]
		if *slot == 0 || c.all[*slot].fingerprint == p && (len(text) <= maxInlineBytes || c.texts[*slot] == text) {
			return slot
		}
	}
}

func (c *formCache) grow() {
	const minCapacity, slotsPerForm = 1 << 9, 4
	capacity := max(2*len(c.all), minCapacity)
	all := makeTable[form](capacity)[:max(len(c.all), 1)]
	copy(all, c.all)
	c.all, c.slots = all, makeTable[uint32](slotsPerForm*capacity)
	c.texts = slices.Grow(c.texts, capacity-len(c.texts))[:len(all)]
	for i := 1; i < len(all); i++ {
		slot := int(c.getHomeSlot(all[i].fingerprint))
		for c.slots[slot] != 0 {
			slot = (slot + 1) & (len(c.slots) - 1)
		}
		c.slots[slot] = uint32(i)
	}
}

// getText returns the spelling of a form.
func (c *formCache) getText(f *form) string { return c.texts[f.index] }

// splitForm returns the form indexes of the words of a form whose splits field is set.
func (c *formCache) splitForm(m *Model, compound *form) []uint32 {
	index := compound.index
	if c.all[index].partsOffset == 0 {
		parts := m.Spelling.splitToken(c.texts[index])
		c.parts = append(c.parts, uint32(len(parts)))
		offset := uint32(len(c.parts))
		for _, part := range parts {
			c.parts = append(c.parts, c.getForm(m, part).index)
		}
		c.all[index].partsOffset = offset
	}
	offset := c.all[index].partsOffset
	return c.parts[offset:][:c.parts[offset-1]]
}

// resize sets the length of a reusable buffer, and returns it. Its contents are unspecified.
func resize[T any](buffer *[]T, length int) []T {
	if cap(*buffer) < length {
		*buffer = make([]T, 2*length)
	}
	*buffer = (*buffer)[:length]
	return *buffer
}

// toBit returns 1 for true and 0 for false, without a branch.
func toBit(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}
