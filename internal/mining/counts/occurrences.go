package counts

import (
	"cmp"
	"iter"
	"slices"

	"termsift/internal/engine/radix"
	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp/batch"
)

// Occurrence is one or more occurrences of an item in a batch. Its key packs the IDs of the item's words.
type Occurrence = radix.Record[Payload]

// Payload is the value of an Occurrence.
type Payload struct {
	Number uint32 // a count, or a token's index
	Flags  uint16
	Domain uint16 // an index in Table.Domains
}

// Table turns the occurrences in a batch into rows of counts. It needs no hash table of items: it sorts each bucket's
// occurrences, which fit in the CPU cache, and equal keys become one row. It reuses its memory across batches.
type Table struct {
	radix.Sorter[Payload]
	Domains []string // sorted
	buckets [shuffle.BucketCount][]Occurrence
}

// GroupPagesByDomain sets t.Domains, and yields each domain's index and pages. Occurrences must be added in this order.
func (t *Table) GroupPagesByDomain(b *batch.Batch) iter.Seq2[uint16, []batch.Page] {
	pages := slices.Clone(b.Pages)
	slices.SortStableFunc(pages, func(a, b batch.Page) int { return cmp.Compare(a.Domain, b.Domain) })
	return func(yield func(uint16, []batch.Page) bool) {
		t.Domains = t.Domains[:0]
		for start, end := 0, 0; start < len(pages); start = end {
			for end < len(pages) && pages[end].Domain == pages[start].Domain {
				end++
			}
			if t.Domains = append(t.Domains, pages[start].Domain); !yield(uint16(len(t.Domains)-1), pages[start:end]) {
				return
			}
		}
	}
}

// Add adds an occurrence to a bucket.
func (t *Table) Add(bucket byte, key uint64, payload Payload) {
	t.buckets[bucket] = append(t.buckets[bucket], Occurrence{Key: key, Value: payload})
}

// Flush visits each group of occurrences with an equal key, in row order, and empties t. A group is sorted by domain.
// prefetchWords is called for each occurrence shortly before its group is visited.
func (t *Table) Flush(prefetchWords func(*Occurrence), visit func(bucket byte, group []Occurrence)) {
	const prefetchDistance = 16
	for bucket, occurrences := range t.buckets {
		t.buckets[bucket] = occurrences[:0]
		t.Sort(occurrences)
		for start, prefetchEnd := 0, 0; start < len(occurrences); {
			end := start + radix.CountRun(occurrences[start:])
			for ; prefetchEnd < min(end+prefetchDistance, len(occurrences)); prefetchEnd++ {
				prefetchWords(&occurrences[prefetchEnd])
			}
			visit(byte(bucket), occurrences[start:end])
			start = end
		}
	}
}

// IsExtra is the Payload.Flags of a count that belongs to Amount.Extra.
const IsExtra = 1

// AddSums adds a row for each domain of a group whose payloads' numbers are counts. See AddRow for name.
func (t *Table) AddSums(out *shuffle.File, name []byte, group []Occurrence) {
	var sums [2]int64 // by flags
	for i, o := range group {
		if sums[o.Value.Flags] += int64(o.Value.Number); i+1 == len(group) || group[i+1].Value.Domain != o.Value.Domain {
			AddRow(out, name, t.Domains[o.Value.Domain], Amount{sums[0], sums[IsExtra]})
			sums = [2]int64{}
		}
	}
}

// Histogram counts small integers, so that frequent items need one Occurrence a domain.
type Histogram struct {
	counts []uint32
	used   []uint32 // the indexes of the nonzero counts
}

// Resize makes an empty histogram accept the values below length.
func (h *Histogram) Resize(length int) { h.counts = slices.Grow(h.counts[:0], length)[:length] }

// Increment counts value once.
func (h *Histogram) Increment(value uint32) {
	if h.counts[value]++; h.counts[value] == 1 {
		h.used = append(h.used, value)
	}
}

// Flush visits each value that was counted, and empties h.
func (h *Histogram) Flush(visit func(value uint64, count uint32)) {
	for _, value := range h.used {
		visit(uint64(value), h.counts[value])
		h.counts[value] = 0
	}
	h.used = h.used[:0]
}
