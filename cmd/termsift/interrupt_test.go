//go:build slow

package main_test

import (
	"context"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"

	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

// waitUntil polls a condition. The deadline only keeps a broken job from hanging the test.
func (s *corpusFixture) waitUntil(p *process, description string, condition func() bool) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("timed out waiting for %s:\n%s", description, p.output())
		}
	}
}

// startBlocked starts a job on the fake GCS, and returns once the upload of its third cache file is blocked.
func (s *corpusFixture) startBlocked(flags ...string) (p *process, unblock func()) {
	s.Helper()
	var uploadCount atomic.Int64
	unblocked, unblock := context.WithCancel(s.Context())
	storagetest.Proxy(s.out, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Query().Get("name"), ".sift") && uploadCount.Add(1) == 3 {
			<-unblocked.Done()
		}
		next.ServeHTTP(w, r)
	})
	p = s.startRun(flags...)
	s.waitUntil(p, "the job to store a shard", func() bool { return uploadCount.Load() >= 3 })
	return p, unblock
}

var progressLine = regexp.MustCompile(`analyzing [1-9]\d*%`)

// checkInterrupt sends Ctrl-C to a job that shows progress, and checks that it publishes nothing and can be resumed.
func (r *refreshFixture) checkInterrupt(flags []string, isCancelled func() bool) {
	r.Helper()
	runs := r.listRunIDs()
	p, unblock := r.startBlocked(flags...)
	r.waitUntil(p, "a progress line", func() bool { return progressLine.MatchString(p.output()) })
	r.requireNoError(p.Process.Signal(os.Interrupt))
	r.expectExit(p, 1, "the job was cancelled")
	r.waitUntil(p, "the runner to report the job as cancelled", isCancelled)
	unblock()
	if !slices.Equal(r.listRunIDs(), runs) {
		r.Errorf("runs = %v, expected %v", r.listRunIDs(), runs)
	}
	r.checkTables(r.oldTables)
	r.resumeRun(r.newTables, flags...)
}

func TestInterruptOnDataflow(t *testing.T) {
	r, api := newRefreshFixture(t, storagetest.Bucket(t)), runnertest.NewDataflow(t, runnertest.Execute)
	r.checkInterrupt(append(api.Args(), "--runner=dataflow"), func() bool { return api.Wait() == jobpb.JobState_CANCELLED })
}
