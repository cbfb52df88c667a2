package transforms

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"golang.org/x/sync/errgroup"

	"termsift/internal/corpus"
	"termsift/internal/engine/panics"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/mining/shardanalysis"
)

// CrawlCounts names the cached pagecounts.CrawlCounts of one shard of the crawl. Its key is 0.
type CrawlCounts struct {
	Queries PageCountQueries
	Path    string
	Reused  bool // it was in the cache already
}

func init() {
	registerElement[CrawlCounts]()
	beam.RegisterDoFn(&broadcastQueriesFn{})
	beam.RegisterDoFn(&scanCrawlShardFn{})
	beam.RegisterDoFn(&sumCrawlCountsFn{})
}

// CountPagesInCrawl counts the queries in each shard of the crawl that is not in the cache, and sums the counts.
// The crawl must have at least one shard.
func CountPagesInCrawl(s beam.Scope, queries Collection[PageCountQueries]) Collection[PageCounts] {
	s = s.Scope("CountPagesInCrawl")
	byShard := parDo(s, queries.job, &broadcastQueriesFn{}, queries.PCollection)
	counts := parDo(s, queries.job, &scanCrawlShardFn{}, beam.Reshuffle(s, byShard.PCollection))
	return parDo(s, queries.job, &sumCrawlCountsFn{}, beam.GroupByKey(s, counts.PCollection))
}

type broadcastQueriesFn struct{ taskFn[PageCountQueries] }

func (fn *broadcastQueriesFn) ProcessElement(_ context.Context, _ int, queries PageCountQueries, emit func(int, PageCountQueries)) error {
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, PageCountQueries)) error {
		for index := range t.job.Crawl {
			emit(index, queries)
		}
		return nil
	})
}

type scanCrawlShardFn struct{ taskFn[CrawlCounts] }

func (fn *scanCrawlShardFn) ProcessElement(_ context.Context, index int, queries PageCountQueries, emit func(int, CrawlCounts)) error {
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, CrawlCounts)) error {
		crawler, err := t.loadCrawler(queries)
		if err != nil {
			return err
		}
		shard, err := loadShard(t.ctx, t.job.Crawl[index])
		if err != nil {
			return err
		}
		path, reused, err := crawler.Scan(t.ctx, shard, t.plan.CrawlFingerprints[index], t.threads)
		emit(0, CrawlCounts{queries, path, reused})
		return err
	})
}

func (t *task) loadCrawler(queries PageCountQueries) (*shardanalysis.CrawlScanner, error) {
	return loadOnce(t.processState, &t.crawler, func() (*shardanalysis.CrawlScanner, error) {
		var pairs []pagecounts.Pair
		if err := shuffle.Load(t.ctx, queries.Path, &pairs); err != nil {
			return nil, err
		}
		return shardanalysis.NewCrawlScanner(t.job.Workspace, corpus.Options{Language: t.job.Input.Language, TextField: t.job.PageCounts.Field}, pairs), nil
	})
}

type sumCrawlCountsFn struct{ taskFn[PageCounts] }

func (fn *sumCrawlCountsFn) ProcessElement(_ context.Context, _ int, next func(*CrawlCounts) bool, emit func(int, PageCounts)) error {
	shards := collect(next)
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, PageCounts)) error {
		crawler, err := t.loadCrawler(shards[0].Queries)
		if err != nil {
			return err
		}
		sum, err := t.sumCrawlCounts(shards)
		if err != nil {
			return fmt.Errorf("--web: %w", err)
		}
		counts, err := crawler.ToPairCounts(sum)
		if len(counts) > 0 && sum.Runs+sum.Ideographs == 0 { // one language of a bilingual job may have no pairs
			cause := strings.ReplaceAll(newNoPagesError(sum.ReadStats).Error(), "--text-field", "--web-field")
			return fmt.Errorf("--web: in the language %s, %s", t.job.Language, cause)
		} else if err != nil {
			return err
		}
		outcome := PageCountOutcome{Crawl: sum.ReadStats, Shards: len(shards)}
		for _, shard := range shards {
			if shard.Reused {
				outcome.Reused++
			}
		}
		return t.storePageCounts(counts, outcome, emit)
	})
}

// sumCrawlCounts rejects a crawl with too much bad input, as PlanJob does a corpus.
func (t *task) sumCrawlCounts(shards []CrawlCounts) (sum pagecounts.CrawlCounts, err error) {
	var mutex sync.Mutex
	loading, ctx := errgroup.WithContext(t.ctx)
	const maxConcurrentLoads = 8 // each holds a count for every query
	loading.SetLimit(maxConcurrentLoads)
	for _, shard := range shards {
		loading.Go(panics.Guard(func() error {
			var counts pagecounts.CrawlCounts
			if err := shuffle.Load(ctx, shard.Path, &counts); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			sum.Add(counts)
			return nil
		}))
	}
	if err = loading.Wait(); err == nil {
		err = sum.ReadStats.CheckErrorRate(t.job.MaxBad)
	}
	return sum, err
}
