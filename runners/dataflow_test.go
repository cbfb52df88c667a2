package runners

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"

	"termsift/runners/runnertest"
)

func TestDataflow(t *testing.T) {
	api := runnertest.NewDataflow(t, runnertest.Execute)
	o := Options{Runner: Dataflow, Beam: api.Flags, InputBytes: 5 << 29}
	o.Beam["max_num_workers"], o.Beam["no_use_public_ips"], o.Beam["labels"] = "50", "true", `{"team":"search"}`
	if err := o.Validate("gs://bucket/out", "crawl/"); err == nil || !strings.Contains(err.Error(), "crawl/: Dataflow's workers cannot reach") {
		t.Errorf("error = %v", err)
	}
	checkRunner(t, o)
	if state := api.Wait(); state != jobpb.JobState_CANCELLED {
		t.Errorf("the interrupted job is %v", state)
	}
	job, pool := api.Request, api.Request.Environment.WorkerPools[0]
	if job.Type != "JOB_TYPE_BATCH" || !dataflowJobName.MatchString(job.Name) || job.Labels["team"] != "search" {
		t.Errorf("job = %+v", job)
	}
	if pool.AutoscalingSettings.MaxNumWorkers != 50 || pool.IpConfiguration != "WORKER_IP_PRIVATE" || pool.NumWorkers != 3 {
		t.Errorf("pool = %+v", pool)
	}
}

func TestChooseInitialWorkerCount(t *testing.T) {
	for _, c := range []struct {
		inputBytes int64
		maxWorkers string
		expected   int64
	}{{0, "", 1}, {1<<30 + 1, "", 2}, {1 << 40, "", 16}, {1 << 40, "200", 200}, {1 << 40, "4", 4}} {
		o := Options{InputBytes: c.inputBytes, Beam: map[string]string{"max_num_workers": c.maxWorkers}}
		if actual := o.chooseInitialWorkerCount(); actual != c.expected {
			t.Errorf("%+v: %d workers", c, actual)
		}
	}
}

func TestDataflowWithoutHeartbeats(t *testing.T) {
	api := runnertest.NewDataflow(t, blockUntilCancelled)
	o := Options{Runner: Dataflow, Beam: api.Flags, WorkerTimeout: time.Second / 10, CountHeartbeats: countNoHeartbeats}
	if err := Run(t.Context(), new(probeFn).buildPipeline(t), o); !errors.Is(err, errNoHeartbeat) || api.Wait() != jobpb.JobState_CANCELLED {
		t.Errorf("error = %v", err)
	}
}

func TestConvertTemplateArgs(t *testing.T) {
	actual := convertTemplateArgs([]string{
		"--inputs=law=gs://b/law gs://b/*.{gz,zst}", "--max_shrink=0.2", "--min_cpu_platform=Skylake", "--out=gs://b/my_terms",
		"--runner=DataflowRunner", "--subnetwork=", "--template_location=gs://b/job",
	})
	expected := []string{
		"run", "--runner=dataflow", "--max-shrink=0.2", "--out=gs://b/my_terms", "--template_location=gs://b/job",
		"--", "law=gs://b/law", "gs://b/*.{gz,zst}",
	}
	if !slices.Equal(actual, expected) || flag.Lookup("min_cpu_platform").Value.String() != "Skylake" {
		t.Errorf("arguments = %q", actual)
	}
}
