package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/terms"
)

// CValueBlock names rows of terms with their C-values in all domains. Its key is their partition.
type CValueBlock shuffle.Block

// Histogram counts the terms that have each C-value. Its key is the index of their list: see terms.CountLists.
type Histogram terms.Histogram

func init() {
	registerElement[CValueBlock]()
	registerElement[Histogram]()
	beam.RegisterDoFn(&computeCValueFn{})
}

// ComputeCValue sums each term's containers, which gives its C-value in each domain.
func ComputeCValue(s beam.Scope, nesting Collection[NestingBlock]) (Collection[CValueBlock], Collection[Histogram]) {
	s = s.Scope("ComputeCValue")
	return parDo2(s, nesting.job, &computeCValueFn{}, beam.GroupByKey(s, nesting.PCollection))
}

type computeCValueFn struct {
	taskFn2[CValueBlock, Histogram]
}

func (fn *computeCValueFn) ProcessElement(_ context.Context, partition int, next func(*NestingBlock) bool, emitCValues func(int, CValueBlock), emitHistogram func(int, Histogram)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(scoringTerms, emitCValues, emitHistogram, func(t *task, emitCValues func(int, CValueBlock), emitHistogram func(int, Histogram)) error {
		table, err := shuffle.WriteTable(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
			return t.merge(blocks, func(rows *shuffle.MergeIterator) error {
				return terms.ComputeCValues(rows, t.plan.Stats, file, func(list int, h terms.Histogram) { emitHistogram(list, Histogram(h)) })
			})
		})
		if err == nil {
			emitCValues(partition, CValueBlock(table.All()))
		}
		return err
	})
}
