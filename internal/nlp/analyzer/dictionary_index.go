package analyzer

import (
	"math/bits"
	"unicode/utf8"

	"termsift/internal/nlp/analyzer/neuralnet"
)

// dictionaryIndex holds a dictionary's words by the key of their folded spelling, in about 11 bytes per word and half
// a byte per character. It is immutable, so analyzers share it.
type dictionaryIndex struct {
	// words is a hash table with linear probing. A slot is 0, or the upper bits of a key and a tag code.
	words []uint64
	// prefixes is a Bloom filter with one hash function. A false positive only prolongs a search.
	prefixes []uint64
}

// tagCodeMask selects a slot's tag code: 1 for a word without a tag, or else 1 + the bit length of its tag set.
const tagCodeMask = 1<<7 - 1

// buildIndex returns the index for m's folding, which it builds once. It returns nil for a nil dictionary.
func (d *Dictionary) buildIndex(m *Model) *dictionaryIndex {
	if d == nil {
		return nil
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.indexedModel != m {
		d.indexedModel, d.index = m, newDictionaryIndex(d, m)
	}
	return d.index
}

func newDictionaryIndex(d *Dictionary, m *Model) *dictionaryIndex {
	index := &dictionaryIndex{words: make([]uint64, d.lineCount*4/3+16), prefixes: make([]uint64, utf8.RuneCountInString(d.text)/16+1024)}
	for word := range d.iterateWords {
		var k key
		for _, r := range word.text {
			k = k.extend(m.fold(r))
			element, mask := index.locatePrefix(k)
			*element |= mask
		}
		*index.findSlot(k) = uint64(k)&^tagCodeMask | uint64(1+bits.Len64(uint64(word.tags)))
	}
	return index
}

func (x *dictionaryIndex) locatePrefix(k key) (element *uint64, mask uint64) {
	bitIndex, _ := bits.Mul64(uint64(k), 64*uint64(len(x.prefixes)))
	return &x.prefixes[bitIndex/64], 1 << (bitIndex % 64)
}

// findSlot returns the slot that holds k, or the empty slot where it belongs.
func (x *dictionaryIndex) findSlot(k key) *uint64 {
	i, _ := bits.Mul64(uint64(k), uint64(len(x.words)))
	for x.words[i] != 0 && (x.words[i]^uint64(k))&^tagCodeMask != 0 {
		i = (i + 1) % uint64(len(x.words))
	}
	return &x.words[i]
}

// mayHavePrefix is false only if no word begins with the text whose key is k.
func (x *dictionaryIndex) mayHavePrefix(k key) bool {
	element, mask := x.locatePrefix(k)
	return *element&mask != 0
}

// findWord reports whether k is the key of a word, and returns its tags.
func (x *dictionaryIndex) findWord(k key) (tags neuralnet.Classes, isWord bool) {
	tagCode := *x.findSlot(k) & tagCodeMask
	if tagCode > 1 {
		tags = 1 << (tagCode - 2)
	}
	return tags, tagCode != 0
}

func (x *dictionaryIndex) hasWord(k key) bool { return *x.findSlot(k) != 0 }
