package runners

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"

	"termsift/runners/runnertest"
)

func TestRealFlink(t *testing.T) {
	endpoint := os.Getenv("TERMSIFT_JOB_SERVER")
	if endpoint == "" {
		t.Skip("TERMSIFT_JOB_SERVER is not set: see .ci/checks/clusters")
	}
	for _, environment := range []string{process, loopback} {
		t.Run(environment, func(t *testing.T) {
			checkRunner(t, Options{
				Runner: Flink, Beam: map[string]string{"endpoint": endpoint, "environment_type": environment},
				OnResubmit: func(cause error) { t.Errorf("resubmitted after: %v", cause) },
			})
		})
	}
}

func newFlinkOptions(endpoint string) Options {
	return Options{Runner: Flink, Beam: map[string]string{"endpoint": endpoint}}
}

func blockUntilCancelled(ctx context.Context, _ *pipepb.Pipeline) error {
	<-ctx.Done()
	return ctx.Err()
}

func countNoHeartbeats(context.Context) int64 { return 0 }

func TestResubmissionLimit(t *testing.T) {
	for failure, expectedAttempts := range map[string]int{
		"TaskManager with id 1 is no longer reachable": maxAttempts,
		"DoFn[UID:1, Name: step] failed:\nbad input":   1,
		"java.io.IOException: error=2, No such file":   1,
	} {
		server := runnertest.NewJobServer(t, func(context.Context, *pipepb.Pipeline) error { return errors.New(failure) })
		o, attempts := newFlinkOptions(server.Endpoint), 1
		o.OnResubmit = func(error) { attempts++ }
		if err := Run(t.Context(), new(probeFn).buildPipeline(t), o); err == nil || attempts != expectedAttempts {
			t.Errorf("%q: error = %v after %d attempts, expected %d", failure, err, attempts, expectedAttempts)
		}
	}
}

// shortWorkerTimeout also limits the job server's responses, so it allows for a loaded machine.
const shortWorkerTimeout = 5 * time.Second

func TestJobWithoutHeartbeatsIsCancelledAndResubmitted(t *testing.T) {
	var jobCount atomic.Int64
	server := runnertest.NewJobServer(t, func(ctx context.Context, graph *pipepb.Pipeline) error {
		if jobCount.Add(1) == 1 {
			return blockUntilCancelled(ctx, graph)
		}
		return nil
	})
	o := newFlinkOptions(server.Endpoint)
	o.WorkerTimeout, o.CountHeartbeats = shortWorkerTimeout, countNoHeartbeats
	o.OnResubmit = func(cause error) {
		if !errors.Is(cause, errNoHeartbeat) || server.Wait() != jobpb.JobState_CANCELLED {
			t.Errorf("resubmitted after: %v", cause)
		}
	}
	if err := Run(t.Context(), new(probeFn).buildPipeline(t), o); err != nil || jobCount.Load() != 2 {
		t.Errorf("error = %v after %d jobs, expected none after 2", err, jobCount.Load())
	}
}

func TestJobServerLostDuringJob(t *testing.T) {
	server := runnertest.NewJobServer(t, blockUntilCancelled)
	o := newFlinkOptions(server.Endpoint)
	o.WorkerTimeout, o.CountHeartbeats = shortWorkerTimeout, func(context.Context) int64 {
		server.Stop()
		return 1
	}
	err := Run(t.Context(), new(probeFn).buildPipeline(t), o)
	if _, orphaned := errors.AsType[orphanedJobError](err); !orphaned || !strings.Contains(err.Error(), "has not responded") {
		t.Errorf("error = %v", err)
	}
}

func TestResolveRESTURL(t *testing.T) {
	for master, expected := range map[string]string{
		"[local]": "", "[auto]": "", "": "", "localhost:8081": "http://beam:8081", "http://flink:8081": "http://flink:8081",
	} {
		if actual, _ := resolveRESTURL(master, "beam:8099"); actual != expected {
			t.Errorf("%q resolves to %q, expected %q", master, actual, expected)
		}
	}
}

func TestNoJobServer(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	o := newFlinkOptions(listener.Addr().String())
	if err := Run(t.Context(), new(probeFn).buildPipeline(t), o); err == nil || !strings.Contains(err.Error(), "no job server responds") {
		t.Errorf("error = %v", err)
	}
}

func TestWorkerExitsOnBuildMismatch(t *testing.T) {
	self, _ := Options{}.resolveWorkerBinary()
	t.Setenv(buildVariable, "another")
	worker := exec.Command(self, "--id=1", "--provision_endpoint=")
	if output, _ := worker.CombinedOutput(); worker.ProcessState.ExitCode() != exitBuildMismatch {
		t.Errorf("%v: %s", worker.ProcessState, output)
	}
}
