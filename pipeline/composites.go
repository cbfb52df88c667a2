package pipeline

import (
	"context"
	"errors"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/engine/workspace"
	"termsift/transforms"
)

type (
	// Document is the input element of the composites.
	Document = transforms.Document
	// Term is the output element of ExtractTerms.
	Term = transforms.Term
	// Collocation is the output element of ExtractCollocations.
	Collocation = transforms.Collocation
)

// ExtractTerms takes a bounded PCollection<Document> in the global window, and returns a PCollection<Term>.
//
// config.Language or config.CustomModel must be set, and config.Inputs is ignored. config.Out must be a directory
// that every worker can reach: it holds the shuffle files, and receives a published run, as from the run command.
// The run begins when this function is called, so the pipeline can be executed only once.
func ExtractTerms(ctx context.Context, s beam.Scope, config Config, documents beam.PCollection) (beam.PCollection, error) {
	s, config.Only = s.Scope("termsift.ExtractTerms"), "terms"
	run, err := mineDocuments(ctx, s, config, documents)
	if err != nil {
		return beam.PCollection{}, err
	}
	return transforms.ReadTerms(s, run), nil
}

// ExtractCollocations is ExtractTerms for collocations: it returns a PCollection<Collocation>.
func ExtractCollocations(ctx context.Context, s beam.Scope, config Config, documents beam.PCollection) (beam.PCollection, error) {
	s, config.Only = s.Scope("termsift.ExtractCollocations"), "collocations"
	run, err := mineDocuments(ctx, s, config, documents)
	if err != nil {
		return beam.PCollection{}, err
	}
	return transforms.ReadCollocations(s, run), nil
}

func mineDocuments(ctx context.Context, s beam.Scope, config Config, documents beam.PCollection) (run transforms.Collection[transforms.PublishedRun], err error) {
	if config.Language == transforms.AutoLanguage && config.CustomModel == nil {
		return run, errors.New("the language cannot be detected while the graph is built: set Config.Language")
	}
	if config.IsBilingual() {
		return run, errors.New("a composite reads one language: set Config.Language to en or zh")
	}
	config.Inputs = []string{"PCollection<Document>"}
	if err := config.Validate(); err != nil {
		return run, err
	}
	j := &Job{Config: config, Listing: new(corpus.Listing), Crawl: new(corpus.Listing)}
	if err := j.preparePageCounts(ctx); err != nil {
		return run, err
	}
	job, err := j.buildJobSpec(ctx)
	if err != nil {
		return run, err
	}
	job.Local = false // the caller chooses the runner
	w, err := workspace.Begin(ctx, j.Out)
	if err != nil {
		return run, err
	}
	ref, err := j.saveJob(ctx, job, w)
	if err != nil {
		return run, errors.Join(err, w.Finish(ctx))
	}
	run = buildGraph(s, job, transforms.StageDocuments(s, ref, documents), ref)
	transforms.RemoveTempFiles(s, run, w)
	return run, nil
}
