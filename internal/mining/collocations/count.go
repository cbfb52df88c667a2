// Package collocations counts dependency triples and builds their contingency tables. No step holds a word's
// collocates in memory: rows are sorted so that a word's marginal directly precedes the pairs that need it.
package collocations

import (
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/counts"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
)

// The name of a marginal is (relation, side, word). The name of a pair is that of its head's marginal, followed by the
// dependent.
const (
	firstRelation = '0'
	headSide      = 'h'
	dependentSide = 'd'
)

// sides is in byte order.
var sides = [...]byte{dependentSide, headSide}

const slotCount = 2 * relations.Count // the combinations of a relation and a side, in row order

// Counter counts the triples of batches, reusing its memory from one to the next.
type Counter struct {
	table     counts.Table     // a key has the slot, the word's lemma ID, and the dependent's (0 in a marginal)
	marginals counts.Histogram // by lemma ID and slot
	words     []lemmaIndexes   // by triple
	name      []byte
}

// CountTriples writes one table to out, with the counts of b's pairs and the marginals of heads and dependents.
func (c *Counter) CountTriples(b *batch.Batch, out *shuffle.File) shuffle.Table {
	lemmas, lemmaIDs := counts.InternWords(c.collectLemmas(b))
	idBits := lemmas.CountIDBits()
	addOccurrence := func(slot, word, dependent uint64, payload counts.Payload) {
		c.table.Add(lemmas.Buckets[word], (slot<<idBits|word)<<idBits|dependent, payload)
	}
	c.marginals.Resize(lemmas.Len() * slotCount)
	for domain, pages := range c.table.GroupPagesByDomain(b) {
		for _, page := range pages {
			for i := page.Triples.Start; i < page.Triples.End; i++ {
				dependentSlot, head, dependent := 2*uint32(b.Triples[i].Relation), lemmaIDs[c.words[i].head], lemmaIDs[c.words[i].dependent]
				c.marginals.Increment(dependent*uint32(slotCount) + dependentSlot)
				c.marginals.Increment(head*uint32(slotCount) + dependentSlot + 1)
				addOccurrence(uint64(dependentSlot+1), uint64(head), uint64(dependent), counts.Payload{Number: 1, Domain: domain})
			}
		}
		c.marginals.Flush(func(index uint64, count uint32) {
			addOccurrence(index%uint64(slotCount), index/uint64(slotCount), 0, counts.Payload{Number: count, Domain: domain})
		})
	}
	c.name = slices.Grow(c.name[:0], 1024)
	idMask := uint64(1)<<idBits - 1
	prefetchWords := func(o *counts.Occurrence) { lemmas.Prefetch(o.Key & idMask) }
	c.table.Flush(prefetchWords, func(bucket byte, group []counts.Occurrence) {
		key := group[0].Key
		slot := byte(key >> (2 * idBits))
		name := lemmas.Append(append(c.name, bucket, firstRelation+slot/2, sides[slot%2]), key>>idBits&idMask)
		if dependent := key & idMask; dependent != 0 {
			name = lemmas.Append(append(name, nlp.KeySeparator...), dependent)
		}
		c.table.AddSums(out, name, group)
	})
	return out.EndTable()
}

// lemmaIndexes are the indexes of a triple's two words in the result of collectLemmas.
type lemmaIndexes struct{ head, dependent uint32 }

// collectLemmas returns the case-folded lemmas of the types that occur in a triple, followed by the phrasal verbs and
// prepositional phrases. It sets c.words.
func (c *Counter) collectLemmas(b *batch.Batch) []string {
	lemmas, isUsed := make([]string, len(b.Types)), make([]bool, len(b.Types))
	phraseIndexes := map[[2]uint32]uint32{} // by the types of their words
	internPhrase := func(first, second uint32) uint32 {
		index, ok := phraseIndexes[[2]uint32{first, second}]
		if !ok {
			index = uint32(len(lemmas))
			phraseIndexes[[2]uint32{first, second}], lemmas = index, append(lemmas, b.JoinLemmas(first, second))
		}
		return index
	}
	c.words = c.words[:0]
	for _, t := range b.Triples {
		isUsed[t.Head], isUsed[t.Dependent] = true, true
		if t.Particle != 0 {
			t.Head = internPhrase(t.Head, t.Particle)
		}
		if t.Preposition != 0 {
			t.Dependent = internPhrase(t.Preposition, t.Dependent)
		}
		c.words = append(c.words, lemmaIndexes{t.Head, t.Dependent})
	}
	for i, word := range b.Types {
		if isUsed[i] {
			lemmas[i] = nlp.Fold(word.Lemma)
		}
	}
	return lemmas
}
