package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
	"termsift/internal/output/listwriter"
	"termsift/internal/output/results"
)

// WrittenList is the size of a list whose tables are written. Its key is 0.
type WrittenList struct {
	List lists.ID
	listwriter.RowCounts
}

func init() {
	registerElement[WrittenList]()
	beam.RegisterDoFn(&writeListsFn{})
}

// WriteLists gives each list its final order, and writes its tables into the run's directory.
func WriteLists(s beam.Scope, buckets Collection[ListBucket], features Collection[FeatureBlock]) Collection[WrittenList] {
	s = s.Scope("WriteLists")
	return parDo(s, buckets.job, &writeListsFn{}, beam.CoGroupByKey(s, buckets.PCollection, features.PCollection))
}

type writeListsFn struct{ taskFn[WrittenList] }

func (fn *writeListsFn) ProcessElement(_ context.Context, _ int, nextBucket func(*ListBucket) bool, nextFeatures func(*FeatureBlock) bool, emit func(int, WrittenList)) error {
	bucket, features := collect(nextBucket)[0], toBlocks(collect(nextFeatures))
	return fn.runTask(writing, emit, func(t *task, emit func(int, WrittenList)) (err error) {
		writer := listwriter.Writer{Stats: t.plan.Stats, Domains: results.NewDomains(t.plan.Stats), Directory: t.job.Workspace.RunDirectory(), Excluded: t.job.Excluded}
		if writer.PageCounts, err = bucket.loadPageCounts(t.ctx); err != nil {
			return err
		}
		return t.merge(append(features, bucket.Entries...), func(rows *shuffle.MergeIterator) error {
			stream := lists.NewStream(rows)
			for _, shortlist := range bucket.Shortlists {
				written, err := writer.Write(t.ctx, stream, shortlist)
				if err != nil {
					return err
				}
				emit(0, WrittenList{shortlist.List, written})
			}
			return nil
		})
	})
}
