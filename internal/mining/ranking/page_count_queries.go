package ranking

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/nlp"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
)

// StoreLeadingPairs writes to out the top Parameters.WebTop pairs of a collocation list, ranked without page counts.
// rows must contain the list's evidence.
func StoreLeadingPairs(ctx context.Context, stats *corpusstats.Stats, rows *lists.Stream, s lists.Shortlist, out *shuffle.File) (shuffle.Block, error) {
	entries, err := s.ReadEntries(ctx)
	if err != nil {
		return shuffle.Block{}, err
	}
	pairs, err := rankShortlistedPairs(stats, rows, s.List, entries, nil)
	if err != nil {
		return shuffle.Block{}, err
	}
	var data shuffle.Fields
	for _, pair := range pairs[:min(len(pairs), stats.Parameters.WebTop)] {
		data = lists.Entry{Key: pair.Key}.AppendEncoding(data)
	}
	return out.WriteBlob(data), nil
}

// SelectPageCountQueries selects the pairs to count from the output of StoreLeadingPairs, and sorts them. Each
// relation takes the whole corpus's pairs and then, up to WebTop, those with the best rank in any domain's list.
func SelectPageCountQueries(ctx context.Context, stats *corpusstats.Stats, leadingPairs []lists.Shortlist) ([]pagecounts.Pair, error) {
	var selected []pagecounts.Pair
	slices.SortFunc(leadingPairs, func(a, b lists.Shortlist) int { return cmp.Compare(b.List, a.List) }) // the corpus's first
	for relation := range relations.Count {
		if !hasPhrases(stats, relation) {
			continue
		}
		ranks := map[pagecounts.Pair]int{}
		for _, s := range leadingPairs {
			if s.List.RelationIndex() != relation {
				continue
			}
			entries, err := s.ReadEntries(ctx)
			if err != nil {
				return nil, err
			}
			for rank, entry := range entries {
				if s.List.Domain() != stats.CorpusIndex {
					rank += stats.Parameters.WebTop
				}
				pair := newPageCountPair(s.List, entry.Key)
				if other, ok := ranks[pair]; !ok || rank < other {
					ranks[pair] = rank
				}
			}
			if s.List.Domain() == stats.CorpusIndex && len(entries) == stats.Parameters.WebTop {
				break
			}
		}
		pairs := slices.SortedFunc(maps.Keys(ranks), func(a, b pagecounts.Pair) int { return cmp.Or(ranks[a]-ranks[b], compareByWords(a, b)) })
		pairs = pairs[:min(len(pairs), stats.Parameters.WebTop)]
		slices.SortFunc(pairs, compareByWords) // so that a change of order alone does not invalidate a crawl's cached counts
		selected = append(selected, pairs...)
	}
	return selected, nil
}

// hasPhrases reports whether the run's language defines the phrases of a relation.
func hasPhrases(stats *corpusstats.Stats, relation int) bool {
	return len(langregistry.Get(stats.Parameters.Language).PhraseOrders[relations.Names[relation]]) > 0
}

func compareByWords(a, b pagecounts.Pair) int {
	return cmp.Or(strings.Compare(a.Head, b.Head), strings.Compare(a.Dependent, b.Dependent))
}

func newPageCountPair(l lists.ID, key string) pagecounts.Pair {
	head, dependent, _ := strings.Cut(key, nlp.KeySeparator)
	return pagecounts.Pair{Relation: l.Relation().Name, Head: head, Dependent: dependent}
}
