package transforms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/output/diff"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// AnalyzedShard names a shard's manifest in the cache. Its key is the shard's index.
type AnalyzedShard struct {
	Name        string
	WordsBefore int64 // in the shards with lower indexes
}

// Outcome is what the job found in the corpus, for the launcher to report.
type Outcome struct {
	ReadStats      corpus.ReadStats
	Shards, Reused int
	PageCounts     PageCountOutcome
	Unchanged      bool     // the latest run already has these inputs and settings, so nothing is published
	IsNewCorpus    bool     // the previous run has other input arguments or another language, so no changes are listed
	DamagedFiles   []string // the previous run's files that were modified or deleted
}

// plan is what the tasks after PlanJob share.
type plan struct {
	Outcome
	Stats             *corpusstats.Stats
	Fingerprint       string
	CrawlFingerprints map[int]string
	Parallelism
}

// Parallelism is the numbers of tasks of the transforms after PlanJob. No result depends on them.
type Parallelism struct {
	Partitions int // of each shuffle of counts
	Scans      int // for evidence; each returns rows for whole shortlists, so they are few
}

const planFile = "plan"

func init() {
	registerElement[AnalyzedShard]()
	beam.RegisterDoFn(&planJobFn{})
}

// PlanJob derives the thresholds and the numbers of tasks from the corpus's statistics, and stores them.
// It emits the shards, and an empty block for each bucket of lists, so that a list without entries is written too.
// It fails if too much input is bad or missing, and emits nothing if the latest run is up to date.
func PlanJob(s beam.Scope, total Collection[Statistics]) (Collection[AnalyzedShard], Collection[EntryBlock]) {
	return parDo2(s.Scope("PlanJob"), total.job, &planJobFn{}, total.PCollection)
}

type planJobFn struct {
	taskFn2[AnalyzedShard, EntryBlock]
}

func (fn *planJobFn) ProcessElement(_ context.Context, _ int, total Statistics, emitShard func(int, AnalyzedShard), emitBucket func(int, EntryBlock)) error {
	return fn.runTask(planning, emitShard, emitBucket, func(t *task, emitShard func(int, AnalyzedShard), emitBucket func(int, EntryBlock)) error {
		total.Shards = slices.SortedFunc(slices.Values(total.Shards), func(a, b shardSummary) int { return cmp.Compare(a.Index, b.Index) })
		p := t.newPlan(total)
		err := t.validateCorpus(p)
		if err == nil {
			err = shardanalysis.SaveRunIndex(t.ctx, t.job.Workspace, p.Fingerprint, total.listShardNames())
		}
		if err == nil {
			err = shuffle.Save(t.ctx, t.job.Workspace.LanguagePath(planFile), p)
		}
		if err != nil || p.Unchanged {
			return err
		}
		var wordsBefore int64
		for index, summary := range total.Shards {
			emitShard(index, AnalyzedShard{summary.Name, wordsBefore})
			wordsBefore += summary.Words
		}
		for _, list := range slices.CompactFunc(lists.All(p.Stats), func(a, b lists.ID) bool { return a.Bucket() == b.Bucket() }) {
			emitBucket(int(list.Bucket()), EntryBlock{})
		}
		return nil
	})
}

func (t *task) newPlan(total Statistics) *plan {
	readStats, sizes := corpus.ReadStats{Unsupported: t.job.Unsupported}, corpusstats.Sizes{}
	readStats.Add(total.Read)
	sizes.AddAll(total.Sizes)
	readStats.Reconcile(
		func(domain string) { sizes.Add(domain, corpusstats.Size{Pages: 1}) },
		func(domain string) bool { return sizes[domain].Pages > 0 },
	)
	p := &plan{
		Outcome:           Outcome{ReadStats: readStats, Shards: len(total.Shards)},
		Stats:             corpusstats.Compute(sizes, t.job.Parameters),
		CrawlFingerprints: total.CrawlFingerprints,
		Parallelism:       ChooseParallelism(total.Sizes.Words(), t.job.Local, t.threads),
	}
	for _, summary := range total.Shards {
		if summary.Reused {
			p.Reused++
		}
	}
	p.Fingerprint = cache.ComputeKey(total.listShardNames(), t.job.Parameters, t.job.Version, t.job.Excluded, t.job.Unsupported, slices.Sorted(maps.Values(p.CrawlFingerprints)))
	return p
}

