package main_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"
	"golang.org/x/sync/errgroup"
	df "google.golang.org/api/dataflow/v1b3"
	"google.golang.org/protobuf/proto"

	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

// startJobServer starts a stand-in for a job server, and returns the flags that submit to it.
func startJobServer(t testing.TB, cluster runnertest.Cluster) []string {
	return []string{"--runner=flink", "--endpoint=" + runnertest.NewJobServer(t, cluster).Endpoint}
}

// Dataflow may run a bundle twice at once, which Flink never does. Here two workers each run the whole graph.
func TestConcurrentDuplicateExecution(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		r := newRefreshFixture(t, directory)
		r.resumeRun(r.newTables, startJobServer(t, func(ctx context.Context, graph *pipepb.Pipeline) error {
			var executions errgroup.Group
			for range 2 {
				executions.Go(func() error { return runnertest.Execute(ctx, proto.CloneOf(graph)) })
			}
			err := executions.Wait()
			if err != nil {
				t.Error(err) // the launcher ignores a failure that follows publishing
			}
			return err
		})...)
		if !strings.Contains(r.readChanges(), "walnut") {
			t.Errorf("changes:\n%s", r.readChanges())
		}
	})
}

func TestResubmissionAfterPublishing(t *testing.T) {
	r := newRefreshFixture(t, t.TempDir())
	var attemptCount atomic.Int64
	r.resumeRun(r.newTables, startJobServer(t, func(ctx context.Context, graph *pipepb.Pipeline) error {
		if err := runnertest.Execute(ctx, graph); err != nil {
			t.Error(err)
		}
		if attemptCount.Add(1) == 1 {
			return errors.New("a task manager was lost")
		}
		return nil
	})...)
	if attemptCount.Load() != 2 {
		t.Errorf("the job was submitted %d times, expected 2", attemptCount.Load())
	}
}

// launchTemplate does what Dataflow does with a launch request: it calls termsift with flags alone,
// and runs the job that this stages.
func (s *corpusFixture) launchTemplate(parameters map[string]string) {
	var metadata df.TemplateMetadata
	s.requireNoError(runnertest.Decode(bytes.NewReader(s.readFile("../../scripts/dataflow/metadata.json")), &metadata))
	api := runnertest.NewDataflow(s.TB, runnertest.Execute)
	staged := api.Flags["staging_location"] + "/job"
	args := append(api.Args(), "--runner=dataflow", "--job_name=refresh", "--template_location="+staged)
	help := s.expectExit(s.startCommand("run", "--help"), 0, "")
	for _, p := range metadata.Parameters {
		if p.Name != "inputs" && !strings.Contains(help, "--"+strings.ReplaceAll(p.Name, "_", "-")+" ") {
			s.Errorf("the template's parameter %s is not a flag", p.Name)
		}
		if value, given := parameters[p.Name]; given || !p.IsOptional {
			args = append(args, "--"+p.Name+"="+value)
			delete(parameters, p.Name)
		}
	}
	if len(parameters) > 0 {
		s.Errorf("the template does not take %v", parameters)
	}
	slices.Sort(args)
	before := s.listRunIDs()
	s.expectExit(s.startCommand(args...), 0, "")
	if !slices.Equal(s.listRunIDs(), before) {
		s.Error("the launcher ran the job")
	}
	s.requireNoError(api.Start(bytes.NewReader(s.readFile(staged))))
	if state := api.Wait(); state != jobpb.JobState_DONE {
		s.Fatalf("the job is %v", state)
	}
}

func TestFlexTemplate(t *testing.T) {
	r := newRefreshFixture(t, storagetest.Bucket(t))
	r.launchTemplate(map[string]string{"inputs": r.in, "out": r.out, "shard_size": "8KB", "keep": "1", "max_shrink": "0.2"})
	r.checkTables(r.newTables)
	if runs := r.listRunIDs(); len(runs) != 1 {
		t.Errorf("keep=1 left %v", runs)
	}
}
