package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/terms"
	"termsift/internal/output/results"
)

// EntryBlock names scored terms or pairs, sorted by list and by descending score. Its key is the lists' bucket.
type EntryBlock shuffle.Block

func init() {
	registerElement[EntryBlock]()
	beam.RegisterDoFn(&joinRanksFn{})
}

// JoinRanks joins each term's positions in all domains, which gives its ambiguity and its MCC-values.
func JoinRanks(s beam.Scope, cvalues Collection[CValueBlock], ranks Collection[RankTable]) Collection[EntryBlock] {
	s = s.Scope("JoinRanks")
	return parDo(s, cvalues.job, &joinRanksFn{}, beam.CoGroupByKey(s, cvalues.PCollection, ranks.PCollection))
}

type joinRanksFn struct{ taskFn[EntryBlock] }

func (fn *joinRanksFn) ProcessElement(_ context.Context, _ int, nextCValues func(*CValueBlock) bool, nextTable func(*RankTable) bool, emit func(int, EntryBlock)) error {
	blocks, tables := toBlocks(collect(nextCValues)), collect(nextTable)
	return fn.runTask(scoringTerms, emit, func(t *task, emit func(int, EntryBlock)) error {
		ranks := make([]terms.DomainRanks, terms.CountLists(t.plan.Stats))
		_, err := results.MapConcurrently(tables, func(table RankTable) (struct{}, error) {
			return struct{}{}, shuffle.Load(t.ctx, table.Path, &ranks[table.List])
		})
		if err != nil {
			return err
		}
		return shuffleRows(t, blocks, shuffle.BucketCount, emit, func(rows *shuffle.MergeIterator, out *shuffle.Sorter) error {
			return terms.JoinRanks(rows, ranks, t.plan.Stats, out)
		})
	})
}
