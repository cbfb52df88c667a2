package transforms

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/direct" //nolint:staticcheck // runs the DoFns in this process

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/corpusstats"
)

func TestMain(m *testing.M) {
	beam.RegisterDoFn(&captureFn{})
	beam.Init()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// formatPhrase returns count copies of "WORD... lens", in which every word before lens is a dependent of lens.
func formatPhrase(count int, words ...string) string {
	var sentence strings.Builder
	for i, word := range words {
		tag, label := "ADJ", "amod"
		if word == "contact" {
			tag, label = "NOUN", "dep"
		}
		fmt.Fprintf(&sentence, "%d\t%s\t%[2]s\t%s\t_\t_\t%d\t%s\t_\t_\n", i+1, word, tag, len(words)+1, label)
	}
	fmt.Fprintf(&sentence, "%d\tlens\tlens\tNOUN\t_\t_\t0\troot\t_\t_\n\n", len(words)+1)
	return strings.Repeat(sentence.String(), count)
}

// fixture is a pipeline under construction. Its corpus is the C-value example of docs/method.md in the domain
// eyes, split over two shards, and "wide lens" twice in the domain photo.
type fixture struct {
	t        *testing.T
	pipeline *beam.Pipeline
	scope    beam.Scope
	job      Job
	ref      JobRef
}

func newFixture(t *testing.T, configure func(*Job)) *fixture {
	t.Helper()
	input := t.TempDir()
	for name, content := range map[string]string{
		"eyes/a.conllu":  formatPhrase(4, "soft", "contact") + formatPhrase(2, "hard", "contact"),
		"eyes/b.conllu":  formatPhrase(2, "soft", "contact") + formatPhrase(2, "contact"),
		"photo/a.conllu": formatPhrase(2, "wide"),
	} {
		path := filepath.Join(input, name)
		requireNoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		requireNoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	f := &fixture{t: t, job: Job{Config: DefaultConfig(), Local: true}}
	f.job.Language, f.job.Input.Language, f.job.Pattern, f.job.Rank = "en", "en", "paper", "cvalue"
	if configure != nil {
		configure(&f.job)
	}
	listing, err := corpus.List(t.Context(), []string{input}, "")
	requireNoError(t, err)
	f.job.Workspace, err = workspace.Begin(t.Context(), t.TempDir())
	requireNoError(t, err)
	shards := listing.SplitIntoShards(2 << 10)
	f.ref, err = f.job.Save(t.Context(), shards, shards)
	requireNoError(t, err)
	t.Cleanup(f.ref.Release)
	f.pipeline, f.scope = beam.NewPipelineWithRoot()
	return f
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) combineStatistics() Collection[Statistics] {
	s := f.scope
	return CombineStatistics(s, Flatten(s, AnalyzeShards(s, ListShards(s, f.ref)), FingerprintCrawl(s, ListCrawlShards(s, f.ref))))
}

func (f *fixture) planJob() (Collection[AnalyzedShard], Collection[EntryBlock]) {
	return PlanJob(f.scope, f.combineStatistics())
}

// stages are the collections of a job, up to its evidence.
type stages struct {
	ngrams     Collection[NGramCounts]
	texts      Collection[BatchText]
	words      Collection[FeatureBlock]
	histograms Collection[Histogram]
	ranks      Collection[RankTable]
	terms      Collection[EntryBlock]
	pairs      Collection[EntryBlock]
	buckets    Collection[ListBucket]
	evidence   Collection[FeatureBlock]
}

func (f *fixture) buildStages() (g stages) {
	s := f.scope
	analyzed, seeds := f.planJob()
	counts, texts := ReadBatches(s, analyzed)
	ngrams, triples := PartitionCounts(s, counts)
	nesting, words := CombineByDomain(s, ngrams)
	cvalues, histograms := ComputeCValue(s, nesting)
	g = stages{ngrams: ngrams, texts: texts, words: words, histograms: histograms, ranks: RankCValues(s, histograms)}
	g.terms, g.pairs = JoinRanks(s, cvalues, g.ranks), ScorePairs(s, ComputeMarginals(s, triples))
	buckets, targets := SelectShortlists(s, Flatten(s, seeds, g.terms, g.pairs))
	g.buckets, g.evidence = buckets, CollectEvidence(s, texts, targets, f.job.Local)
	return g
}

var captured sync.Map // by test name: a func(int, any)

type captureFn struct{ TestName string }

func (fn *captureFn) ProcessElement(key int, element beam.T) {
	store, _ := captured.Load(fn.TestName)
	store.(func(int, any))(key, element)
}

// runAndCollect executes the pipeline, and returns the collection's elements by key.
func runAndCollect[T any](f *fixture, collection Collection[T]) map[int][]T {
	f.t.Helper()
	byKey := map[int][]T{}
	captured.Store(f.t.Name(), func(key int, element any) { byKey[key] = append(byKey[key], element.(T)) })
	beam.ParDo0(f.scope, &captureFn{f.t.Name()}, collection.PCollection)
	requireNoError(f.t, f.run())
	return byKey
}

func (f *fixture) run() error {
	_, err := direct.Execute(f.t.Context(), f.pipeline)
	return err
}

// readRows merges the blocks of all keys, and returns the rows with the corpus's statistics.
func readRows[T blockElement](f *fixture, byKey map[int][]T) (*shuffle.MergeIterator, *corpusstats.Stats) {
	f.t.Helper()
	var blocks []shuffle.Block
	for _, elements := range byKey {
		blocks = append(blocks, toBlocks(elements)...)
	}
	process, err := loadProcessState(f.t.Context(), f.ref.Path)
	requireNoError(f.t, err)
	rows, err := shuffle.Merge(f.t.Context(), blocks, (&task{process, f.t.Context()}).spillOptions())
	requireNoError(f.t, err)
	f.t.Cleanup(rows.Close)
	return rows, process.plan.Stats
}
