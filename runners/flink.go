package runners

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/runtime/graphx"
	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"
	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/encoding/protojson"
)

// The values of --environment_type.
const (
	process  = "PROCESS"
	docker   = "DOCKER"
	external = "EXTERNAL"
	loopback = "LOOPBACK"
)

func (o Options) environmentType() string {
	return strings.ToUpper(cmp.Or(o.Beam["environment_type"], process))
}

func (o Options) validateFlink() error {
	if _, _, err := net.SplitHostPort(o.Beam["endpoint"]); err != nil {
		return fmt.Errorf("--endpoint %s: expected the job server's HOST:PORT, such as localhost:8099", o.Beam["endpoint"])
	}
	_, err := o.newFlinkJob()
	return err
}

func runOnFlink(ctx context.Context, p *beam.Pipeline, o Options) error {
	job, err := o.newFlinkJob()
	if err != nil {
		return err
	}
	connection, err := grpc.NewClient(o.Beam["endpoint"], grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer connection.Close()
	job.client = jobpb.NewJobServiceClient(connection)
	job.afterCancel = func(ctx context.Context, jobID string) error {
		return cancelOnCluster(ctx, job.client, o.Beam["endpoint"], jobID)
	}
	// Flink restarts no batch job that Beam submits, so the launcher does. The steps are idempotent, and reuse finished shards.
	for attempt, delay := 1, initialResubmitDelay; ; attempt, delay = attempt+1, 2*delay {
		// cancelOnCluster finds the job by its name, which must therefore be unique.
		job.options["job_name"] = job.name + "-" + strings.ToLower(rand.Text()[:8])
		err = job.run(ctx, p)
		switch {
		case err == nil || ctx.Err() != nil:
			return err
		case strings.Contains(err.Error(), fmt.Sprint("Process died with exit code ", exitBuildMismatch)):
			return errors.New("a task manager has another build of termsift: install this one there, or name theirs with --worker_binary")
		case workerNotExecutable.MatchString(err.Error()):
			return fmt.Errorf("a task manager cannot start termsift: install it at the same path there, or set its command in --environment_config: %w", err)
		case !isTransient(err):
			return err
		case attempt == maxAttempts:
			return fmt.Errorf("the job failed %d times, the last time with: %w", maxAttempts, err)
		}
		if o.OnResubmit != nil {
			o.OnResubmit(err)
		}
		if err := gax.Sleep(ctx, delay); err != nil {
			return err
		}
	}
}

// maxAttempts is the number of submissions of one job. The delays between them add up to more than the 50 s
// after which Flink stops scheduling on a lost task manager.
const maxAttempts = 6

// initialResubmitDelay doubles after each attempt. Tests shorten it.
var initialResubmitDelay = 2 * time.Second

// permanentFailure matches the failures that a resubmission would repeat: a DoFn's error or panic,
// and a cluster with too little network memory.
var permanentFailure = regexp.MustCompile(`DoFn\[UID:|panic: |Insufficient number of network buffers`)

// workerNotExecutable matches Java's ENOENT and EACCES from starting a process.
var workerNotExecutable = regexp.MustCompile(`IOException: error=(2|13),`)

// isTransient reports whether the job is over, and a resubmission may succeed.
func isTransient(err error) bool {
	_, failed := errors.AsType[jobFailedError](err)
	return failed && !permanentFailure.MatchString(err.Error()) || errors.Is(err, errNoHeartbeat)
}

func (o Options) newFlinkJob() (job portableJob, err error) {
	job = portableJob{name: o.chooseJobName(), config: o.Beam["environment_config"]}
	job.timeout, job.countHeartbeats = cmp.Or(o.WorkerTimeout, defaultWorkerTimeout), o.CountHeartbeats
	job.options = map[string]any{
		"experiments": o.listExperiments(),
		"parallelism": cmp.Or(o.Beam["parallelism"], "-1"),
		// Pipelined exchanges can deadlock where a collection is both a main and a side input.
		"execution_mode_for_batch": "BATCH_FORCED",
		// Keep a worker from one step to the next. Beam does so only if its classes come from Flink's own class loader.
		"environment_cache_millis": "10000",
	}
	switch o.environmentType() {
	case loopback:
	case process:
		job.environment = graphx.URNEnvProcess
		job.config, err = o.buildProcessConfig()
	case docker:
		job.environment, job.config = graphx.URNEnvDocker, cmp.Or(job.config, core.DefaultDockerImage)
		job.worker, err = o.findStaticWorker()
	case external:
		if job.config == "" {
			return job, errors.New("--environment_type EXTERNAL needs the worker pool's HOST:PORT in --environment_config")
		}
		job.environment = graphx.URNEnvExternal
		job.worker, err = o.findStaticWorker()
	default:
		err = fmt.Errorf("--environment_type %s: expected PROCESS, DOCKER, EXTERNAL or LOOPBACK", o.Beam["environment_type"])
	}
	return job, err
}

// buildProcessConfig makes the task managers start termsift itself, by default at the path that it has here.
func (o Options) buildProcessConfig() (string, error) {
	var config pipepb.ProcessPayload
	if err := protojson.Unmarshal([]byte(cmp.Or(o.Beam["environment_config"], "{}")), &config); err != nil {
		return "", fmt.Errorf(`--environment_config: expected JSON such as {"command":"/usr/local/bin/termsift"}: %w`, err)
	}
	binary, err := o.resolveWorkerBinary()
	if err != nil {
		return "", err
	}
	config.Command = cmp.Or(config.Command, binary)
	if config.Env == nil {
		config.Env = map[string]string{}
	}
	config.Env[buildVariable], err = hashBinary(binary)
	return protojson.Format(&config), err
}
