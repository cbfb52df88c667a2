package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/shardanalysis"
)

func init() {
	beam.RegisterDoFn(&analyzeShardFn{})
	beam.RegisterFunction(reportMetricsFn)
}

// AnalyzeShards reads and analyzes each shard that is not in the cache, and counts its n-grams and triples there.
// It emits each shard's statistics, and reports them as the counters pages, words and skipped_records.
func AnalyzeShards(s beam.Scope, shards Collection[Shard]) Collection[Statistics] {
	s = s.Scope("AnalyzeShards")
	statistics := parDo(s, shards.job, &analyzeShardFn{}, beam.Reshuffle(s, shards.PCollection))
	statistics.PCollection = beam.ParDo(s, reportMetricsFn, statistics.PCollection)
	return statistics
}

type analyzeShardFn struct{ taskFn[Statistics] }

func (fn *analyzeShardFn) ProcessElement(_ context.Context, index int, input Shard, emit func(int, Statistics)) error {
	return fn.runTask(analyzing, emit, func(t *task, emit func(int, Statistics)) error {
		analyzer, err := loadOnce(t.processState, &t.analyzer, t.newAnalyzer)
		if err != nil {
			return err
		}
		shard, err := loadShard(t.ctx, shuffle.Block(input))
		if err != nil {
			return err
		}
		path, reused, err := analyzer.Analyze(t.ctx, shard, func(bytes int64) { t.progress.Add(t.ctx, bytes) })
		if err != nil {
			return err
		}
		var manifest shardanalysis.Manifest
		if err := shuffle.Load(t.ctx, path, &manifest); err != nil {
			return err
		}
		sizes := corpusstats.Sizes{}
		for _, batch := range manifest.Batches {
			sizes.AddAll(batch.Sizes)
		}
		summary := shardSummary{Index: index, Name: manifest.Name, Words: sizes.Words(), Reused: reused}
		emit(0, Statistics{Read: manifest.ReadStats, Sizes: sizes, Shards: []shardSummary{summary}})
		return nil
	})
}

func (p *processState) newAnalyzer() (*shardanalysis.Analyzer, error) {
	return shardanalysis.NewAnalyzer(shardanalysis.Options{
		Workspace: p.job.Workspace, Settings: p.job.Parameters, Input: p.job.Input,
		Model: p.job.CustomModel, Dictionary: p.job.Dictionary, Threads: p.threads, ThreadMemory: p.taskMemory,
		TextBytes: p.job.TextBytes, Cluster: !p.job.Local,
	})
}

// MetricsNamespace is the namespace of the job's Beam counters.
const MetricsNamespace = "termsift"

var (
	pageCounter    = beam.NewCounter(MetricsNamespace, "pages")
	wordCounter    = beam.NewCounter(MetricsNamespace, "words")
	skippedCounter = beam.NewCounter(MetricsNamespace, "skipped_records")
)

func reportMetricsFn(ctx context.Context, key int, statistics Statistics) (int, Statistics) {
	for _, size := range statistics.Sizes {
		pageCounter.Inc(ctx, size.Pages)
		wordCounter.Inc(ctx, size.Words)
	}
	for _, count := range statistics.Read.Skipped {
		skippedCounter.Inc(ctx, count)
	}
	return key, statistics
}
