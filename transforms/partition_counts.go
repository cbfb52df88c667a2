package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/counts"
)

// NGramCounts names partial counts of candidates, and of their words. Its key is their partition.
type NGramCounts shuffle.Block

// TripleCounts names partial counts of pairs, and of the words on each side. Its key is their partition.
type TripleCounts shuffle.Block

func init() {
	registerElement[NGramCounts]()
	registerElement[TripleCounts]()
	beam.RegisterDoFn(&partitionCountsFn{})
}

// PartitionCounts sends the batches' counts to their partitions. On a cluster it first sums each of at most
// 256 groups of batches, so that the number of range reads does not grow with batches times partitions.
func PartitionCounts(s beam.Scope, batches Collection[BatchCounts]) (Collection[NGramCounts], Collection[TripleCounts]) {
	s = s.Scope("PartitionCounts")
	return parDo2(s, batches.job, &partitionCountsFn{}, beam.GroupByKey(s, batches.PCollection))
}

type partitionCountsFn struct {
	taskFn2[NGramCounts, TripleCounts]
}

func (fn *partitionCountsFn) ProcessElement(_ context.Context, _ int, next func(*BatchCounts) bool, emitNGrams func(int, NGramCounts), emitTriples func(int, TripleCounts)) error {
	batches := collect(next)
	return fn.runTask(mergingCounts, emitNGrams, emitTriples, func(t *task, emitNGrams func(int, NGramCounts), emitTriples func(int, TripleCounts)) error {
		if len(batches) > 1 && !t.job.Local {
			sum, err := t.sumBatches(batches)
			if err != nil {
				return err
			}
			batches = []BatchCounts{sum}
		}
		settings, partitionCount := t.plan.Stats.Parameters, t.plan.Partitions
		for _, batch := range batches {
			if settings.HasTerms() {
				scatter(batch.Candidates, partitionCount, emitNGrams)
			}
			if settings.HasCollocations() {
				scatter(batch.Pairs, partitionCount, emitTriples)
			}
		}
		return nil
	})
}

func (t *task) sumBatches(batches []BatchCounts) (sum BatchCounts, err error) {
	err = shuffle.WriteFile(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
		for i, total := range sum.listTables() {
			var blocks []shuffle.Block
			for _, batch := range batches {
				if table := batch.listTables()[i]; table.Offsets != nil {
					blocks = append(blocks, table.All())
				}
			}
			if err := t.merge(blocks, func(rows *shuffle.MergeIterator) error { return counts.Compact(rows, file) }); err != nil {
				return err
			}
			*total = file.EndTable()
		}
		return nil
	})
	return sum, err
}

func (b *BatchCounts) listTables() []*shuffle.Table {
	return []*shuffle.Table{&b.Candidates, &b.Pairs}
}
