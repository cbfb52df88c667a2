package transforms

import (
	"context"
	"maps"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
)

// Statistics describes some of the job's input. Its key is 0.
type Statistics struct {
	Read              corpus.ReadStats
	Sizes             corpusstats.Sizes
	Shards            []shardSummary
	CrawlFingerprints map[int]string // by the index of a CrawlShard
}

type shardSummary struct {
	Index  int
	Name   string // of its manifest in the cache
	Words  int64
	Reused bool // it was in the cache already
}

func init() {
	registerElement[Statistics]()
	beam.RegisterFunction(addStatisticsFn)
	beam.RegisterFunction(emptyStatisticsFn)
	beam.RegisterDoFn(&fingerprintCrawlFn{})
}

// CombineStatistics sums statistics into exactly one element, even for an empty corpus.
func CombineStatistics(s beam.Scope, statistics Collection[Statistics]) Collection[Statistics] {
	s = s.Scope("CombineStatistics")
	identity := beam.ParDo(s, emptyStatisticsFn, beam.Impulse(s)) // a Combine of no elements emits nothing
	statistics.PCollection = beam.CombinePerKey(s, addStatisticsFn, beam.Flatten(s, statistics.PCollection, identity))
	return statistics
}

func emptyStatisticsFn([]byte) (int, Statistics) { return 0, Statistics{} }

func addStatisticsFn(sum, other Statistics) (Statistics, error) {
	if sum.Sizes == nil {
		sum.Sizes = corpusstats.Sizes{}
	}
	if sum.CrawlFingerprints == nil {
		sum.CrawlFingerprints = map[int]string{}
	}
	sum.Read.Add(other.Read)
	sum.Sizes.AddAll(other.Sizes)
	sum.Shards = append(sum.Shards, other.Shards...)
	maps.Copy(sum.CrawlFingerprints, other.CrawlFingerprints)
	return sum, sum.Sizes.CheckDomains()
}

// FingerprintCrawl hashes each shard of a crawl, so that PlanJob can tell whether the crawl has changed.
func FingerprintCrawl(s beam.Scope, shards Collection[CrawlShard]) Collection[Statistics] {
	s = s.Scope("FingerprintCrawl")
	return parDo(s, shards.job, &fingerprintCrawlFn{}, beam.Reshuffle(s, shards.PCollection))
}

type fingerprintCrawlFn struct{ taskFn[Statistics] }

func (fn *fingerprintCrawlFn) ProcessElement(_ context.Context, index int, input CrawlShard, emit func(int, Statistics)) error {
	return fn.runTask(hashingCrawl, emit, func(t *task, emit func(int, Statistics)) error {
		shard, err := loadShard(t.ctx, shuffle.Block(input))
		if err != nil {
			return err
		}
		fingerprint, err := shard.Fingerprint(t.ctx)
		emit(0, Statistics{CrawlFingerprints: map[int]string{index: fingerprint}})
		return err
	})
}
