package transforms

import (
	"context"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/ranking"
)

// LeadingPairs names the pairs that would lead one list without page counts. Its key is 0.
type LeadingPairs lists.Shortlist

// PageCountQueries names the file of the []pagecounts.Pair to count. Its key is 0.
type PageCountQueries struct{ Path string }

func init() {
	registerElement[LeadingPairs]()
	registerElement[PageCountQueries]()
	beam.RegisterDoFn(&selectLeadingPairsFn{})
	beam.RegisterDoFn(&selectQueriesFn{})
}

// SelectPageCountQueries ranks each collocation list without page counts, and chooses the pairs to count.
func SelectPageCountQueries(s beam.Scope, buckets Collection[ListBucket], evidence Collection[FeatureBlock]) Collection[PageCountQueries] {
	s = s.Scope("SelectPageCountQueries")
	leading := parDo(s, buckets.job, &selectLeadingPairsFn{}, beam.CoGroupByKey(s, buckets.PCollection, evidence.PCollection))
	return parDo(s, buckets.job, &selectQueriesFn{}, beam.GroupByKey(s, leading.PCollection))
}

type selectLeadingPairsFn struct{ taskFn[LeadingPairs] }

func (fn *selectLeadingPairsFn) ProcessElement(_ context.Context, _ int, nextBucket func(*ListBucket) bool, nextEvidence func(*FeatureBlock) bool, emit func(int, LeadingPairs)) error {
	shortlists := slices.DeleteFunc(slices.Clone(collect(nextBucket)[0].Shortlists), func(s lists.Shortlist) bool { return s.List.IsTerms() })
	evidence := toBlocks(collect(nextEvidence))
	if len(shortlists) == 0 {
		return nil
	}
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, LeadingPairs)) error {
		return shuffle.WriteFile(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
			return t.merge(evidence, func(rows *shuffle.MergeIterator) error {
				stream := lists.NewStream(rows)
				for _, shortlist := range shortlists {
					block, err := ranking.StoreLeadingPairs(t.ctx, t.plan.Stats, stream, shortlist, file)
					if err != nil {
						return err
					}
					emit(0, LeadingPairs{shortlist.List, block})
				}
				return nil
			})
		})
	})
}

type selectQueriesFn struct{ taskFn[PageCountQueries] }

func (fn *selectQueriesFn) ProcessElement(_ context.Context, _ int, next func(*LeadingPairs) bool, emit func(int, PageCountQueries)) error {
	var leading []lists.Shortlist
	for _, pairs := range collect(next) {
		leading = append(leading, lists.Shortlist(pairs))
	}
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, PageCountQueries)) error {
		pairs, err := ranking.SelectPageCountQueries(t.ctx, t.plan.Stats, leading)
		if err != nil {
			return err
		}
		path := t.newTempPath()
		if err := shuffle.Save(t.ctx, path, pairs); err != nil {
			return err
		}
		emit(0, PageCountQueries{path})
		return nil
	})
}
