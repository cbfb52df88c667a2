package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
)

// Shard names a stored corpus.Shard of the corpus. Its key is its index.
type Shard shuffle.Block

// CrawlShard names a stored corpus.Shard of the crawl that gives page counts. Its key is its index.
type CrawlShard shuffle.Block

func init() {
	registerElement[Shard]()
	registerElement[CrawlShard]()
	beam.RegisterDoFn(&listShardsFn{})
	beam.RegisterDoFn(&listCrawlShardsFn{})
}

// ListShards emits the shards of the job's corpus.
func ListShards(s beam.Scope, job JobRef) Collection[Shard] {
	s = s.Scope("ListShards")
	return parDo(s, job, &listShardsFn{}, beam.Impulse(s))
}

type listShardsFn struct{ taskFn[Shard] }

func (fn *listShardsFn) ProcessElement(_ context.Context, _ []byte, emit func(int, Shard)) error {
	return fn.runTask(starting, emit, emitShards)
}

func emitShards(t *task, emit func(int, Shard)) error {
	for index, block := range t.job.Shards {
		emit(index, Shard(block))
	}
	return nil
}

// ListCrawlShards emits the shards of the job's crawl.
func ListCrawlShards(s beam.Scope, job JobRef) Collection[CrawlShard] {
	s = s.Scope("ListCrawlShards")
	return parDo(s, job, &listCrawlShardsFn{}, beam.Impulse(s))
}

type listCrawlShardsFn struct{ taskFn[CrawlShard] }

func (fn *listCrawlShardsFn) ProcessElement(_ context.Context, _ []byte, emit func(int, CrawlShard)) error {
	return fn.runTask(starting, emit, func(t *task, emit func(int, CrawlShard)) error {
		for index, block := range t.job.Crawl {
			emit(index, CrawlShard(block))
		}
		return nil
	})
}
