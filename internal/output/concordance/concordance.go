// Package concordance finds every occurrence of a word, a term or a pair in the analyzed text that a run has cached.
package concordance

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"termsift/internal/engine/panics"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/output/results"
)

// The kinds of Reading other than a pair, whose kind is the name of its relation.
const (
	KindWord   = "word"
	KindTerm   = "term"
	KindPhrase = "phrase" // adjacent words, whatever their tags
)

// Options are the parameters of a search.
type Options struct {
	Query  string
	Domain string // empty for the whole corpus
	Kind   string // restricts the result to one kind of Reading; empty chooses the likeliest
	Limit  int    // of lines; 0 is all
}

// Reading is one interpretation of a query, with its number of occurrences.
// The Total of a term or a pair equals the freq column of its row.
type Reading struct {
	Kind  string `json:"kind"`
	Key   string `json:"key"` // a word's lemma, a term's key, or "head dependent"
	Total int64  `json:"total"`
}

// Result is the chosen Reading and its clearest lines. Total is 0 if nothing matches.
type Result struct {
	Query string `json:"query"`
	Reading
	Lines  []Line    `json:"lines"`
	Others []Reading `json:"other_readings"` // the best of each other kind
}

// Search scans the run's cached text on every core. It returns ErrNoText if the cache is gone.
func Search(ctx context.Context, run *results.Run, options Options) (Result, error) {
	target, err := parseQuery(run.Settings.Language, options.Query)
	if err != nil {
		return Result{}, err
	}
	blocks, err := listTextBlocks(ctx, run, options.Domain)
	if err != nil {
		return Result{}, err
	}
	matchers := make([]*matcher, min(runtime.GOMAXPROCS(0), len(blocks)))
	var nextBlock atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for i := range matchers {
		m := newMatcher(target, corpusstats.NewPattern(mining.Parameters(run.Settings)), options)
		matchers[i] = m
		group.Go(panics.Guard(func() (err error) {
			var decoded batch.Batch
			var encoded []byte
			for index := nextBlock.Add(1) - 1; index < int64(len(blocks)) && ctx.Err() == nil; index = nextBlock.Add(1) - 1 {
				if encoded, err = blocks[index].AppendBlob(ctx, encoded[:0]); err != nil {
					return explainCacheMiss(err)
				}
				decoded.Decode(encoded)
				m.scanBatch(&decoded)
			}
			return ctx.Err()
		}))
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return chooseReading(mergeOccurrences(matchers), target, options), nil
}

func mergeOccurrences(matchers []*matcher) (merged []*occurrences) {
	byID := map[readingID]*occurrences{}
	for _, m := range matchers {
		for id, found := range m.found {
			if sum := byID[id]; sum != nil {
				sum.merge(found)
			} else {
				byID[id], merged = found, append(merged, found)
			}
		}
	}
	return merged
}

// chooseReading prefers a pair that cannot be a noun phrase, then a word or a term, then any other pair,
// and a plain phrase last. Of equal priority, a reading whose key is the query wins, and then the one that is most
// often spelled like the query.
func chooseReading(all []*occurrences, query *target, options Options) Result {
	rankKey := func(found *occurrences) int {
		if found.Kind != KindWord && nlp.NormalizeSpelling(found.Key) == query.typed {
			return 0
		}
		return 1
	}
	slices.SortFunc(all, func(a, b *occurrences) int {
		return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(rankKey(a), rankKey(b)),
			cmp.Compare(b.exactCount, a.exactCount), cmp.Compare(b.Total, a.Total), strings.Compare(a.Kind, b.Kind), strings.Compare(a.Key, b.Key))
	})
	// A rare parser error must not hide the usual reading.
	var maxTotal int64
	for _, found := range all {
		maxTotal = max(maxTotal, found.Total)
	}
	chosen := slices.IndexFunc(all, func(found *occurrences) bool {
		return found.Kind == options.Kind || options.Kind == "" && found.Total*minReadingRatio >= maxTotal
	})
	result := Result{Query: options.Query, Lines: []Line{}, Others: []Reading{}}
	if chosen >= 0 {
		result.Reading, result.Lines = all[chosen].Reading, all[chosen].sortLines()
	}
	for _, found := range all {
		if found.Kind != result.Kind && !slices.ContainsFunc(result.Others, func(r Reading) bool { return r.Kind == found.Kind }) {
			result.Others = append(result.Others, found.Reading)
		}
	}
	return result
}

// minReadingRatio: a reading is chosen only if no other is more than this many times as frequent.
const minReadingRatio = 3
