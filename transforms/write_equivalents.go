package transforms

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/alignment"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// WrittenEquivalents is the size of one domain's bilingual lists. Its key is 0.
type WrittenEquivalents struct {
	alignment.Summary
	TermCount, CollocationCount int64
}

func init() {
	registerElement[WrittenEquivalents]()
	beam.RegisterDoFn(&writeEquivalentsFn{})
}

// WriteEquivalents chooses each entry's equivalent, and writes each domain's bilingual lists into the run's directory.
func WriteEquivalents(s beam.Scope, renderings Collection[RenderingBlock]) Collection[WrittenEquivalents] {
	s = s.Scope("WriteEquivalents")
	return parDo(s, renderings.job, &writeEquivalentsFn{}, beam.GroupByKey(s, renderings.PCollection))
}

type writeEquivalentsFn struct{ taskFn[WrittenEquivalents] }

func (fn *writeEquivalentsFn) ProcessElement(_ context.Context, _ int, next func(*RenderingBlock) bool, emit func(int, WrittenEquivalents)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(aligning, emit, func(t *task, emit func(int, WrittenEquivalents)) error {
		loadIndex, indexErr := t.newIndexLoader()
		languages, err := t.openLanguages()
		if err = errors.Join(indexErr, err); err != nil {
			return err
		}
		domains := mergeDomains(languages)
		return t.merge(blocks, func(rows *shuffle.MergeIterator) error {
			return alignment.SelectEquivalents(rows, loadIndex, func(lists alignment.Lists) error {
				domain := findDomain(domains, lists.Domain)
				emit(0, WrittenEquivalents{lists.Summary, int64(len(lists.Terms)), int64(len(lists.Collocations))})
				return errors.Join(t.writeEquivalents(domain.EquivalentsFile(), lists.Terms), t.writeEquivalents(domain.CollocationEquivalentsFile(), lists.Collocations))
			})
		})
	})
}

func (t *task) writeEquivalents(name string, rows []mining.Equivalent) error {
	if len(rows) == 0 {
		return nil
	}
	path := storage.Join(t.job.Workspace.RunDirectory(), name)
	return results.WriteTable(t.ctx, path, results.EquivalentColumns, func(table *results.TableWriter[mining.Equivalent]) error {
		for i := range rows {
			table.Write(&rows[i])
		}
		return nil
	})
}

// mergeDomains returns the domains of either language, sorted by name, with the sums of their sizes.
func mergeDomains(languages []*task) []results.Domain {
	var names []string
	for _, language := range languages {
		for _, domain := range language.plan.Stats.Domains[:language.plan.Stats.CorpusIndex] {
			names = append(names, domain.Name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	domains := make([]results.Domain, len(names))
	for i, file := range results.AssignFileNames(names) {
		domains[i] = results.Domain{Name: names[i], File: file}
		for _, language := range languages {
			if index, exists := language.plan.Stats.DomainIndexes[names[i]]; exists {
				domains[i].Pages += language.plan.Stats.Domains[index].Pages
				domains[i].Words += language.plan.Stats.Domains[index].Words
			}
		}
	}
	return domains
}

// findDomain returns the element of domains with name, or nil.
func findDomain(domains []results.Domain, name string) *results.Domain {
	if i := slices.IndexFunc(domains, func(domain results.Domain) bool { return domain.Name == name }); i >= 0 {
		return &domains[i]
	}
	return nil
}
