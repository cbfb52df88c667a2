// Package evidence scans analyzed text for the shortlisted terms and pairs. For each it collects the page count, the
// surface forms, an example of the most frequent form, and a sample of contexts.
//
// Merging is associative and commutative: the merged evidence of any partition of a corpus equals that of the whole
// corpus. To that end the sample is the contexts with the lowest hashes, and hashes break ties among examples.
package evidence

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"termsift/internal/nlp"
)

// SampleSize is the maximum number of contexts kept for one term or pair.
const SampleSize = 64

// Evidence summarizes the occurrences of one term or pair.
type Evidence struct {
	Sample         []Context // sorted by Hash; see fillPairContext for those of a pair
	forms          []Form
	pageCount      int64     // excludes the pages that are split into chunks
	chunkedPageIDs []uint64  // sorted
	notes          *notes    // nil for most terms
	remainingCount int64     // the occurrences in the text of other scans
	spareSample    []Context // Merge's buffer
}

// Form is one surface form of a term or pair.
type Form struct {
	hash    uint64 // discontinuousHash for a pair whose words are not adjacent
	Count   int64
	Text    string
	Example Example // may be missing, except in the most frequent form
}

// discontinuousHash identifies the one form that represents all wordings with other content words inside, whose number
// is unbounded. Its Count stays 0, and its Text is taken from its example.
const discontinuousHash = 2

// Example is a sentence, or a part of a very long one, and its source.
type Example struct {
	rank   uint64 // lower is better
	Text   string
	Source string
}

// Context is an occurrence in one distinct sentence; duplicates of the sentence share it.
type Context struct {
	Hash        uint32 // of the sentence, and of the span's offset and length
	Copies      uint16 // saturates at math.MaxUint16
	Left, Right uint16 // hashes of the neighboring words' keys; 0 at the sentence's edge
	Site        uint16 // a hash; 0 without a URL
	// The tags of the neighbors, and of the term's own first and last word.
	LeftTag, RightTag, FirstTag, LastTag nlp.Tag
	Flags                                Flags
}

// Flags are Boolean properties of a context.
type Flags uint16

// The flags.
const (
	ExtendsRight    Flags = 1 << iota // the next word makes a longer candidate with it
	HasPreposition                    // among its own words
	InProse                           // the sentence has a verb elsewhere, and ends in terminal punctuation
	AtPageEdge                        // within a few words of the page's start or end
	IsPerson                          // the page uses its last word as a surname
	JoinedLeft                        // Left is the word before "of", "and" or the like, across which a name continues
	JoinedRight                       // Right is the word after one
	HasVerb                           // among its own words
	HasProperNoun                     // among its own words
	HasNumeral                        // among its own words
	HasFunctionWord                   // other than a preposition, among its own words
	FlagCount       int   = iota      // number of flags
)

// mergeContexts combines two contexts with equal hashes. It is commutative.
func mergeContexts(a, b Context) Context {
	return Context{
		a.Hash, uint16(min(int(a.Copies)+int(b.Copies), math.MaxUint16)),
		min(a.Left, b.Left), min(a.Right, b.Right), min(a.Site, b.Site),
		min(a.LeftTag, b.LeftTag), min(a.RightTag, b.RightTag), min(a.FirstTag, b.FirstTag), min(a.LastTag, b.LastTag),
		a.Flags | b.Flags,
	}
}

// appendToSample adds a context to a sample that has no greater hash, unless the sample is full.
func appendToSample(sample []Context, c *Context) []Context {
	if last := len(sample) - 1; last >= 0 && sample[last].Hash == c.Hash {
		sample[last] = mergeContexts(sample[last], *c)
	} else if len(sample) < SampleSize {
		sample = append(sample, *c)
	}
	return sample
}

// getOrAddForm returns the form with the given hash, adding it if it is new. Frequent forms move toward the front.
func (e *Evidence) getOrAddForm(hash uint64) *Form {
	for i := range e.forms {
		if e.forms[i].hash != hash {
			continue
		}
		if i > 0 && e.forms[i].Count > e.forms[i-1].Count {
			e.forms[i], e.forms[i-1] = e.forms[i-1], e.forms[i]
			i--
		}
		return &e.forms[i]
	}
	e.forms = append(e.forms, Form{hash: hash, Example: Example{rank: math.MaxUint64}})
	return &e.forms[len(e.forms)-1]
}

// insertPageID adds id to a sorted set.
func insertPageID(ids []uint64, id uint64) []uint64 {
	if i, found := slices.BinarySearch(ids, id); !found {
		return slices.Insert(ids, i, id)
	}
	return ids
}

// CountPages returns the number of pages that contain the term or pair.
func (e *Evidence) CountPages() int64 { return e.pageCount + int64(len(e.chunkedPageIDs)) }

// SortForms returns the forms, the most frequent first.
func (e *Evidence) SortForms() []Form {
	slices.SortFunc(e.forms, CompareForms)
	return e.forms
}

// CompareForms orders forms by descending count. Ties go to the later text in byte order, which prefers lower case.
func CompareForms(a, b Form) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(b.Text, a.Text), cmp.Compare(a.hash, b.hash))
}

// CountDistinct returns how many of the freq occurrences remain when duplicate sentences count once. Above SampleSize
// it is an estimate, which equals freq if there are no duplicates.
func (e *Evidence) CountDistinct(freq int64) float64 {
	if len(e.Sample) < SampleSize {
		return float64(len(e.Sample))
	}
	copies := 0
	for _, c := range e.Sample {
		copies += int(c.Copies)
	}
	// The estimate from Copies misses, or overweights, a single heavily duplicated sentence. The k-minimum-values
	// estimate does not, but has a relative error of 1/8, so it only sets the bounds.
	byDensity := (SampleSize - 1) * (1 << 32) / (1 + float64(e.Sample[SampleSize-1].Hash))
	byCopies := float64(freq) * SampleSize / float64(copies)
	return min(max(byCopies, 0.7*byDensity, SampleSize), max(1.5*byDensity, SampleSize), float64(freq))
}
