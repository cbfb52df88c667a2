// Package runners turns settings into a submission: to Beam's direct runner, Prism, Flink or Dataflow.
//
// Beam's entry point, beam.Run, cannot cancel a job, reports a cancelled one as a success and
// compiles the worker from source. So this package submits through the layer below it.
package runners

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners/direct" //nolint:staticcheck // the one runner that opens no port
)

// requestTimeout bounds one request about a submitted job, such as its cancellation.
const requestTimeout = 30 * time.Second

var errCancelled = errors.New("the job was cancelled")

// Run runs a pipeline to completion, and cancels it when ctx ends.
// A failure returns only its cause, unless o.Verbose is set.
func Run(ctx context.Context, p *beam.Pipeline, o Options) error {
	var err error
	switch o.runner() {
	case Direct:
		_, err = direct.Execute(ctx, p)
	case Prism:
		err = runOnPrism(ctx, p, o)
	case Flink:
		err = runOnFlink(ctx, p, o)
	case Dataflow:
		err = runOnDataflow(ctx, p, o)
	}
	if _, running := errors.AsType[orphanedJobError](err); ctx.Err() != nil && !running {
		return errCancelled
	}
	if err == nil || o.Verbose {
		return err
	}
	return extractCause(err)
}

// orphanedJobError is the error for a job that outlives its launcher.
type orphanedJobError struct {
	jobID             string
	reason, cancelErr error
}

func (e orphanedJobError) Error() string {
	return fmt.Sprintf("%v; job %s could not be cancelled, and may still run: %v", e.reason, e.jobID, e.cancelErr)
}

// stopJob calls cancel with a context that outlasts ctx, and returns reason, or an orphanedJobError.
func stopJob(ctx context.Context, jobID string, reason error, cancel func(context.Context) error) error {
	if ctx.Err() != nil {
		reason = errors.New("interrupted")
	}
	ctx, done := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer done()
	if err := cancel(ctx); err != nil {
		return orphanedJobError{jobID, reason, err}
	}
	return reason
}

// doFnFailure finds a DoFn's error between Beam's dump of the plan and Java's stack trace.
var doFnFailure = regexp.MustCompile(`(?s)^.*DoFn\[UID:[^\n]*\] failed:\n(.*?)(?:\n\tat .*)?$`)

func extractCause(err error) error {
	if match := doFnFailure.FindStringSubmatch(err.Error()); match != nil {
		return errors.New(strings.TrimSpace(match[1]))
	}
	return err
}

func (o Options) chooseJobName() string {
	return cmp.Or(o.Beam["job_name"], "termsift-"+strconv.FormatInt(time.Now().UnixMilli(), 10))
}
