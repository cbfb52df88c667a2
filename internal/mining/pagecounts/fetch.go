package pagecounts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"termsift/internal/nlp/langregistry"
)

// maxPhraseBytes is the length of the longest phrase that is queried. Services reject very long ones.
const maxPhraseBytes = 200

// FetchCounts fetches the pairs' counts from the service that the resolved options name. It caches each count in
// directory, and never repeats a query that has a count. If the uncached queries exceed the budget, it sends none. A job calls
// it once, so its rate limit is global.
func FetchCounts(ctx context.Context, o Options, language, directory string, pairs []Pair) ([]Count, error) {
	c := newClient(o, language)
	cache, err := c.openCache(ctx, directory)
	if err != nil {
		return nil, err
	}
	queries := make([][3][]string, len(pairs))
	var requiredQueries []string
	if o.Words == 0 && len(pairs) > 0 {
		requiredQueries = append(requiredQueries, sizeQuery)
	}
	g := grammar{langregistry.Get(language)}
	for i, pair := range pairs {
		head, dependent := pair.getWords()
		for j, phrases := range [][]string{g.listPhrases(pair), g.listForms(head), g.listForms(dependent)} {
			queries[i][j] = phrases[:min(len(phrases), c.service.maxPhraseCount)]
			if c.service.sumsPhrases {
				queries[i][j] = slices.Compact(slices.Sorted(slices.Values(queries[i][j])))
			} else {
				queries[i][j] = []string{strings.Join(queries[i][j], "\n")}
			}
			if len(phrases[0]) <= maxPhraseBytes {
				requiredQueries = append(requiredQueries, queries[i][j]...)
			}
		}
	}
	err = c.fetchMissing(ctx, requiredQueries, cache)
	if isComplete := !slices.ContainsFunc(requiredQueries, cache.isMissing); isComplete != cache.IsComplete {
		cache.IsComplete, cache.isDirty = isComplete, true
	}
	if err := errors.Join(err, cache.save(ctx)); err != nil {
		return nil, fmt.Errorf("%s: %w", o.Sources[0], err)
	}

	if o.Words == 0 {
		o.Words = cache.sumCounts(sizeQuery)
	}
	counts := make([]Count, len(pairs))
	for i, pair := range pairs {
		counts[i] = newCount(pair, cache.sumCounts(queries[i][0]...), cache.sumCounts(queries[i][1]...), cache.sumCounts(queries[i][2]...), o.Words)
	}
	return counts, validateCounts(counts)
}

// HasPendingQueries reports whether FetchCounts would send queries even for the previous run's pairs: some got no
// count, or the cache was deleted.
func HasPendingQueries(ctx context.Context, o Options, language, directory string) bool {
	cache, err := newClient(o, language).openCache(ctx, directory)
	return err != nil || !cache.IsComplete
}

// sizeQuery has no phrases. Any other query is its phrases, one per line.
const sizeQuery = ""

func (c *client) fetchMissing(ctx context.Context, queries []string, cache *responseCache) (err error) {
	queries = cache.selectMissing(queries)
	if len(queries) == 0 {
		return nil
	} else if len(queries) > c.Budget {
		return fmt.Errorf("%d queries are needed and the budget is %d, so none was sent; raise --web-budget or lower --web-top", len(queries), c.Budget)
	}
	if c.key, err = c.ReadKey(ctx); err != nil {
		return err
	}
	if c.service.checksField { // a wrong field or index pattern would give 0 for every phrase
		if pages, err := c.fetchCount(ctx, nil); err != nil {
			return err
		} else if pages == 0 {
			return fmt.Errorf("no document of that index has the field %q; check the index's name and --web-field", c.getField())
		}
	}
	for _, query := range queries {
		if !cache.isMissing(query) { // another attempt has cached it
			continue
		}
		count, err := c.fetchCount(ctx, strings.FieldsFunc(query, func(r rune) bool { return r == '\n' }))
		switch {
		case errors.Is(err, errHourlyLimit):
			return nil
		case errors.Is(err, errPartial):
			continue
		case err != nil:
			return fmt.Errorf("%w; the %d counts fetched so far are cached", err, len(cache.Counts))
		case query == sizeQuery && count <= 0:
			return errors.New("the service did not return its collection's size: set --web-words")
		}
		if err := cache.add(ctx, query, count); err != nil {
			return err
		}
	}
	return nil
}
