package pipeline

import (
	"maps"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/direct" //nolint:staticcheck // the default runner

	"termsift/internal/engine/workspace"
	"termsift/internal/output/results"
	"termsift/runners"
	"termsift/transforms"
)

// runClusterGraph runs the graph that a cluster gets, in this process.
func runClusterGraph(t *testing.T, config Config) (*results.Run, beam.PipelineResult) {
	t.Helper()
	ctx := t.Context()
	j, err := Prepare(ctx, config, runners.Options{})
	if err != nil {
		t.Fatal(err)
	}
	job, err := j.buildJobSpec(ctx)
	if err != nil {
		t.Fatal(err)
	}
	job.Local = false
	w, err := workspace.Begin(ctx, config.Out)
	if err != nil {
		t.Fatal(err)
	}
	ref, err := j.saveJob(ctx, job, w)
	if err != nil {
		t.Fatal(err)
	}
	p, s := beam.NewPipelineWithRoot()
	buildGraph(s, job, transforms.ListShards(s, ref), ref)
	result, err := direct.Execute(ctx, p)
	if err != nil {
		t.Fatal(err)
	}
	run, err := results.Open(ctx, config.Out)
	if err != nil {
		t.Fatal(err)
	}
	return run, result
}

func TestClusterGraphGivesLocalTablesAndReportsMetrics(t *testing.T) {
	config := DefaultConfig()
	// The memory limit makes several batches in a group, and several spills in a task.
	config.Inputs, config.Out, config.Memory = writeShuffledCorpus(t), t.TempDir(), 400_000
	config.Inputs = append(config.Inputs, t.TempDir()+"/chinese.jsonl")
	writeFile(t, config.Inputs[3], `{"text":"`+strings.Repeat("这是一个用中文写成的页面。", 20)+`"}`)
	expected := readTables(t, runJob(t, func(*testConfig) {}, config.Inputs...))

	run, result := runClusterGraph(t, config)
	if len(expected) == 0 || !maps.Equal(readTables(t, run), expected) {
		t.Errorf("the cluster's graph differs from the local one's %d tables", len(expected))
	}
	counters := map[string]int64{}
	for _, counter := range result.Metrics().AllMetrics().Counters() {
		counters[counter.Name()] += counter.Result()
	}
	if expected := map[string]int64{"pages": 180, "words": run.Corpus.Words, "skipped_records": 1}; !maps.Equal(counters, expected) {
		t.Errorf("counters = %v, expected %v", counters, expected)
	}
}