func (s Statistics) listShardNames() (names []string) {
	for _, summary := range s.Shards {
		names = append(names, summary.Name)
	}
	return names
}

// ChooseParallelism returns the numbers of tasks for a corpus. threads matters only if local is set.
func ChooseParallelism(wordCount int64, local bool, threads int) Parallelism {
	countTasks := func(wordsPerTask int64, limit int) int { return int(min(1+wordCount/wordsPerTask, int64(limit))) }
	if local {
		return Parallelism{countTasks(100e3, min(2*threads, shuffle.BucketCount)), max(countTasks(100e3, threads), countTasks(500e6, shuffle.BucketCount))}
	}
	return Parallelism{max(countTasks(100e3, 8), countTasks(10e6, shuffle.BucketCount)), max(countTasks(100e3, 4), countTasks(100e6, shuffle.BucketCount))}
}

// validateCorpus rejects a corpus that must not be published, and records in p how it relates to the previous run.
func (t *task) validateCorpus(p *plan) error {
	if err := cmp.Or(p.ReadStats.CheckErrorRate(t.job.MaxBad), p.ReadStats.CheckFields(t.job.Input)); err != nil {
		return err
	}
	if p.countPages() == 0 && !t.job.Input.Bilingual {
		return newNoPagesError(p.ReadStats)
	}
	// An earlier attempt wrote this run's manifest, so it passed these checks, and may have pruned the previous run.
	if _, err := results.Open(t.ctx, t.job.Workspace.RunDirectory()); err == nil {
		p.IsNewCorpus = t.job.HasNewInputs
		return nil
	}
	previous, err := t.openPreviousRun()
	if err != nil || previous == nil {
		return err
	}
	p.IsNewCorpus = t.job.HasNewInputs || previous.Settings.Language != t.job.Language
	if !p.IsNewCorpus {
		if p.DamagedFiles, err = previous.FindDamagedFiles(t.ctx); err != nil {
			return err
		}
		p.Unchanged = previous.Fingerprint == p.Fingerprint && len(p.DamagedFiles) == 0 && !t.hasPendingQueries()
	} else if !t.job.AlwaysCheckShrink {
		return nil
	}
	return diff.CheckShrink(previous.Manifest, t.newManifest(p), t.job.MaxShrink)
}

func newNoPagesError(stats corpus.ReadStats) error {
	err := errors.New("the inputs hold no pages")
	for _, reason := range slices.Sorted(maps.Keys(stats.Skipped)) {
		err = fmt.Errorf("%w; skipped %d: %s", err, stats.Skipped[reason], reason)
	}
	if unsupported := stats.Unsupported; unsupported.Count > 0 {
		err = fmt.Errorf("%w; files of a kind that is not read: %d, such as %s", err, unsupported.Count, strings.TrimSuffix(unsupported.First[0].String(), ": "))
	}
	return err
}

// openPreviousRun opens the run that this one is compared with, or returns nil.
func (t *task) openPreviousRun() (*results.Run, error) {
	w := t.job.Workspace
	if w.ID = w.Previous; w.ID == "" {
		return nil, nil
	}
	previous, err := results.Open(t.ctx, w.RunDirectory())
	return previous, t.ignoreNewLanguage(err)
}

// loadPlan sets t.plan. Every element that reaches a task after PlanJob depends on it, so the file exists.
func (t *task) loadPlan() error {
	_, err := loadOnce(t.processState, &t.plan, func() (*plan, error) {
		t.analyzer = nil
		p := new(plan)
		return p, shuffle.Load(t.ctx, t.job.Workspace.LanguagePath(planFile), p)
	})
	return err
}

// ReadOutcome reads the outcome of a job that has ended, before its work files are removed.
func ReadOutcome(ctx context.Context, w workspace.Workspace) (o Outcome, err error) {
	err = shuffle.Load(ctx, w.LanguagePath(planFile), &o)
	if err == nil {
		err = storage.IgnoreNotExist(shuffle.Load(ctx, w.LanguagePath(pageCountOutcomeFile), &o.PageCounts))
	}
	return o, err
}
