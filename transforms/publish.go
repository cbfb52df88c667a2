package transforms

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/mining/lists"
	"termsift/internal/output/diff"
	"termsift/internal/output/report"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// The reasons for which whole files are skipped.
const (
	unsupportedFile = "file of a kind that is not read"
	damagedFile     = "damaged file"
)

// PublishedRun names the directory of the run that holds the job's results. Its key is 0.
type PublishedRun struct{ Directory string }

func init() {
	registerElement[PublishedRun]()
	beam.RegisterFunction(triggerFn)
	beam.RegisterDoFn(&publishFn{})
}

// Publish adds the changes, the report and the manifest to the lists, and makes the run the latest.
// It emits exactly one element: this run or, if nothing has changed, the previous one.
func Publish(s beam.Scope, written Collection[WrittenList]) Collection[PublishedRun] {
	s = s.Scope("Publish")
	trigger := beam.ParDo(s, triggerFn, beam.Impulse(s)) // so that the task runs even if no list was written
	return parDo(s, written.job, &publishFn{}, beam.CoGroupByKey(s, written.PCollection, trigger))
}

func triggerFn(impulse []byte) (int, []byte) { return 0, impulse }

type publishFn struct{ taskFn[PublishedRun] }

func (fn *publishFn) ProcessElement(_ context.Context, _ int, next func(*WrittenList) bool, _ func(*[]byte) bool, emit func(int, PublishedRun)) error {
	written := collect(next)
	return fn.runTask(publishing, emit, func(t *task, emit func(int, PublishedRun)) error {
		return t.publishRun(emit, func() error {
			run, err := t.newRun(written)
			if err != nil {
				return err
			}
			return t.completeRun(run)
		})
	})
}

// publishRun calls complete, which must write the run's manifest, and makes the run the latest, unless nothing has changed.
func (t *task) publishRun(emit func(int, PublishedRun), complete func() error) error {
	w := t.job.Workspace
	if t.plan.Unchanged {
		w.ID = w.Previous
		emit(0, PublishedRun{w.RunDirectory()})
		return nil
	}
	// A retry only completes the publication: the previous run may have been pruned by now.
	if _, err := results.Open(t.ctx, w.RunDirectory()); err != nil {
		if err := complete(); err != nil {
			return err
		}
	}
	emit(0, PublishedRun{w.RunDirectory()})
	return w.Publish(t.ctx, t.job.Keep, results.ListRunFiles)
}

// newRun returns the run that is being written, with the sizes of its lists.
func (t *task) newRun(written []WrittenList) (*results.Run, error) {
	run := &results.Run{Directory: t.job.Workspace.RunDirectory(), Manifest: t.newManifest(t.plan)}
	if actual, expected := len(written), len(lists.All(t.plan.Stats)); actual != expected {
		return nil, fmt.Errorf("the runner delivered %d of %d lists", actual, expected)
	}
	for _, w := range written {
		l, domain := w.List, &run.Corpus
		if l.Domain() < len(run.Domains) {
			domain = &run.Domains[l.Domain()]
		}
		domain.Excluded += w.Excluded
		switch domain.Keywords += w.Keywords; {
		case l.IsKeywords():
		case l.IsTerms():
			domain.Terms, domain.ListedTerms = w.Entries, w.Listed
		default:
			domain.Pairs[l.Relation().Name] = w.Entries
		}
	}
	return run, nil
}

// completeRun adds the changes, the report and the manifest to a run's lists.
func (t *task) completeRun(run *results.Run) error {
	previous, err := t.openPreviousRun()
	if t.plan.IsNewCorpus || previous == nil {
		previous, run.Previous = nil, ""
	}
	if err == nil {
		err = errors.Join(diff.Write(t.ctx, previous, run, t.spillOptions()), t.writeSkipped(run))
	}
	if err == nil {
		err = t.writeReport(previous, run)
	}
	if err != nil {
		return err
	}
	return t.writeManifest(run)
}

func (t *task) writeManifest(run *results.Run) error {
	if err := run.RecordChecksums(t.ctx); err != nil {
		return err
	}
	data, _ := json.MarshalIndent(run.Manifest, "", "  ") // every field is encodable
	return storage.WriteFile(t.ctx, storage.Join(run.Directory, results.ManifestFile), append(data, '\n'))
}

// newManifest returns the run's manifest, without the sizes of its lists.
func (t *task) newManifest(p *plan) results.Manifest {
	m := results.Manifest{
		Format: results.FormatVersion, ID: t.job.Workspace.ID, Previous: t.job.Workspace.Previous, Created: t.job.Created,
		Version: t.job.Version, Settings: results.Settings(t.job.Parameters), Inputs: t.job.Inputs, InputsHash: t.job.InputsHash,
	}
	domains := results.NewDomains(p.Stats)
	m.Fingerprint, m.Domains, m.Corpus = p.Fingerprint, domains[:p.Stats.CorpusIndex], domains[p.Stats.CorpusIndex]
	m.Skipped = map[string]int64{unsupportedFile: p.ReadStats.Unsupported.Count, damagedFile: p.ReadStats.Damaged.Count}
	maps.Copy(m.Skipped, p.ReadStats.Skipped)
	maps.DeleteFunc(m.Skipped, func(_ string, n int64) bool { return n == 0 })
	return m
}

func (t *task) writeSkipped(run *results.Run) error {
	stats := t.plan.ReadStats
	return results.WriteTable(t.ctx, storage.Join(run.Directory, results.SkippedFile), results.SkippedColumns, func(table *results.TableWriter[results.Skipped]) error {
		for _, f := range stats.ListSkipped() {
			table.Write(&results.Skipped{File: f.File, Position: f.Position(), Reason: cmp.Or(f.Reason, unsupportedFile)})
		}
		return nil
	})
}

func (t *task) writeReport(previous, run *results.Run) error {
	file, err := storage.Create(t.ctx, storage.Join(run.Directory, results.ReportFile))
	if err != nil {
		return err
	}
	defer file.Abort()
	out := bufio.NewWriter(file)
	sources := report.Sources{Previous: previous, Text: report.SampleText(t.ctx, t.job.Workspace, run)}
	if err := errors.Join(report.Write(t.ctx, out, run, sources), out.Flush()); err != nil {
		return err
	}
	return file.Commit()
}
