package runners

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/dataflow"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/dataflow/dataflowlib"
	"github.com/googleapis/gax-go/v2"
	df "google.golang.org/api/dataflow/v1b3"
	"google.golang.org/api/googleapi"

	"termsift/internal/storage"
)

const (
	// dataflowTimeout is how long Dataflow's API may be unreachable, and by default how long a running job
	// may have no heartbeat. It allows for the start of the workers' machines.
	dataflowTimeout = 30 * time.Minute

	// inputBytesPerWorker sets the initial number of workers: 16 shards of the default size for each.
	inputBytesPerWorker = 1 << 30
	// defaultInitialWorkerLimit applies without --max_num_workers: a job fails if its initial workers exceed the project's quota.
	defaultInitialWorkerLimit = 16
)

var dataflowJobName = regexp.MustCompile(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)

func (o Options) validateDataflow(paths []string) error {
	for _, name := range []string{"staging_location", "temp_location", "template_location"} {
		if path := o.Beam[name]; path != "" && storage.IsLocal(path) {
			return fmt.Errorf("--%s %s: expected gs://BUCKET/DIRECTORY", name, path)
		}
	}
	for _, path := range paths {
		if storage.IsLocal(path) {
			return fmt.Errorf("%s: Dataflow's workers cannot reach this disk; use a gs:// path", path)
		}
	}
	if !dataflowJobName.MatchString(o.chooseJobName()) {
		return fmt.Errorf("--job_name %s: expected lower-case letters, digits and hyphens, starting with a letter", o.chooseJobName())
	}
	_, err := o.findStaticWorker()
	return err
}

// dataflowJob is a job as Dataflow's API knows it.
type dataflowJob struct {
	api                 *df.ProjectsLocationsJobsService
	project, region, id string
}

func runOnDataflow(ctx context.Context, p *beam.Pipeline, o Options) error {
	if err := o.setDataflowFlags(); err != nil {
		return err
	}
	if o.Beam["template_location"] != "" {
		_, err := dataflow.Execute(ctx, p)
		return err
	}
	// The client's context must outlast ctx, to fetch a token for the cancellation.
	client, err := dataflowlib.NewClient(context.WithoutCancel(ctx), o.Beam["dataflow_endpoint"])
	if err != nil {
		return err
	}
	job := dataflowJob{api: client.Projects.Locations.Jobs, project: o.Beam["project"], region: o.Beam["region"]}
	if name := o.Beam["job_name"]; name != "" {
		// Beam would mistake the running job for this one.
		if other, _ := dataflowlib.GetRunningJobByName(client, job.project, job.region, name); other != nil {
			return fmt.Errorf("a job named %s is running already: %s", name, other.Id)
		}
	}
	result, err := dataflow.Execute(ctx, p)
	if err != nil || o.Detached() {
		return err
	}
	job.id = result.JobID()
	return job.waitForTermination(ctx, newWatchdog(o.CountHeartbeats, cmp.Or(o.WorkerTimeout, dataflowTimeout)))
}

// setDataflowFlags passes the options to Beam, which reads them from package flag.
func (o Options) setDataflowFlags() (err error) {
	// One process for each machine shares the model and --memory. Dataflow's default of one bundle for each core keeps it busy.
	flags := map[string]string{"experiments": "no_use_multiple_sdk_containers", "num_workers": strconv.FormatInt(o.chooseInitialWorkerCount(), 10)}
	maps.Copy(flags, o.Beam)
	flags["async"], flags["job_name"] = "true", o.chooseJobName()
	flags["worker_binary"], err = o.findStaticWorker()
	for name, value := range flags {
		err = errors.Join(err, flag.Set(name, value))
	}
	return err
}

// chooseInitialWorkerCount returns the default of --num_workers, from which the autoscaler starts.
func (o Options) chooseInitialWorkerCount() int64 {
	limit, _ := strconv.ParseInt(o.Beam["max_num_workers"], 10, 64) // 0 when absent
	return max(1, min((o.InputBytes+inputBytesPerWorker-1)/inputBytesPerWorker, cmp.Or(limit, defaultInitialWorkerLimit)))
}

func (j dataflowJob) waitForTermination(ctx context.Context, workers *watchdog) error {
	for delay, lastResponseTime := time.Second/4, time.Now(); ; delay = min(2*delay, 15*time.Second) {
		requestCtx, cancel := context.WithTimeout(ctx, requestTimeout)
		job, err := j.api.Get(j.project, j.region, j.id).Context(requestCtx).Do()
		cancel()
		if err == nil {
			lastResponseTime = time.Now()
			switch job.CurrentState {
			case "JOB_STATE_DONE":
				return nil
			case "JOB_STATE_FAILED":
				return j.fetchFailure(ctx)
			case "JOB_STATE_CANCELLED", "JOB_STATE_DRAINED", "JOB_STATE_UPDATED":
				return errCancelled
			case "JOB_STATE_RUNNING":
				err = workers.checkHeartbeats(ctx)
			default: // FlexRS queues a job for hours
				workers.resetTimeout()
			}
		}
		apiErr, _ := errors.AsType[*googleapi.Error](err)
		isClientError := apiErr != nil && apiErr.Code < http.StatusInternalServerError && apiErr.Code != http.StatusTooManyRequests
		if isClientError || errors.Is(err, errNoHeartbeat) || time.Since(lastResponseTime) > dataflowTimeout || gax.Sleep(ctx, delay) != nil {
			return stopJob(ctx, j.id, err, func(ctx context.Context) error {
				_, err := j.api.Update(j.project, j.region, j.id, &df.Job{RequestedState: "JOB_STATE_CANCELLED"}).Context(ctx).Do()
				return err
			})
		}
	}
}

// fetchFailure returns the job's first error: the later ones only say that it was retried and failed.
func (j dataflowJob) fetchFailure(ctx context.Context) error {
	messages, err := j.api.Messages.List(j.project, j.region, j.id).MinimumImportance("JOB_MESSAGE_ERROR").Context(ctx).Do()
	if err != nil || len(messages.JobMessages) == 0 {
		return fmt.Errorf("job %s failed: see its page in Dataflow's console", j.id)
	}
	return fmt.Errorf("job %s failed: %s", j.id, messages.JobMessages[0].MessageText)
}
