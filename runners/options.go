package runners

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The runners.
const (
	Direct   = "direct"
	Prism    = "prism"
	Flink    = "flink"
	Dataflow = "dataflow"
)

// Options select where a pipeline runs.
type Options struct {
	Runner  string            // Direct when empty
	Verbose bool              // return a failure's whole text, with Beam's plan and Java's stack trace
	Beam    map[string]string // the BeamFlags that were given, by name

	// InputBytes is the stored size of the inputs to analyze. It sets Dataflow's initial number of workers.
	InputBytes int64
	// CountHeartbeats returns a number that grows while any worker runs a task. If it is nil, WorkerTimeout does not apply.
	CountHeartbeats func(context.Context) int64
	// WorkerTimeout is how long a cluster's job may run without a heartbeat. 0 is the runner's default.
	WorkerTimeout time.Duration
	// OnResubmit, if not nil, is called before a Flink job is submitted again after an infrastructure failure.
	OnResubmit func(cause error)
}

// BeamFlag is one of Beam's own flags. Beam defines its type and default in package flag.
type BeamFlag struct {
	Name     string
	Runners  []string // the runners that it applies to
	Required bool
	Usage    string // empty for the less common ones, which Beam's documentation describes
}

var (
	onFlink    = []string{Flink}
	onDataflow = []string{Dataflow}
	onBoth     = []string{Flink, Dataflow}
)

// BeamFlags are the flags that Options.Beam may hold.
var BeamFlags = []BeamFlag{
	{"endpoint", onFlink, true, "the job server's `HOST:PORT`"},
	{"parallelism", onFlink, false, "use `N` task slots (default: the cluster's setting)"},
	{"environment_type", onFlink, false, "workers' `TYPE`: PROCESS (default), DOCKER, EXTERNAL or LOOPBACK"},
	{Name: "environment_config", Runners: onFlink},
	{"project", onDataflow, true, "the Google Cloud project's `ID`"},
	{"region", onDataflow, true, "the job's `REGION`"},
	{"staging_location", onDataflow, true, "a gs:// `DIRECTORY` for the worker binary and the graph"},
	{"max_num_workers", onDataflow, false, "scale to `N` workers at most"},
	{"worker_machine_type", onDataflow, false, "the workers' machine `TYPE`"},
	{"worker_binary", onBoth, false, "a static Linux termsift `FILE` for the workers (default: this one)"},
	{"job_name", onBoth, false, "the job's `NAME`"},
	{Name: "experiments", Runners: onBoth},
	{Name: "async", Runners: onDataflow},
	{Name: "autoscaling_algorithm", Runners: onDataflow},
	{Name: "dataflow_endpoint", Runners: onDataflow},
	{Name: "dataflow_kms_key", Runners: onDataflow},
	{Name: "dataflow_service_options", Runners: onDataflow},
	{Name: "disk_size_gb", Runners: onDataflow},
	{Name: "disk_type", Runners: onDataflow},
	{Name: "flexrs_goal", Runners: onDataflow},
	{Name: "labels", Runners: onDataflow},
	{Name: "network", Runners: onDataflow},
	{Name: "no_use_public_ips", Runners: onDataflow},
	{Name: "num_workers", Runners: onDataflow},
	{Name: "number_of_worker_harness_threads", Runners: onDataflow},
	{Name: "sdk_container_image", Runners: onDataflow},
	{Name: "service_account_email", Runners: onDataflow},
	{Name: "subnetwork", Runners: onDataflow},
	{Name: "temp_location", Runners: onDataflow},
	{Name: "template_location", Runners: onDataflow},
	{Name: "worker_zone", Runners: onDataflow},
}

func (o Options) runner() string { return cmp.Or(o.Runner, Direct) }

// Local reports whether the DoFns share this process.
func (o Options) Local() bool {
	return o.runner() == Direct || o.Runner == Prism || o.Runner == Flink && o.environmentType() == loopback
}

// Detached reports whether Run returns before the job has run: with --async, or in a Flex Template's
// launcher. The run's files must then be left in place, and there is no result to show.
func (o Options) Detached() bool {
	return o.Beam["async"] == "true" || o.Beam["template_location"] != ""
}

// Validate names the first flag that is wrong or missing. Dataflow's workers see no local disk,
// so there the paths that they will use, if given, must be on GCS.
func (o Options) Validate(paths ...string) error {
	if !slices.Contains([]string{Direct, Prism, Flink, Dataflow}, o.runner()) {
		return fmt.Errorf("--runner %s: expected direct, prism, flink or dataflow", o.Runner)
	}
	for _, name := range slices.Sorted(maps.Keys(o.Beam)) {
		if f, _ := findBeamFlag(name); !slices.Contains(f.Runners, o.Runner) {
			return fmt.Errorf("--%s needs --runner %s", name, strings.Join(f.Runners, " or "))
		}
	}
	var missing []string
	for _, f := range BeamFlags {
		if f.Required && slices.Contains(f.Runners, o.Runner) && o.Beam[f.Name] == "" {
			missing = append(missing, "--"+f.Name)
		}
	}
	switch {
	case o.WorkerTimeout != 0 && o.WorkerTimeout < minWorkerTimeout:
		return fmt.Errorf("--worker-timeout %v: must be at least %v", o.WorkerTimeout, minWorkerTimeout)
	case missing != nil:
		return errors.New("--runner " + o.Runner + " needs " + strings.Join(missing, ", "))
	case o.Runner == Flink:
		return o.validateFlink()
	case o.Runner == Dataflow:
		return o.validateDataflow(paths)
	}
	return nil
}

func findBeamFlag(name string) (BeamFlag, bool) {
	if i := slices.IndexFunc(BeamFlags, func(f BeamFlag) bool { return f.Name == name }); i >= 0 {
		return BeamFlags[i], true
	}
	return BeamFlag{}, false
}
