package runners

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
)

func TestMain(m *testing.M) {
	beam.RegisterDoFn(&probeFn{})
	Init()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	initialResubmitDelay = time.Millisecond
	os.Exit(m.Run())
}

// probeFn creates the file MarkerPath, and then fails with Failure, panics, waits to be cancelled, or ends.
type probeFn struct {
	MarkerPath, Failure string
	Wait, Panic         bool
}

func (fn *probeFn) ProcessElement(ctx context.Context, _ []byte) error {
	err := os.WriteFile(fn.MarkerPath, nil, 0o666)
	if fn.Failure != "" {
		return errors.New(fn.Failure)
	}
	if fn.Panic {
		panic("probe")
	}
	if fn.Wait {
		<-ctx.Done()
	}
	return err
}

func (fn *probeFn) buildPipeline(t *testing.T) *beam.Pipeline {
	fn.MarkerPath = filepath.Join(t.TempDir(), "mark")
	p, s := beam.NewPipelineWithRoot()
	beam.ParDo0(s, fn, beam.Impulse(s))
	return p
}

func (fn *probeFn) hasRun() bool {
	_, err := os.Stat(fn.MarkerPath)
	return err == nil
}

// checkRunner checks Run's contract on a runner.
func checkRunner(t *testing.T, o Options) {
	t.Run("done", func(t *testing.T) {
		fn := &probeFn{}
		if err := Run(t.Context(), fn.buildPipeline(t), o); err != nil || !fn.hasRun() {
			t.Errorf("error = %v, ran = %v", err, fn.hasRun())
		}
	})
	t.Run("failed", func(t *testing.T) {
		fn := &probeFn{Failure: "a.jsonl: line 3:\nno text"}
		if err := Run(t.Context(), fn.buildPipeline(t), o); err == nil || err.Error() != fn.Failure {
			t.Errorf("error = %q, expected %q", err, fn.Failure)
		}
	})
	t.Run("panicked", func(t *testing.T) {
		err := Run(t.Context(), (&probeFn{Panic: true}).buildPipeline(t), o)
		if err == nil || !strings.Contains(err.Error(), "panic: probe") || !strings.Contains(err.Error(), "runners_test.go:") {
			t.Errorf("error = %v, expected the panic and its Go stack trace", err)
		}
	})
	t.Run("cancelled", func(t *testing.T) {
		fn := &probeFn{Wait: true}
		p := fn.buildPipeline(t)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for !fn.hasRun() && ctx.Err() == nil {
				time.Sleep(5 * time.Millisecond)
			}
			cancel()
		}()
		if err := Run(ctx, p, o); !errors.Is(err, errCancelled) {
			t.Errorf("error = %v", err)
		}
	})
}

func TestDirect(t *testing.T) { checkRunner(t, Options{}) }
func TestPrism(t *testing.T)  { checkRunner(t, Options{Runner: Prism}) }

func TestValidateNamesTheFlag(t *testing.T) {
	const cloud = "project=p region=r staging_location=gs://b/s "
	for _, c := range []struct{ runner, flags, expected string }{
		{"spark", "", "--runner spark: expected direct"},
		{"", "endpoint=localhost:1", "--endpoint needs --runner flink"},
		{Flink, "", "needs --endpoint"},
		{Flink, "endpoint=http://localhost:1", "HOST:PORT"},
		{Flink, "endpoint=localhost:1 environment_type=thread", "--environment_type thread"},
		{Flink, "endpoint=localhost:1 environment_type=external", "--environment_config"},
		{Flink, "endpoint=localhost:1 environment_config=/bin/termsift", "expected JSON"},
		{Dataflow, "region=r", "needs --project, --staging_location"},
		{Dataflow, cloud + "temp_location=/tmp", "--temp_location /tmp: expected gs://"},
		{Dataflow, cloud + "job_name=My_Job", "--job_name My_Job"},
		{Dataflow, cloud + "worker_binary=runners_test.go", "CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build"},
		{Dataflow, cloud + "worker_binary=runners_test.go worker_machine_type=c4a-standard-8", "GOARCH=arm64"},
	} {
		o := Options{Runner: c.runner, Beam: map[string]string{}}
		for pair := range strings.FieldsSeq(c.flags) {
			name, value, _ := strings.Cut(pair, "=")
			o.Beam[name] = value
		}
		if err := o.Validate(); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("%s %s: error = %v, expected %q", c.runner, c.flags, err, c.expected)
		}
	}
}
