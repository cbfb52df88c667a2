// Package terms computes the C-value, ambiguity and MCC-value of candidates. The steps are, in order, CountNGrams,
// CombineByDomain, ComputeCValues, ComputeRanks and JoinRanks.
package terms

import (
	"slices"

	"termsift/internal/engine/prefetch"
	"termsift/internal/engine/radix"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/counts"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// Counter counts the candidates of batches, reusing its memory from one to the next.
//
// It sorts the occurrences by their first two words, then sorts each group by the next word, and so on. The size of a
// group is a candidate's count, and the groups are produced in row order.
type Counter struct {
	// The payload of an occurrence of several words has its first token, and candidate.Lengths without the bit for 0.
	candidates counts.Table
	words      counts.Histogram // by key ID, and then by counts.IsExtra
	keys       *counts.Words
	keyIDs     []uint32 // by token
	name       []byte
}

// CountNGrams writes one table, with the counts of the batch's candidates and of the words that can be in one.
// Pages without a domain have neither.
func (c *Counter) CountNGrams(b *batch.Batch, pattern candidate.Pattern, out *shuffle.File) shuffle.Table {
	finder := pattern.NewFinder(b)
	var keyIDsByType []uint32
	c.keys, keyIDsByType = counts.InternWords(finder.Keys)
	c.keyIDs = slices.Grow(c.keyIDs[:0], len(b.Tokens))[:len(b.Tokens)]
	for i, token := range b.Tokens {
		c.keyIDs[i] = keyIDsByType[token.Type()]
	}
	c.words.Resize(2 * c.keys.Len())
	for domain, pages := range c.candidates.GroupPagesByDomain(b) {
		if pages[0].Domain != "" {
			c.collectOccurrences(finder, domain, pages)
		}
	}
	idBits := c.keys.CountIDBits()
	prefetchWords := func(o *counts.Occurrence) {
		c.keys.Prefetch(o.Key >> idBits)
		c.keys.Prefetch(o.Key & (1<<idBits - 1))
		if o.Value.Flags > 1<<1 { // a candidate has a third word
			prefetch.Line(&c.keyIDs[o.Value.Number+2])
		}
	}
	c.candidates.Flush(prefetchWords, func(bucket byte, group []counts.Occurrence) {
		name := c.startName(bucket, group[0].Key>>idBits)
		if second := group[0].Key & (1<<idBits - 1); second == 0 {
			c.candidates.AddSums(out, name, group)
		} else {
			c.countGroup(c.extendName(name, second), 2, group, out)
		}
	})
	return out.EndTable()
}

func (c *Counter) startName(bucket byte, keyID uint64) []byte {
	const capacity = 1024 // for a typical longest name, and what counts.AddRow appends to it
	c.name = c.keys.Append(append(slices.Grow(c.name[:0], capacity), bucket), keyID)
	return c.name
}

func (c *Counter) extendName(name []byte, keyID uint64) []byte {
	return c.keys.Append(append(name, nlp.KeySeparator...), keyID)
}

// collectOccurrences assigns each occurrence to the bucket of its first two words. All candidates that start at a
// token then share a bucket, and those that start with a frequent word are spread over the buckets.
func (c *Counter) collectOccurrences(finder *candidate.Finder, domain uint16, pages []batch.Page) {
	buckets, idBits := c.keys.Buckets, c.keys.CountIDBits()
	for _, page := range pages {
		for start := page.Tokens.Start; start < page.Tokens.End; start++ {
			first := c.keyIDs[start]
			if first == 0 {
				continue
			}
			lengths := finder.FindLengths(start)
			c.words.Increment(2*first + uint32(^lengths>>1)&counts.IsExtra)
			if lengths.HasLongerThan(1) {
				second := c.keyIDs[start+1]
				payload := counts.Payload{Number: start, Flags: uint16(lengths>>1) &^ 1, Domain: domain}
				c.candidates.Add(3*buckets[first]+buckets[second], uint64(first)<<idBits|uint64(second), payload)
			}
		}
	}
	c.words.Flush(func(index uint64, count uint32) {
		c.candidates.Add(buckets[index/2], index/2<<idBits, counts.Payload{Number: count, Flags: uint16(index % 2), Domain: domain})
	})
}

// countGroup counts name, which has wordCount words and starts at all the occurrences, and then its extensions.
func (c *Counter) countGroup(name []byte, wordCount int, occurrences []counts.Occurrence, out *shuffle.File) {
	var count int64
	longer := occurrences[:0]
	for i, o := range occurrences {
		lengths := candidate.Lengths(o.Value.Flags) << 1
		if lengths.Has(wordCount) {
			count++
		}
		if count > 0 && (i+1 == len(occurrences) || occurrences[i+1].Value.Domain != o.Value.Domain) {
			counts.AddRow(out, name, c.candidates.Domains[o.Value.Domain], counts.Amount{N: count})
			count = 0
		}
		if lengths.HasLongerThan(wordCount) {
			o.Key = uint64(c.keyIDs[o.Value.Number+uint32(wordCount)])
			longer = append(longer, o)
		}
	}
	if len(longer) > 1 {
		c.candidates.Sort(longer)
	}
	for len(longer) > 0 {
		n := radix.CountRun(longer)
		c.countGroup(c.extendName(name, longer[0].Key), wordCount+1, longer[:n], out)
		longer = longer[n:]
	}
}
