package terms

import (
	"bytes"
	"encoding/binary"
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/counts"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
)

// The kinds of row that CombineByDomain writes for a (term, domain) key.
const (
	termRow      = iota // the term's frequency in that domain, and in all domains
	containerRow        // the frequency of one of its containers
)

// CombineByDomain sums a partition's counts by domain, and applies the thresholds. For each remaining candidate it
// writes rows for ComputeCValues to nesting: one under its own key, and one under each key nested in it. It adds each
// remaining word to its domain's term and keyword lists in words: a rarer one cannot occur in any of their terms.
func CombineByDomain(rows *shuffle.MergeIterator, stats *corpusstats.Stats, nesting, words *shuffle.Sorter) error {
	var (
		key, value shuffle.Fields
		nestedKeys [][]byte
	)
	addRow := func(term []byte, domain int) {
		key = binary.BigEndian.AppendUint16(append(prefixWithBucket(key, term), 0), uint16(domain))
		nesting.Add(key, value)
	}
	return counts.ForEachSum(rows, stats, stats.FindMinThreshold(func(d corpusstats.Domain) int64 { return d.MinFreq }), func(sum *counts.Sum) {
		wordCount := countKeyWords(sum.Name)
		for _, count := range sum.ByDomain {
			threshold := stats.Domains[count.Domain].MinFreq
			if freq := count.N + count.Extra; wordCount == 1 && freq >= threshold {
				frequency := mining.Frequency{Freq: freq, OutsideFreq: sum.Total.N + sum.Total.Extra - freq}
				if lists.AddWord(words, lists.TermListID(count.Domain), sum.Name, frequency); stats.Parameters.HasKeywordLists() {
					lists.AddWord(words, lists.KeywordListID(count.Domain), sum.Name, frequency)
				}
			}
			if count.N < threshold {
				continue
			}
			if wordCount <= stats.Parameters.MaxWords {
				value = value[:0].AddInt(termRow).AddInt(count.N).AddInt(sum.Total.N)
				addRow(sum.Name, count.Domain)
			}
			value = value[:0].AddInt(containerRow).AddInt(count.N)
			nestedKeys = appendNestedKeys(nestedKeys[:0], sum.Name, stats.Parameters.MinWords)
			for _, nestedKey := range nestedKeys {
				addRow(nestedKey, count.Domain)
			}
		}
	})
}

// prefixWithBucket returns key prefixed with its bucket. It overwrites buffer.
func prefixWithBucket(buffer, key []byte) []byte {
	name := append(append(buffer[:0], 0), key...)
	name[0] = shuffle.HashBucket(name[1:])
	return name
}

func countKeyWords(key []byte) int { return 1 + bytes.Count(key, []byte(nlp.KeySeparator)) }

// appendNestedKeys appends each distinct proper subsequence of key that has one word, or at least minWords
// consecutive words.
func appendNestedKeys(nestedKeys [][]byte, key []byte, minWords int) [][]byte {
	starts := append(make([]int, 0, candidate.MaxTermWords+2), 0)
	for i, b := range key {
		if b == nlp.KeySeparator[0] {
			starts = append(starts, i+1)
		}
	}
	starts = append(starts, len(key)+1)
	for i, start := range starts {
		for j, next := range starts[i+1:] {
			if wordCount := j + 1; wordCount > 1 && wordCount < minWords {
				continue
			}
			nestedKey := key[start : next-1]
			if len(nestedKey) < len(key) && !slices.ContainsFunc(nestedKeys, func(r []byte) bool { return bytes.Equal(r, nestedKey) }) {
				nestedKeys = append(nestedKeys, nestedKey)
			}
		}
	}
	return nestedKeys
}
