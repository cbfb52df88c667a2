package transforms

import (
	"context"
	"errors"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/output/results"
)

// BilingualLanguage is the value of Config.Language that reads both languages.
const BilingualLanguage = "en,zh"

// BilingualCodes are the languages of a bilingual job, in the order of Job.Languages.
var BilingualCodes = []string{"en", "zh"}

// LanguageShard names the manifest of an analyzed shard of either language. Its key is its index.
type LanguageShard struct {
	Name          string
	LanguageIndex int
}

var aligning = stage{"aligning", true}

func init() {
	registerElement[LanguageShard]()
	beam.RegisterDoFn(&planAlignmentFn{})
}

// PlanAlignment stores the plan of a bilingual job whose languages are complete, and emits the shards of both.
// It emits nothing if the latest run is up to date.
func PlanAlignment(s beam.Scope, job JobRef, last Collection[CompletedLanguage]) Collection[LanguageShard] {
	s = s.Scope("PlanAlignment")
	return parDo(s, job, &planAlignmentFn{}, beam.GroupByKey(s, last.PCollection))
}

type planAlignmentFn struct{ taskFn[LanguageShard] }

func (fn *planAlignmentFn) ProcessElement(_ context.Context, _ int, _ func(*CompletedLanguage) bool, emit func(int, LanguageShard)) error {
	return fn.runTask(planning, emit, func(t *task, emit func(int, LanguageShard)) error {
		languages, err := t.openLanguages()
		if err != nil {
			return err
		}
		english, chinese := languages[0].plan, languages[1].plan
		if english.countPages()+chinese.countPages() == 0 {
			return newNoPagesError(english.ReadStats)
		}
		p := &plan{Stats: english.Stats, Parallelism: english.Parallelism, Fingerprint: cache.ComputeKey(english.Fingerprint, chinese.Fingerprint)}
		if english.Unchanged && chinese.Unchanged {
			if p.Unchanged, err = t.hasIntactPreviousRun(); err != nil {
				return err
			}
		}
		if err := shuffle.Save(t.ctx, t.job.Workspace.LanguagePath(planFile), p); err != nil || p.Unchanged {
			return err
		}
		shardCount := 0
		for languageIndex, language := range languages {
			names, err := shardanalysis.LoadRunIndex(t.ctx, t.job.Workspace, language.plan.Fingerprint)
			if err != nil {
				return err
			}
			for _, name := range names {
				emit(shardCount, LanguageShard{name, languageIndex})
				shardCount++
			}
		}
		return nil
	})
}

func (p *plan) countPages() int64 { return p.Stats.Domains[p.Stats.CorpusIndex].Pages }

func (t *task) hasIntactPreviousRun() (bool, error) {
	previous, err := t.openPreviousRun()
	if err != nil || previous == nil {
		return false, err
	}
	damagedFiles, err := previous.FindDamagedFiles(t.ctx)
	return len(damagedFiles) == 0, err
}

// openLanguages returns a task of each language's job, with its plan loaded.
func (t *task) openLanguages() (languages []*task, err error) {
	for _, job := range t.job.Languages {
		state, err := loadProcessState(t.ctx, job.Path)
		if err != nil {
			return nil, err
		}
		language := &task{state, t.ctx}
		if err := language.loadPlan(); err != nil {
			return nil, err
		}
		languages = append(languages, language)
	}
	return languages, nil
}

// loadLists returns the run that CollectLists stored for a language.
func (t *task) loadLists(language string) (*results.Run, error) {
	w, run := t.job.Workspace, new(results.Run)
	w.Language = language
	return run, shuffle.Load(t.ctx, w.LanguagePath(listsFile), run)
}

// ignoreNewLanguage returns nil for the error of opening one language of a previous run that was not bilingual.
func (t *task) ignoreNewLanguage(err error) error {
	if t.job.Workspace.Language != "" && errors.Is(err, results.ErrNoRun) {
		return nil
	}
	return err
}
