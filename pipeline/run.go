package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/engine/progress"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/output/results"
	"termsift/internal/version"
	"termsift/runners"
	"termsift/transforms"
)

// Job is a run with a valid configuration and listed inputs. It has written nothing yet.
type Job struct {
	Config
	Runner  runners.Options
	Listing *corpus.Listing
	Crawl   *corpus.Listing // empty unless page counts come from files
}

// Result is how a run ended.
type Result struct {
	transforms.Outcome
	// Run is the run that was published or, if nothing had changed, the one before.
	// It is nil for a job that was submitted asynchronously.
	Run *results.Run
	// Languages has the result of each language of a bilingual run that was published.
	Languages []Result
}

// Prepare validates the configuration and lists the inputs. Any error is a usage error.
func Prepare(ctx context.Context, config Config, runner runners.Options) (*Job, error) {
	if err := cmp.Or(config.Validate(), runner.Validate(config.Out)); err != nil {
		return nil, err
	}
	listing, err := corpus.List(ctx, config.Inputs, config.Out)
	if err != nil {
		return nil, err
	}
	job := &Job{Config: config, Runner: runner, Listing: listing, Crawl: new(corpus.Listing)}
	if err := job.preparePageCounts(ctx); err != nil {
		return nil, err
	}
	var paths []string
	for _, file := range slices.Concat(listing.Files, job.Crawl.Files) {
		paths = append(paths, file.Path)
		job.Runner.InputBytes += file.Size
	}
	return job, runner.Validate(paths...)
}

// Run runs the job. It calls watch, if not nil, several times a second on a local disk, and less often on GCS.
func (j *Job) Run(ctx context.Context, watch func(progress.State)) (result Result, err error) {
	job, err := j.buildJobSpec(ctx)
	if err != nil {
		return result, err
	}
	w, err := workspace.Begin(ctx, j.Out)
	if err != nil {
		return result, err
	}
	p, s := beam.NewPipelineWithRoot()
	published, refs, err := j.saveAndBuildGraph(ctx, s, job, w)
	for _, ref := range refs {
		defer ref.Release()
	}
	if err == nil {
		if j.Runner.Detached() {
			transforms.RemoveTempFiles(s, published, w)
		}
		j.Runner.CountHeartbeats = func(ctx context.Context) int64 { return progress.Read(ctx, w).Heartbeats }
		stop := watchProgress(ctx, w, watch)
		err = runners.Run(ctx, p, j.Runner)
		if stop(); err == nil && j.Runner.Detached() {
			return result, nil
		}
	}
	result, err = resolveResult(context.WithoutCancel(ctx), w, err)
	if cleanupErr := w.Finish(ctx); err == nil {
		err = cleanupErr
	}
	return result, err
}

// saveAndBuildGraph stores the job in the workspace, and adds its transforms. The caller must release each reference.
func (j *Job) saveAndBuildGraph(ctx context.Context, s beam.Scope, job transforms.Job, w workspace.Workspace) (published transforms.Collection[transforms.PublishedRun], refs []transforms.JobRef, err error) {
	var ref transforms.JobRef
	if job.IsBilingual() {
		if ref, err = j.saveBilingualJob(ctx, &job, w); err == nil {
			published = buildBilingualGraph(s, job, ref)
		}
	} else if ref, err = j.saveJob(ctx, job, w); err == nil {
		published = buildGraph(s, job, transforms.ListShards(s, ref), ref)
	}
	return published, append(job.Languages, ref), err
}

// saveJob stores the job and its shards among the workspace's temporary files.
func (j *Job) saveJob(ctx context.Context, job transforms.Job, w workspace.Workspace) (transforms.JobRef, error) {
	job.Workspace = w
	return job.Save(ctx, j.Listing.SplitIntoShards(j.chooseShardSize()), j.Crawl.SplitIntoShards(j.chooseShardSize()))
}

// buildJobSpec resolves the language and the model, and returns the job without its workspace.
func (j *Job) buildJobSpec(ctx context.Context) (job transforms.Job, err error) {
	job = transforms.Job{Config: j.Config, Created: time.Now().UTC().Truncate(time.Second), Version: version.String(), Local: j.Runner.Local()}
	job.Unsupported = j.Listing.Unsupported
	if err := inheritFromPreviousRun(ctx, &job); err != nil {
		return job, err
	}
	if job.IsBilingual() {
		job.Language = transforms.BilingualLanguage
		return job, nil
	}
	err = j.resolveModel(ctx, &job)
	return job, err
}

// resolveModel sets the language and the model of a one-language job.
func (j *Job) resolveModel(ctx context.Context, job *transforms.Job) (err error) {
	var model *analyzer.Model
	if language := job.Language; job.CustomModel != nil {
		model, err = analyzer.ReadModel(job.CustomModel)
	} else {
		if language == transforms.AutoLanguage {
			if language, err = shardanalysis.DetectLanguage(ctx, j.Out, j.Listing, j.Input); err != nil {
				return err
			}
		}
		model, err = langregistry.LoadModel(language)
	}
	if err != nil {
		return err
	}
	job.Input.Language = model.Language()
	job.Language, job.Model = model.Language(), model.ID()
	return j.PageCounts.CheckLanguage(model.Language())
}

// resolveResult determines the result of a job, given its runner's error, which may be nil.
// A job that was published has succeeded, even if it was cancelled a moment later.
func resolveResult(ctx context.Context, w workspace.Workspace, runErr error) (result Result, err error) {
	published, err := w.IsPublished(ctx)
	if runErr != nil && !published {
		return result, runErr
	}
	if err == nil {
		result.Outcome, err = transforms.ReadOutcome(ctx, w)
	}
	switch {
	case err != nil:
		return result, err
	case result.Unchanged:
		w.ID = w.Previous
	case !published:
		return result, errors.New("the job ended without publishing")
	}
	if result.Run, err = results.Open(ctx, w.RunDirectory()); err == nil && !result.Unchanged {
		err = readLanguageResults(ctx, w, &result)
	}
	if err != nil {
		return result, fmt.Errorf("the run is published, but: %w", err)
	}
	return result, nil
}

func watchProgress(ctx context.Context, w workspace.Workspace, watch func(progress.State)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for tick := time.Tick(progress.Interval(w)); watch != nil; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				watch(progress.Read(ctx, w))
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}
