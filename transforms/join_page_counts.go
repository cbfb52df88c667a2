package transforms

import (
	"context"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/nlp/relations"
)

// PageCounts names the file of one relation's []pagecounts.Count. Its key is a bucket with a list of that relation.
type PageCounts struct {
	Relation int
	Path     string
}

// PageCountOutcome is what the source of page counts gave, for the launcher to report.
type PageCountOutcome struct {
	Pairs, Unknown int // those that were counted, and those of them that lack a count
	Crawl          corpus.ReadStats
	Shards, Reused int
}

const pageCountOutcomeFile = "web"

func init() {
	registerElement[PageCounts]()
	beam.RegisterFunction(joinPageCountsFn)
}

// JoinPageCounts adds the page counts to the buckets of the lists that need them.
func JoinPageCounts(s beam.Scope, buckets Collection[ListBucket], counts Collection[PageCounts]) Collection[ListBucket] {
	s = s.Scope("JoinPageCounts")
	buckets.PCollection = beam.ParDo(s, joinPageCountsFn, beam.CoGroupByKey(s, buckets.PCollection, counts.PCollection))
	return buckets
}

func joinPageCountsFn(key int, nextBucket func(*ListBucket) bool, nextCounts func(*PageCounts) bool) (int, ListBucket) {
	bucket := collect(nextBucket)[0]
	bucket.PageCounts = map[int]string{}
	for _, counts := range collect(nextCounts) {
		bucket.PageCounts[counts.Relation] = counts.Path
	}
	return key, bucket
}

// storePageCounts writes one file for each relation, since a bucket's lists are nearly always of one relation.
func (t *task) storePageCounts(counts []pagecounts.Count, outcome PageCountOutcome, emit func(int, PageCounts)) error {
	for _, count := range counts {
		if outcome.Pairs++; !count.IsComplete() {
			outcome.Unknown++
		}
	}
	for relation, name := range relations.Names {
		if !t.plan.Stats.HasRelation(relation) {
			continue
		}
		path := t.newTempPath()
		if err := shuffle.Save(t.ctx, path, slices.DeleteFunc(slices.Clone(counts), func(c pagecounts.Count) bool { return c.Relation != name })); err != nil {
			return err
		}
		for domain := range t.plan.Stats.Domains {
			emit(int(lists.PairListID(domain, uint8(relation)).Bucket()), PageCounts{relation, path})
		}
	}
	return shuffle.Save(t.ctx, t.job.Workspace.LanguagePath(pageCountOutcomeFile), outcome)
}

func (b ListBucket) loadPageCounts(ctx context.Context) (pagecounts.Counts, error) {
	byPair := pagecounts.Counts{}
	for _, path := range b.PageCounts {
		var counts []pagecounts.Count
		if err := shuffle.Load(ctx, path, &counts); err != nil {
			return nil, err
		}
		for _, count := range counts {
			byPair[count.Pair] = count
		}
	}
	return byPair, nil
}
