package analyzer

import (
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
)

// maxCompoundLength is the maximum length of a listed compound, in characters.
const maxCompoundLength = 4

// compoundList maps each compound to its tags, and marks each prefix of one with prefixFlag.
type compoundList struct {
	entries lexicon
	filter  [1 << 14]uint32 // two bits for each key's hash. Most lookups miss, and this stays in the CPU cache.
}

func getFilterIndex(k key) uint32 { return uint32(k >> 50) }
func getFilterMask(k key) uint32  { return 1<<(k>>45%32) | 1<<(k>>40%32) }

func (c *compoundList) mayContain(k key) bool {
	return getFilterMask(k)&^c.filter[getFilterIndex(k)] == 0
}

// findTags returns the tags to which a word is restricted, or 0. c may be nil.
func (c *compoundList) findTags(k key) neuralnet.Classes {
	if c == nil || !c.mayContain(k) {
		return 0
	}
	if tags := neuralnet.Classes(c.entries.find(k)) & allTags; tags != allTags {
		return tags
	}
	return 0
}

// SetCompounds makes the model rejoin the listed words of an unspaced language where its segmenter splits them. Each
// word has its allowed tags, which also apply where it was not split, or none for no restriction. Unlike a Dictionary,
// the list never moves a word boundary. Call it before the model is used.
func (m *Model) SetCompounds(words iter.Seq2[string, []nlp.Tag]) {
	type compound struct {
		key   key
		entry entry
	}
	var (
		compounds []compound
		buffer    [maxCompoundLength]rune
	)
	for word, tags := range words {
		folded := m.appendFolded(buffer[:0], word)
		tagSet := allTags
		if len(tags) > 0 {
			tagSet = newTagSet(tags...)
		}
		compounds = append(compounds, compound{hashRunes(folded), entry(tagSet)})
		for length := 2; length < len(folded); length++ {
			compounds = append(compounds, compound{hashRunes(folded[:length]), prefixFlag})
		}
		m.checksum = xxh3.HashStringSeed(word, m.checksum+uint64(tagSet))
	}
	m.compounds = &compoundList{entries: makeTable[uint64](2*len(compounds) + 1)}
	for _, c := range compounds {
		m.compounds.entries.add(c.key, c.entry)
		m.compounds.filter[getFilterIndex(c.key)] |= getFilterMask(c.key)
	}
}

// joinCompounds merges each longest run of a.words that spells a listed compound.
func (a *Analyzer) joinCompounds() {
	words := a.words
	nextIndex, joinedCount := 0, 0 // words[nextIndex:] are not yet moved to their new indexes
	for _, candidate := range a.findCompoundCandidates() {
		i := int(candidate.wordIndex)
		if i < nextIndex {
			continue
		}
		wordCount := a.matchCompound(words[i:], int(candidate.start))
		if wordCount == 1 {
			continue
		}
		joinedCount += copy(words[joinedCount:], words[nextIndex:i]) + 1
		nextIndex = i + wordCount
		words[joinedCount-1] = segmentedWord{end: words[nextIndex-1].end}
	}
	if nextIndex > 0 {
		a.words = slices.Delete(words, joinedCount, nextIndex)
	}
}

// compoundCandidate is a word, with the index of its first token, that may start a compound.
type compoundCandidate struct{ wordIndex, start int32 }

// findCompoundCandidates tests each pair of adjacent words against the filter, without data-dependent branches.
func (a *Analyzer) findCompoundCandidates() []compoundCandidate {
	words, cells, list := a.words, a.segmenter.cells[cellPadding:], a.model.compounds
	keys, filterIndexes, start := resize(&a.segmenter.keys, len(words)-1), resize(&a.segmenter.slots, len(words)-1), int32(0)
	for i := range keys {
		c := (*[maxCompoundLength]cell)(cells[start:])
		var prefixes [maxCompoundLength]key // by length modulo maxCompoundLength
		prefixes[2] = key(0).extend(c[0].folded).extend(c[1].folded)
		prefixes[3] = prefixes[2].extend(c[2].folded)
		prefixes[0] = prefixes[3].extend(c[3].folded)
		k := prefixes[uint32(words[i+1].end-start)%maxCompoundLength]
		keys[i], filterIndexes[i], start = k, getFilterIndex(k), words[i].end
	}
	prefetch.Gather(list.filter[:], filterIndexes)
	candidates, count, start := resize(&a.compoundCandidates, len(words)), uint32(0), 0
	for i, k := range keys {
		candidates[count] = compoundCandidate{int32(i), start}
		filterWord, mask := filterIndexes[i], getFilterMask(k)
		filterIndexes[count] = uint32(list.entries.slot(k))
		count += toBit(filterWord&mask == mask) & toBit(words[i+1].end-start <= maxCompoundLength)
		start = words[i].end
	}
	prefetch.Elements(list.entries, 1, filterIndexes[:count])
	return candidates[:count]
}

// matchCompound returns the number of leading words that spell the longest compound, or else 1. The first
// word begins at token start.
func (a *Analyzer) matchCompound(words []segmentedWord, start int) (wordCount int) {
	cells, k, token := a.segmenter.cells[cellPadding:], key(0), start
	wordCount = 1
	for i := range words {
		word := &words[i]
		if word.inDictionary || int(word.end)-start > maxCompoundLength || i > 0 && !cells[token].joinable {
			break
		}
		for ; token < int(word.end); token++ {
			k = k.extend(cells[token].folded)
		}
		if i == 0 {
			continue
		}
		if !a.model.compounds.mayContain(k) {
			break
		}
		found := a.model.compounds.entries.find(k)
		if neuralnet.Classes(found)&allTags != 0 {
			wordCount = i + 1
		}
		if found&prefixFlag == 0 {
			break
		}
	}
	return wordCount
}
