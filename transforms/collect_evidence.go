package transforms

import (
	"context"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
)

// PartialEvidence names the evidence of one scan. Its key is a partition, by a hash of each entry.
type PartialEvidence shuffle.Block

func init() {
	registerElement[PartialEvidence]()
	beam.RegisterDoFn(&scanByListFn{})
	beam.RegisterDoFn(&scanByEntryFn{})
	beam.RegisterDoFn(&combineEvidenceFn{})
}

// CollectEvidence scans the analyzed text for the shortlists' entries. A list's last task would merge the rows
// of all scans, which on a cluster are hundreds. So unless local is set, they are first combined by entry, in parallel.
func CollectEvidence(s beam.Scope, texts Collection[BatchText], targets Collection[ScanTargets], local bool) Collection[FeatureBlock] {
	s = s.Scope("CollectEvidence")
	scans := beam.CoGroupByKey(s, texts.PCollection, targets.PCollection)
	if local {
		return parDo(s, texts.job, &scanByListFn{}, scans)
	}
	partial := parDo(s, texts.job, &scanByEntryFn{}, scans)
	return parDo(s, texts.job, &combineEvidenceFn{}, beam.GroupByKey(s, partial.PCollection))
}

// scanInput is the input of one evidence scan.
type scanInput struct {
	texts      []evidence.StoredBatch
	shortlists []lists.Shortlist
}

func collectScanInput(nextText func(*BatchText) bool, nextTargets func(*ScanTargets) bool) (input scanInput) {
	for _, text := range collect(nextText) {
		input.texts = append(input.texts, evidence.StoredBatch(text))
	}
	for _, targets := range collect(nextTargets) {
		input.shortlists = append(input.shortlists, targets.Shortlists...)
	}
	slices.SortFunc(input.shortlists, compareShortlists)
	return input
}

func compareShortlists(a, b lists.Shortlist) int { return lists.Compare(a.List, b.List) }

func (input scanInput) scan(t *task, memory int64, addRow func(key, value []byte)) error {
	if input.texts == nil {
		return nil
	}
	return evidence.Collect(t.ctx, t.plan.Stats, input.shortlists, input.texts, memory, addRow)
}

type scanByListFn struct{ taskFn[FeatureBlock] }

func (fn *scanByListFn) ProcessElement(_ context.Context, _ int, nextText func(*BatchText) bool, nextTargets func(*ScanTargets) bool, emit func(int, FeatureBlock)) error {
	input := collectScanInput(nextText, nextTargets)
	return fn.runTask(findingExamples, emit, func(t *task, emit func(int, FeatureBlock)) error {
		table, err := shuffle.WriteTable(t.ctx, t.newTempPath(), func(file *shuffle.File) error {
			file.DisableCompression() // the rows are mostly hashes and unrelated sentences
			return input.scan(t, t.taskMemory, file.Add)
		})
		if err == nil {
			scatter(table, shuffle.BucketCount, emit)
		}
		return err
	})
}

type scanByEntryFn struct{ taskFn[PartialEvidence] }

func (fn *scanByEntryFn) ProcessElement(_ context.Context, _ int, nextText func(*BatchText) bool, nextTargets func(*ScanTargets) bool, emit func(int, PartialEvidence)) error {
	input := collectScanInput(nextText, nextTargets)
	return fn.runTask(findingExamples, emit, func(t *task, emit func(int, PartialEvidence)) error {
		return sortAndScatter(t, t.plan.Partitions, emit, func(out *shuffle.Sorter) error {
			var hashedKey []byte
			return input.scan(t, t.taskMemory/2, func(key, value []byte) {
				hashedKey = append(append(hashedKey[:0], shuffle.HashBucket(key)), key...)
				out.Add(hashedKey, value)
			})
		})
	})
}

type combineEvidenceFn struct{ taskFn[FeatureBlock] }

func (fn *combineEvidenceFn) ProcessElement(_ context.Context, _ int, next func(*PartialEvidence) bool, emit func(int, FeatureBlock)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(findingExamples, emit, func(t *task, emit func(int, FeatureBlock)) error {
		return shuffleRows(t, blocks, shuffle.BucketCount, emit, func(rows *shuffle.MergeIterator, out *shuffle.Sorter) error {
			return evidence.Combine(rows, func(hashedKey, value []byte) { out.Add(hashedKey[1:], value) })
		})
	})
}
