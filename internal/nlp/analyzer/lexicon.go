package analyzer

import (
	"maps"
	"math/bits"
	"slices"
)

// key is the incremental hash of a folded word. The empty word's key is 0.
type key uint64

func (k key) extend(r rune) key {
	return (key(bits.RotateLeft64(uint64(k), 29)) ^ key(r)) * 0x9E3779B97F4A7C15
}

func hashRunes(folded []rune) (k key) {
	for _, r := range folded {
		k = k.extend(r)
	}
	return k
}

// entry is a word's lexicon features, bit-packed so that one load fetches them all. The zero value represents an
// unknown word.
type entry uint64

// The cardinality of each field of an entry.
const (
	rankedWords   = 1 << 14
	clusterCount  = 1 << 9 // for both the topic and the usage field
	categoryCount = 1 << 8
	costCount     = 1 << 6
)

// The least significant bit of each field.
const (
	wordUnit     entry = 1
	topicUnit          = wordUnit * rankedWords
	usageUnit          = topicUnit * clusterCount
	categoryUnit       = usageUnit * clusterCount
	costUnit           = categoryUnit * categoryCount
	prefixFlag         = costUnit * costCount // the word is a prefix of a longer word
	checkUnit          = prefixFlag * 2       // the remaining bits are taken from the key
)

// rank is the word's 1-based frequency rank in the training data, or 0 for a rare word.
func (e entry) rank() uint32 { return uint32(e / wordUnit % rankedWords) }

// rankBelow returns the rank if it is less than n, and 0 otherwise.
func (e entry) rankBelow(n uint32) uint32 {
	return e.rank() * toBit(e.rank() < n)
}

// category, topic and usage are the word list's three classes.
func (e entry) category() uint32 { return uint32(e / categoryUnit % categoryCount) }
func (e entry) topic() uint32    { return uint32(e / topicUnit % clusterCount) }
func (e entry) usage() uint32    { return uint32(e / usageUnit % clusterCount) }

// cost is the word's negative log probability in units of 2/3 bit, or 0 if it has no count.
func (e entry) cost() uint32 { return uint32(e / costUnit % costCount) }

// lexicon is a hash table of entries with linear probing. It stores no strings, so about one unknown word in 30,000
// is a false positive.
type lexicon []uint64

func (k key) check() entry { return entry(k>>15|1) * checkUnit }

func (l lexicon) slot(k key) int { return int(uint64(k) >> 32 * uint64(len(l)) >> 32) }

// probeWidth is the number of slots that find tests without a branch for each. Most lookups end within them.
const probeWidth = 4

// find returns the entry of k, or 0.
func (l lexicon) find(k key) entry {
	if i := l.slot(k); i+probeWidth <= len(l) {
		slots, check := (*[probeWidth]uint64)(l[i:]), uint64(k.check())
		e := selectMatch(slots[0]^check, selectMatch(slots[1]^check, selectMatch(slots[2]^check, slots[3]^check)))
		isFound := toBit(entry(e) < checkUnit)
		if isFound|toBit(min(slots[0], slots[1], slots[2], slots[3]) == 0) != 0 {
			return entry(e) & -entry(isFound)
		}
	}
	for i := l.slot(k); l[i] != 0; {
		if e := entry(l[i]) ^ k.check(); e < checkUnit {
			return e
		}
		if i++; i == len(l) {
			i = 0
		}
	}
	return 0
}

// selectMatch returns first if its check bits are zero, and otherwise second.
func selectMatch(first, second uint64) uint64 {
	if entry(first) < checkUnit {
		return first
	}
	return second
}

// newLexicon builds the table. The most frequent words are inserted first, so that they need one probe.
func newLexicon(entries map[key]entry) lexicon {
	l := make(lexicon, 2*len(entries)+1)
	keys := slices.Sorted(maps.Keys(entries))
	slices.SortStableFunc(keys, func(a, b key) int { return int((entries[a].cost()-1)%costCount) - int((entries[b].cost()-1)%costCount) })
	for _, k := range keys {
		l.add(k, entries[k])
	}
	return l
}

// add sets the bits of e in the entry of k. The table must have a free slot.
func (l lexicon) add(k key, e entry) {
	i := l.slot(k)
	for l[i] != 0 && entry(l[i])^k.check() >= checkUnit {
		i = (i + 1) % len(l)
	}
	l[i] |= uint64(e | k.check())
}
