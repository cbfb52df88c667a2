package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
)

// ListBucket is the lists of one bucket, which is its key.
type ListBucket struct {
	Shortlists []lists.Shortlist // in the order of lists.Compare
	Entries    []shuffle.Block   // all entries, the shortlisted ones included
	PageCounts map[int]string    // by relation: the path of its []pagecounts.Count
}

// ScanTargets is the shortlists of one bucket. Its key is an evidence scan: each gets every bucket.
type ScanTargets struct{ Shortlists []lists.Shortlist }

func init() {
	registerElement[ListBucket]()
	registerElement[ScanTargets]()
	beam.RegisterDoFn(&selectShortlistsFn{})
}

// SelectShortlists stores the first entries of each list. Only those get evidence, and are ranked again.
func SelectShortlists(s beam.Scope, entries Collection[EntryBlock]) (Collection[ListBucket], Collection[ScanTargets]) {
	s = s.Scope("SelectShortlists")
	return parDo2(s, entries.job, &selectShortlistsFn{}, beam.GroupByKey(s, entries.PCollection))
}

type selectShortlistsFn struct {
	taskFn2[ListBucket, ScanTargets]
}

func (fn *selectShortlistsFn) ProcessElement(_ context.Context, key int, next func(*EntryBlock) bool, emitBucket func(int, ListBucket), emitTargets func(int, ScanTargets)) error {
	bucket := ListBucket{Entries: toBlocks(collect(next))}
	return fn.runTask(findingExamples, emitBucket, emitTargets, func(t *task, emitBucket func(int, ListBucket), emitTargets func(int, ScanTargets)) error {
		err := shuffle.WriteFile(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
			return t.merge(bucket.Entries, func(rows *shuffle.MergeIterator) error {
				stream := lists.NewStream(rows)
				for _, list := range lists.InBucket(t.plan.Stats, byte(key)) {
					bucket.Shortlists = append(bucket.Shortlists, lists.StoreShortlist(stream, list, file))
				}
				return nil
			})
		})
		if err != nil {
			return err
		}
		emitBucket(key, bucket)
		for scan := range t.plan.Scans {
			emitTargets(scan, ScanTargets{bucket.Shortlists})
		}
		return nil
	})
}
