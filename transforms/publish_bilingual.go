package transforms

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// reportIndex is the report of a bilingual run's top directory.
const reportIndex = `<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>termsift</title>
<h1>termsift</h1>
<ul>
<li><a href="en/report.html">English terms and collocations, with their Chinese equivalents</a>
<li><a href="zh/report.html">Chinese terms and collocations</a>
</ul>
</html>
`

func init() { beam.RegisterDoFn(&publishBilingualFn{}) }

// PublishBilingual is Publish for a bilingual job. It completes each language's run, and then the run that contains them.
func PublishBilingual(s beam.Scope, written Collection[WrittenEquivalents], last Collection[CompletedLanguage]) Collection[PublishedRun] {
	s = s.Scope("Publish")
	// written may be empty, but it is complete only after PlanAlignment, which consumes last.
	return parDo(s, written.job, &publishBilingualFn{}, beam.CoGroupByKey(s, written.PCollection, last.PCollection))
}

type publishBilingualFn struct{ taskFn[PublishedRun] }

func (fn *publishBilingualFn) ProcessElement(_ context.Context, _ int, next func(*WrittenEquivalents) bool, _ func(*CompletedLanguage) bool, emit func(int, PublishedRun)) error {
	written := collect(next)
	slices.SortFunc(written, func(a, b WrittenEquivalents) int { return cmp.Compare(a.Domain, b.Domain) })
	return fn.runTask(publishing, emit, func(t *task, emit func(int, PublishedRun)) error {
		return t.publishRun(emit, func() error { return t.completeBilingualRun(written) })
	})
}

func (t *task) completeBilingualRun(written []WrittenEquivalents) error {
	languages, err := t.openLanguages()
	if err != nil {
		return err
	}
	run := &results.Run{Directory: t.job.Workspace.RunDirectory(), Manifest: t.newManifest(t.plan)}
	run.Languages, run.Corpus, run.Domains = BilingualCodes, results.Domain{}, mergeDomains(languages)
	for _, w := range written {
		domain := findDomain(run.Domains, w.Domain)
		domain.Equivalents, domain.CollocationEquivalents, domain.Segments = w.TermCount, w.CollocationCount, w.SegmentCount
		run.Corpus.Segments += w.SegmentCount
		for reason, count := range w.UnalignedCounts {
			run.Skipped[reason] += count
		}
	}
	for _, language := range languages {
		languageRun, err := language.completeLanguageRun(run)
		if err != nil {
			return err
		}
		run.Corpus.Pages, run.Corpus.Words = run.Corpus.Pages+languageRun.Corpus.Pages, run.Corpus.Words+languageRun.Corpus.Words
	}
	err = results.WriteTable(t.ctx, storage.Join(run.Directory, results.SkippedFile), results.SkippedColumns, func(table *results.TableWriter[results.Skipped]) error {
		for _, w := range written {
			for _, file := range w.UnalignedFiles {
				table.Write(&results.Skipped{File: file.File, Reason: file.Reason})
			}
		}
		return nil
	})
	if err = errors.Join(err, storage.WriteFile(t.ctx, storage.Join(run.Directory, results.ReportFile), []byte(reportIndex))); err != nil {
		return err
	}
	return t.writeManifest(run)
}

// completeLanguageRun makes the directory of t's language a complete run. The lists of an unchanged language are copied.
func (t *task) completeLanguageRun(parent *results.Run) (*results.Run, error) {
	stored, err := t.loadLists(t.job.Language)
	if err != nil {
		return nil, err
	}
	run := &results.Run{Directory: t.job.Workspace.RunDirectory(), Manifest: t.newManifest(t.plan), Parent: parent}
	run.Languages, run.Corpus, run.Domains = BilingualCodes, stored.Corpus, stored.Domains
	for i := range run.Domains {
		domain, merged := &run.Domains[i], findDomain(parent.Domains, run.Domains[i].Name)
		domain.Equivalents, domain.CollocationEquivalents, domain.Segments = merged.Equivalents, merged.CollocationEquivalents, merged.Segments
	}
	for name := range stored.Checksums { // only a previous run has checksums
		if !slices.Contains([]string{results.ChangesFile, results.ReportFile, results.SkippedFile}, name) {
			if err := copyFile(t.ctx, storage.Join(stored.Directory, name), storage.Join(run.Directory, name)); err != nil {
				return nil, err
			}
		}
	}
	return run, t.completeRun(run)
}

func copyFile(ctx context.Context, sourcePath, targetPath string) error {
	source, err := storage.Open(ctx, storage.FileInfo{Path: sourcePath}, 0, -1)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := storage.Create(ctx, targetPath)
	if err != nil {
		return err
	}
	defer target.Abort()
	if _, err := io.Copy(target, source); err != nil {
		return err
	}
	return target.Commit()
}
