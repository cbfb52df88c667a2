package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/collocations"
)

// MarginalBlock names rows of pairs with their heads' totals, under their dependents. Its key is their partition.
type MarginalBlock shuffle.Block

func init() {
	registerElement[MarginalBlock]()
	beam.RegisterDoFn(&computeMarginalsFn{})
	beam.RegisterDoFn(&scorePairsFn{})
}

// ComputeMarginals sums the counts of pairs and of their words, and applies each domain's threshold.
func ComputeMarginals(s beam.Scope, triples Collection[TripleCounts]) Collection[MarginalBlock] {
	s = s.Scope("ComputeMarginals")
	return parDo(s, triples.job, &computeMarginalsFn{}, beam.GroupByKey(s, triples.PCollection))
}

type computeMarginalsFn struct{ taskFn[MarginalBlock] }

func (fn *computeMarginalsFn) ProcessElement(_ context.Context, _ int, next func(*TripleCounts) bool, emit func(int, MarginalBlock)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(countingPairs, emit, func(t *task, emit func(int, MarginalBlock)) error {
		return shuffleRows(t, blocks, t.plan.Partitions, emit, func(rows *shuffle.MergeIterator, out *shuffle.Sorter) error {
			return collocations.JoinHeadMarginals(rows, t.plan.Stats, out)
		})
	})
}

// ScorePairs completes each pair's contingency table, and computes its association measure.
func ScorePairs(s beam.Scope, marginals Collection[MarginalBlock]) Collection[EntryBlock] {
	s = s.Scope("ScorePairs")
	return parDo(s, marginals.job, &scorePairsFn{}, beam.GroupByKey(s, marginals.PCollection))
}

type scorePairsFn struct{ taskFn[EntryBlock] }

func (fn *scorePairsFn) ProcessElement(_ context.Context, _ int, next func(*MarginalBlock) bool, emit func(int, EntryBlock)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(scoringPairs, emit, func(t *task, emit func(int, EntryBlock)) error {
		return shuffleRows(t, blocks, shuffle.BucketCount, emit, func(rows *shuffle.MergeIterator, out *shuffle.Sorter) error {
			return collocations.JoinDependentMarginals(rows, t.plan.Stats, out)
		})
	})
}
