package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/workspace"
)

func init() { beam.RegisterDoFn(&removeTempFilesFn{}) }

// RemoveTempFiles deletes the run's temporary files, for a job whose launcher does not wait to do so.
// The GroupByKey commits Publish first, so a retry never needs a file that is gone.
func RemoveTempFiles(s beam.Scope, published Collection[PublishedRun], w workspace.Workspace) {
	s = s.Scope("RemoveTempFiles")
	beam.ParDo0(s, &removeTempFilesFn{published.job, w}, beam.GroupByKey(s, published.PCollection))
}

type removeTempFilesFn struct {
	Job       JobRef
	Workspace workspace.Workspace
}

func (fn *removeTempFilesFn) ProcessElement(ctx context.Context, _ int, _ func(*PublishedRun) bool) error {
	fn.Job.Release()
	return fn.Workspace.Finish(fn.Job.applyTo(ctx))
}
