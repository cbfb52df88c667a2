package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/pagecounts"
)

func init() { beam.RegisterDoFn(&fetchPageCountsFn{}) }

// FetchPageCounts queries a search service. It is one task, so that a rate limit holds for the whole job.
func FetchPageCounts(s beam.Scope, queries Collection[PageCountQueries]) Collection[PageCounts] {
	return parDo(s.Scope("FetchPageCounts"), queries.job, &fetchPageCountsFn{}, queries.PCollection)
}

type fetchPageCountsFn struct{ taskFn[PageCounts] }

func (fn *fetchPageCountsFn) ProcessElement(_ context.Context, _ int, queries PageCountQueries, emit func(int, PageCounts)) error {
	return fn.runTask(countingPages, emit, func(t *task, emit func(int, PageCounts)) error {
		var pairs []pagecounts.Pair
		if err := shuffle.Load(t.ctx, queries.Path, &pairs); err != nil {
			return err
		}
		counts, err := pagecounts.FetchCounts(t.ctx, t.job.PageCounts, t.job.Input.Language, t.job.Workspace.ResponseCacheDirectory(), pairs)
		if err != nil {
			return err
		}
		return t.storePageCounts(counts, PageCountOutcome{}, emit)
	})
}

// hasPendingQueries reports whether the service could add counts to an unchanged corpus's lists.
func (t *task) hasPendingQueries() bool {
	return t.job.PageCounts.IsService() && pagecounts.HasPendingQueries(t.ctx, t.job.PageCounts, t.job.Input.Language, t.job.Workspace.ResponseCacheDirectory())
}
