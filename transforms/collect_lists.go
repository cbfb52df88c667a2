package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/output/results"
)

// CompletedLanguage signals that one language of a bilingual job has all its lists. Its key is 0.
type CompletedLanguage struct{ Language string }

// listsFile holds a results.Run that can read one language's lists before they are published.
const listsFile = "lists"

func init() {
	registerElement[CompletedLanguage]()
	beam.RegisterDoFn(&collectListsFn{})
	beam.RegisterDoFn(&listShardsAfterFn{})
}

// CollectLists waits for one language's lists, and stores their sizes and their directory. It emits exactly one element.
// If the language is unchanged, its lists are those of the previous run.
func CollectLists(s beam.Scope, written Collection[WrittenList]) Collection[CompletedLanguage] {
	s = s.Scope("CollectLists")
	trigger := beam.ParDo(s, triggerFn, beam.Impulse(s))
	return parDo(s, written.job, &collectListsFn{}, beam.CoGroupByKey(s, written.PCollection, trigger))
}

type collectListsFn struct{ taskFn[CompletedLanguage] }

func (fn *collectListsFn) ProcessElement(_ context.Context, _ int, next func(*WrittenList) bool, _ func(*[]byte) bool, emit func(int, CompletedLanguage)) error {
	written := collect(next)
	return fn.runTask(writing, emit, func(t *task, emit func(int, CompletedLanguage)) (err error) {
		var run *results.Run
		if t.plan.Unchanged {
			run, err = t.openPreviousRun()
		} else {
			run, err = t.newRun(written)
		}
		if err != nil {
			return err
		}
		run.Parent = nil
		emit(0, CompletedLanguage{t.job.Language})
		return shuffle.Save(t.ctx, t.job.Workspace.LanguagePath(listsFile), run)
	})
}

// ListShardsAfter is ListShards for the second language of a bilingual job. Running the languages in turn keeps the
// job within one language's memory, threads and Flink network buffers.
func ListShardsAfter(s beam.Scope, job JobRef, first Collection[CompletedLanguage]) Collection[Shard] {
	s = s.Scope("ListShards")
	return parDo(s, job, &listShardsAfterFn{}, beam.GroupByKey(s, first.PCollection))
}

type listShardsAfterFn struct{ taskFn[Shard] }

func (fn *listShardsAfterFn) ProcessElement(_ context.Context, _ int, _ func(*CompletedLanguage) bool, emit func(int, Shard)) error {
	return fn.runTask(starting, emit, emitShards)
}
