package runners

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/runtime/graphx"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/runtime/harness"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/util/hooks"
	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/prism"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/universal/extworker"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/universal/runnerlib"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"
)

// portableJob is a job for a runner that implements Beam's job API.
type portableJob struct {
	client  jobpb.JobServiceClient
	name    string
	options map[string]any // by their names in Beam's Java SDK, in snake case

	environment string // a graphx URN; empty for workers in this process
	config      string
	worker      string // the binary to send to the workers, if they need one

	timeout         time.Duration                                 // for a response from the job server, and for a heartbeat
	countHeartbeats func(context.Context) int64                   // nil disables the check
	afterCancel     func(ctx context.Context, jobID string) error // if not nil, completes the job server's Cancel
}

// getPrismClient is started once: Prism has no way to stop it.
var getPrismClient = sync.OnceValues(func() (jobpb.JobServiceClient, error) {
	return prism.CreateJobServer(context.Background(), prism.Options{})
})

func runOnPrism(ctx context.Context, p *beam.Pipeline, o Options) error {
	client, err := getPrismClient()
	if err != nil {
		return err
	}
	return portableJob{client: client, name: o.chooseJobName(), timeout: defaultWorkerTimeout}.run(ctx, p)
}

// disableRemoteLogging stops workers in this process from replacing its logger with one that writes to the runner.
var disableRemoteLogging = sync.OnceFunc(func() { hooks.DisableHook(harness.DefaultRemoteLoggingHook) })

func (j portableJob) run(ctx context.Context, p *beam.Pipeline) error {
	if j.environment == "" {
		disableRemoteLogging()
		pool, err := extworker.StartLoopback(ctx, 0)
		if err != nil {
			return err
		}
		defer func() { _ = pool.Stop(ctx) }() // it cannot fail
		j.environment, j.config = graphx.URNEnvExternal, pool.EnvironmentConfig(ctx)
	}
	prepareCtx, cancelPrepare := context.WithTimeout(ctx, j.timeout)
	defer cancelPrepare()
	token, preparation, err := j.prepare(prepareCtx, p)
	if err != nil {
		return err
	}
	// An interrupted submission could start a job whose ID is never returned.
	submitCtx, cancelSubmit := context.WithTimeout(context.WithoutCancel(ctx), j.timeout)
	defer cancelSubmit()
	id, err := runnerlib.Submit(submitCtx, j.client, preparation, token)
	if err != nil {
		return err
	}
	terminated, err := j.waitForTermination(ctx, id)
	if terminated {
		return err
	}
	return stopJob(ctx, id, err, func(ctx context.Context) error {
		_, err := j.client.Cancel(ctx, &jobpb.CancelJobRequest{JobId: id})
		if err == nil && j.afterCancel != nil {
			err = j.afterCancel(ctx, id)
		}
		return err
	})
}

// waitForTermination returns the job's result, or the reason to stop waiting for a job that has not terminated.
// It polls the state, since the message stream neither reports an unresponsive server nor survives a lost connection.
func (j portableJob) waitForTermination(ctx context.Context, id string) (terminated bool, err error) {
	streamCtx, closeStream := context.WithCancel(ctx)
	defer closeStream()
	streamResult := make(chan error, 1)
	go func() { streamResult <- runnerlib.WaitForCompletion(streamCtx, j.client, id) }()
	var streamErr error

	workers := newWatchdog(j.countHeartbeats, j.timeout)
	for tick, lastResponseTime := time.Tick(time.Second), time.Now(); ; {
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case streamErr = <-streamResult:
			streamResult = nil
		case <-tick:
		}
		state, err := j.getState(ctx, id)
		switch {
		case status.Code(err) == codes.NotFound:
			return false, errors.New("the job server no longer knows the job: it may have been restarted")
		case err != nil && time.Since(lastResponseTime) > j.timeout:
			return false, fmt.Errorf("the job server has not responded for %v (--worker-timeout): %s", j.timeout, status.Convert(err).Message())
		case err != nil:
			continue
		case state == jobpb.JobState_DONE:
			return true, nil
		case state == jobpb.JobState_CANCELLED:
			return true, errCancelled
		case state == jobpb.JobState_FAILED && streamResult == nil:
			return true, jobFailedError{cmp.Or(streamErr, fmt.Errorf("job %s failed: see the job server's log", id))}
		case state == jobpb.JobState_FAILED:
			time.AfterFunc(requestTimeout, closeStream) // only the stream has the cause
		}
		lastResponseTime = time.Now()
		if err := workers.checkHeartbeats(ctx); err != nil {
			return false, err
		}
	}
}

func (j portableJob) getState(ctx context.Context, id string) (jobpb.JobState_Enum, error) {
	ctx, cancel := context.WithTimeout(ctx, min(j.timeout, requestTimeout))
	defer cancel()
	event, err := j.client.GetState(ctx, &jobpb.GetJobStateRequest{JobId: id})
	return event.GetState(), err
}

// jobFailedError is the error of a job that the runner reports as failed.
type jobFailedError struct{ error }

// prepare sends the graph, the options and any worker binary to the job server.
func (j portableJob) prepare(ctx context.Context, p *beam.Pipeline) (token, preparation string, err error) {
	edges, _, err := p.Build()
	if err != nil {
		return "", "", err
	}
	environment, err := graphx.CreateEnvironment(ctx, j.environment, func(context.Context) string { return j.config })
	if err != nil {
		return "", "", err
	}
	if j.worker == "" {
		environment.Dependencies = nil
	}
	graph, err := graphx.Marshal(edges, &graphx.Options{Environment: environment})
	if err == nil && j.worker != "" {
		err = runnerlib.UpdateGoEnvironmentWorker(j.worker, graph)
	}
	if err != nil {
		return "", "", err
	}
	options := map[string]any{}
	for name, value := range j.options {
		options["beam:option:"+name+":v1"] = value
	}
	request := &jobpb.PrepareJobRequest{Pipeline: graph, JobName: j.name}
	if request.PipelineOptions, err = structpb.NewStruct(options); err != nil {
		return "", "", err
	}
	response, err := j.client.Prepare(ctx, request)
	if code := status.Code(err); code == codes.Unavailable || code == codes.DeadlineExceeded {
		return "", "", fmt.Errorf("no job server responds at --endpoint (scripts/flink starts one): %s", status.Convert(err).Message())
	}
	if err != nil {
		return "", "", fmt.Errorf("the job server rejected the job: %w", err)
	}
	preparation = response.GetPreparationId()
	if j.worker != "" {
		token, err = runnerlib.Stage(ctx, preparation, response.GetArtifactStagingEndpoint().GetUrl(), j.worker, response.GetStagingSessionToken())
	}
	return token, preparation, err
}

func (o Options) listExperiments() (list []any) {
	for name := range strings.FieldsFuncSeq("beam_fn_api,"+o.Beam["experiments"], func(r rune) bool { return r == ',' }) {
		list = append(list, name)
	}
	return list
}
