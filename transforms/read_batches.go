package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/shardanalysis"
)

// BatchCounts names one batch's tables of counts. Its key is the index of a group of adjacent batches.
type BatchCounts struct{ Candidates, Pairs shuffle.Table }

// BatchText names one batch's analyzed text. Its key is the index of its evidence scan.
type BatchText evidence.StoredBatch

func init() {
	registerElement[BatchCounts]()
	registerElement[BatchText]()
	beam.RegisterDoFn(&readBatchesFn{})
}

// ReadBatches reads the shards' manifests, and emits the counts and the text of each batch.
func ReadBatches(s beam.Scope, shards Collection[AnalyzedShard]) (Collection[BatchCounts], Collection[BatchText]) {
	s = s.Scope("ReadBatches")
	return parDo2(s, shards.job, &readBatchesFn{}, beam.Reshuffle(s, shards.PCollection))
}

type readBatchesFn struct {
	taskFn2[BatchCounts, BatchText]
}

func (fn *readBatchesFn) ProcessElement(_ context.Context, _ int, input AnalyzedShard, emitCounts func(int, BatchCounts), emitText func(int, BatchText)) error {
	return fn.runTask(mergingCounts, emitCounts, emitText, func(t *task, emitCounts func(int, BatchCounts), emitText func(int, BatchText)) error {
		var manifest shardanalysis.Manifest
		if err := shuffle.Load(t.ctx, t.job.Workspace.CachePath(input.Name), &manifest); err != nil {
			return err
		}
		stats, wordsBefore := t.plan.Stats, input.WordsBefore
		for _, batch := range manifest.Batches {
			batch = batch.ResolvePaths(t.job.Workspace)
			words := batch.Sizes.Words()
			text := BatchText{Block: batch.Text, Words: map[string]int64{"": words}}
			for name, size := range batch.Sizes {
				if name != "" {
					text.Domains = append(text.Domains, int64(stats.DomainIndexes[name]))
					text.Words[name] = size.Words
				}
			}
			// Adjacent batches share a scan, which then needs only the shortlists of their few domains.
			chooseTask := func(taskCount int) int {
				return int((wordsBefore + words/2) * int64(taskCount) / (stats.Domains[stats.CorpusIndex].Words + 1))
			}
			emitCounts(chooseTask(shuffle.BucketCount), BatchCounts{batch.Candidates, batch.Pairs})
			emitText(chooseTask(t.plan.Scans), text)
			wordsBefore += words
		}
		return nil
	})
}
