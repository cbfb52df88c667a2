package classifier

import (
	"encoding/binary"
	"hash/crc32"

	"termsift/internal/nlp/hashsearch"
)

// A word's vector has the principal components of its embedding, and then the probability of each usage class.
const (
	componentCount = 86
	usageCount     = 10
	vectorSize     = componentCount + usageCount
	componentNorm  = 256 // the Euclidean norm of the components
)

// lexicon has word vectors and dictionary classes. It is searched in place. scripts/classifier/lexicon.py writes it:
// a 32-bit entry count, the entries sorted by hash, and then the vectors as signed bytes. The zero value is empty.
type lexicon struct{ entries, vectors string }

// usageBoilerplate is the last usage class: words of a page's navigation, bylines and captions.
const usageBoilerplate = usageCount - 1

const entryBytes = 10

// entry is what the lexicon knows of a word or phrase. The zero value represents an unknown one.
type entry struct {
	vector uint16 // the 1-based index of its vector, or 0
	flags  uint8  // dictionary membership, as defined in lexicon.py
	class  uint8  // its word class in a dictionary, as defined in lexicon.py
	usage  uint8  // the 1-based index of its class in scripts/classifier/labels/*.words, or 0
	// The logarithms of the numbers of dictionary compounds that start, and end, with it.
	firstCompounds, lastCompounds uint8
}

func parseLexicon(data string) lexicon {
	end := 4 + entryBytes*int(binary.LittleEndian.Uint32([]byte(data[:4])))
	return lexicon{data[4:end], data[end:]}
}

// findEntry looks up a folded word or key. It ignores spaces, hyphens and segmentation.
func (l lexicon) findEntry(key string) entry {
	checksum := ^uint32(0)
	for i := range len(key) {
		if b := key[i]; b > ' ' && b != '-' {
			checksum = crc32.IEEETable[byte(checksum)^b] ^ checksum>>8
		}
	}
	getHash := func(index int) uint32 { return binary.LittleEndian.Uint32([]byte(l.entries[index*entryBytes:][:4])) }
	index, found := hashsearch.FindRow(len(l.entries)/entryBytes, ^checksum, getHash)
	if !found {
		return entry{}
	}
	row := l.entries[index*entryBytes+4:]
	return entry{uint16(row[0]) | uint16(row[1])<<8, row[2], row[3], row[4], row[5] >> 4, row[5] & 15}
}

// getVector returns the vector with a 1-based index as signed bytes, or "" for index 0.
func (l lexicon) getVector(index uint16) string {
	if index == 0 {
		return ""
	}
	return l.vectors[int(index-1)*vectorSize:][:vectorSize]
}
