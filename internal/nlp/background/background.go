// Package background provides the relative frequencies of words and phrases in general Chinese and English.
// scripts/background builds its tables, and docs/method.md lists their sources.
//
// A table is a sorted array of rows, each a 32-bit hash and a one-byte log frequency, and is searched in place.
package background

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"termsift/internal/nlp"
	"termsift/internal/nlp/hashsearch"
)

const (
	rowBytes = 5
	// StepsPerDoubling is the number of quantization steps per doubling of the rate.
	StepsPerDoubling = 8
)

// Table is one language's rates.
type Table string

// LookUpRate returns the occurrences of a word or term key per word of general text, or 0 if it is absent.
func (t Table) LookUpRate(key string) float64 {
	rarity, found := t.LookUpRarity(key)
	if !found {
		return 0
	}
	return math.Exp2(-float64(rarity) / StepsPerDoubling)
}

// LookUpRarity returns -log2 of a key's rate, in multiples of 1/StepsPerDoubling.
func (t Table) LookUpRarity(key string) (rarity uint8, found bool) {
	row, found := hashsearch.FindRow(len(t)/rowBytes, hashKey(key), func(row int) uint32 { return binary.BigEndian.Uint32([]byte(t[row*rowBytes:][:4])) })
	if !found {
		return 0, false
	}
	return t[row*rowBytes+4], true
}

// hashKey is independent of the key's segmentation into words.
func hashKey(key string) uint32 {
	spelling := make([]byte, 0, 64)
	for i := range len(key) {
		if key[i] != nlp.KeySeparator[0] {
			spelling = append(spelling, key[i])
		}
	}
	return uint32(xxh3.Hash(spelling))
}

// NewTable builds a table from the rate of each key.
func NewTable(rates map[string]float64) Table {
	byHash := map[uint32]float64{}
	for key, rate := range rates {
		byHash[hashKey(key)] = max(byHash[hashKey(key)], rate)
	}
	var table []byte
	for _, h := range slices.Sorted(maps.Keys(byHash)) {
		table = append(binary.BigEndian.AppendUint32(table, h), byte(min(math.Round(-StepsPerDoubling*math.Log2(byHash[h])), math.MaxUint8)))
	}
	return Table(table)
}
