// Package runnertest gives tests stand-ins, on loopback, for Flink's job server and for Dataflow's API.
// They take a job as the real services do, and run it on Prism, with a worker in another process.
// They inject the faults that a real Flink cannot be made to show, and need no Java.
package runnertest

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"testing"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/prism"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/universal/runnerlib"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/structpb"
)

// Cluster runs a graph until it ends or ctx does. Tests wrap one to inject faults.
type Cluster func(ctx context.Context, graph *pipepb.Pipeline) error

var getPrismClient = sync.OnceValues(func() (jobpb.JobServiceClient, error) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	return prism.CreateJobServer(context.Background(), prism.Options{})
})

// Execute runs a graph on Prism, which starts one worker.
func Execute(ctx context.Context, graph *pipepb.Pipeline) error {
	client, err := getPrismClient()
	if err != nil {
		return err
	}
	prepared, err := client.Prepare(ctx, &jobpb.PrepareJobRequest{Pipeline: graph, PipelineOptions: &structpb.Struct{}})
	if err != nil {
		return err
	}
	id, err := runnerlib.Submit(ctx, client, prepared.GetPreparationId(), "")
	if err != nil {
		return err
	}
	defer func() { _, _ = client.Cancel(context.WithoutCancel(ctx), &jobpb.CancelJobRequest{JobId: id}) }()
	return runnerlib.WaitForCompletion(ctx, client, id)
}

// job is a graph running on a Cluster.
type job struct {
	cancel context.CancelFunc
	done   chan struct{}
	state  jobpb.JobState_Enum // once done
	err    error
}

func startJob(t testing.TB, cluster Cluster, graph *pipepb.Pipeline) *job {
	ctx, cancel := context.WithCancel(t.Context())
	j := &job{cancel: cancel, done: make(chan struct{}), state: jobpb.JobState_DONE}
	go func() {
		defer close(j.done)
		if j.err = cluster(ctx, graph); ctx.Err() != nil {
			j.state = jobpb.JobState_CANCELLED
		} else if j.err != nil {
			j.state = jobpb.JobState_FAILED
		}
	}()
	t.Cleanup(func() { <-j.done })
	return j
}

// State is the job's state now.
func (j *job) State() jobpb.JobState_Enum {
	select {
	case <-j.done:
		return j.state
	default:
		return jobpb.JobState_RUNNING
	}
}

// Wait returns the state in which the job ends.
func (j *job) Wait() jobpb.JobState_Enum {
	<-j.done
	return j.state
}

// JobServer implements Beam's job API, for one job at a time.
type JobServer struct {
	jobpb.UnimplementedJobServiceServer
	*job
	Endpoint string
	Request  *jobpb.PrepareJobRequest // the last one
	Stop     func()                   // closes the port and all connections

	t       testing.TB
	cluster Cluster
}

// NewJobServer starts a job server that lasts as long as the test.
func NewJobServer(t testing.TB, cluster Cluster) *JobServer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &JobServer{Endpoint: listener.Addr().String(), t: t, cluster: cluster}
	server := grpc.NewServer()
	jobpb.RegisterJobServiceServer(server, s)
	go func() { _ = server.Serve(listener) }()
	s.Stop = server.Stop
	t.Cleanup(s.Stop)
	return s
}

// Prepare takes the graph and its options.
func (s *JobServer) Prepare(_ context.Context, request *jobpb.PrepareJobRequest) (*jobpb.PrepareJobResponse, error) {
	s.Request = request
	return &jobpb.PrepareJobResponse{}, nil
}

// Run starts the job.
func (s *JobServer) Run(context.Context, *jobpb.RunJobRequest) (*jobpb.RunJobResponse, error) {
	s.job = startJob(s.t, s.cluster, s.Request.GetPipeline())
	return &jobpb.RunJobResponse{JobId: "job-1"}, nil
}

// GetState returns the job's state.
func (s *JobServer) GetState(context.Context, *jobpb.GetJobStateRequest) (*jobpb.JobStateEvent, error) {
	return &jobpb.JobStateEvent{State: s.State()}, nil
}

// Cancel stops the job.
func (s *JobServer) Cancel(context.Context, *jobpb.CancelJobRequest) (*jobpb.CancelJobResponse, error) {
	s.cancel()
	return &jobpb.CancelJobResponse{State: jobpb.JobState_CANCELLING}, nil
}

// GetMessageStream waits for the job's end, and sends any failure as a Java runner would.
func (s *JobServer) GetMessageStream(_ *jobpb.JobMessagesRequest, stream jobpb.JobService_GetMessageStreamServer) error {
	j := s.job
	if j.Wait() == jobpb.JobState_FAILED {
		text := "java.lang.RuntimeException: " + j.err.Error() + "\n\n\tat org.apache.beam.runners.Example(Example.java:1)\n"
		message := &jobpb.JobMessage{Importance: jobpb.JobMessage_JOB_MESSAGE_ERROR, MessageText: text}
		_ = stream.Send(&jobpb.JobMessagesResponse{Response: &jobpb.JobMessagesResponse_MessageResponse{MessageResponse: message}})
	}
	return stream.Send(&jobpb.JobMessagesResponse{
		Response: &jobpb.JobMessagesResponse_StateResponse{StateResponse: &jobpb.JobStateEvent{State: j.state}},
	})
}
