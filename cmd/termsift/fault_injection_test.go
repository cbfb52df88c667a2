package main_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

var trialCount = flag.Int("trials", 2, "the number of seeded times or offsets at which each fault is injected")

// refreshFixture is a corpusFixture with a published run, whose corpus has grown since.
type refreshFixture struct {
	*corpusFixture
	oldTables, newTables tables
	snapshot             map[string][]byte // the output directory's files
}

func newRefreshFixture(t *testing.T, directory string) *refreshFixture {
	r := &refreshFixture{corpusFixture: newCorpusFixture(t, directory), snapshot: map[string][]byte{}}
	r.flags = append(r.flags, "--keep=1")
	r.run()
	r.oldTables = r.readTables(r.openLatest().Directory)
	for name, file := range r.listFiles(r.out) {
		r.snapshot[name] = r.readFile(file.Path)
	}
	r.addPages()
	r.newTables = r.computeExpectedTables()
	return r
}

// restoreOutput restores the output directory to its state after the first run.
func (r *refreshFixture) restoreOutput() {
	r.requireNoError(storage.RemoveAll(r.Context(), r.out))
	for name, data := range r.snapshot {
		if !strings.HasPrefix(name, "latest/") {
			r.requireNoError(storage.WriteFile(r.Context(), storage.Join(r.out, name), data))
		}
	}
	if storage.IsLocal(r.out) {
		r.requireNoError(os.Symlink(filepath.Join("runs", r.openLatest().ID), filepath.Join(r.out, "latest")))
	}
}

// chooseKillPoint returns a fraction of a run. Half of the points are in the run's last fifth, in which it writes, publishes and cleans up.
func chooseKillPoint(random *rand.Rand, trial int) float64 {
	if trial%2 == 1 {
		return 0.8 + 0.2*random.Float64()
	}
	return random.Float64()
}

func TestKilledOnDisk(t *testing.T) {
	r := newRefreshFixture(t, t.TempDir())
	startTime := time.Now()
	r.run()
	runDuration := time.Since(startTime)
	random := rand.New(rand.NewPCG(1, 2))
	publishedCount := 0
	for trial := 0; trial < *trialCount; {
		r.restoreOutput()
		first := r.openLatest().ID
		p := r.startRun()
		timer := time.AfterFunc(time.Duration(chooseKillPoint(random, trial)*float64(runDuration)), func() { _ = p.Process.Kill() })
		if startTime = time.Now(); p.waitForExit() == 0 { // the run finished before the kill, so the trial is repeated
			timer.Stop()
			runDuration = time.Since(startTime)
			continue
		}
		r.expectExit(p, -1, "")
		r.checkTables(r.oldTables, r.newTables)
		if trial++; r.openLatest().ID != first {
			publishedCount++
		}
		r.resumeRun(r.newTables)
	}
	t.Logf("%d kills, %d of them after publishing", *trialCount, publishedCount)
}

// On GCS the kill point is exact: after a request has taken effect, and before its response.
func TestKilledOnGCS(t *testing.T) {
	r := newRefreshFixture(t, storagetest.Bucket(t))
	var remainingWrites atomic.Int64
	var target atomic.Pointer[process]
	storagetest.Proxy(r.out, func(w http.ResponseWriter, request *http.Request, next http.Handler) {
		next.ServeHTTP(w, request)
		if request.Method != http.MethodGet && remainingWrites.Add(-1) == 0 {
			_ = target.Load().Process.Kill()
		}
	})
	r.run()
	writeCount := -remainingWrites.Load()
	random := rand.New(rand.NewPCG(3, 4))
	publishedCount := 0
	for trial := range *trialCount {
		r.restoreOutput()
		first := r.openLatest().ID
		target.Store(r.startRun())
		remainingWrites.Store(1 + int64(chooseKillPoint(random, trial)*float64(writeCount-2)))
		r.expectExit(target.Load(), -1, "")
		r.checkTables(r.oldTables, r.newTables)
		if r.openLatest().ID != first {
			publishedCount++
		}
		r.resumeRun(r.newTables)
	}
	t.Logf("%d kills among %d writes, %d of them after publishing", *trialCount, writeCount, publishedCount)
}

func TestDamagedWorkFile(t *testing.T) {
	r := newRefreshFixture(t, t.TempDir())
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range *trialCount {
		r.restoreOutput()
		paths := slices.Sorted(maps.Keys(r.listShards()))
		path := paths[random.IntN(len(paths))]
		data := r.readFile(path)
		offset := random.IntN(len(data))
		if trial%2 == 0 {
			data[offset] ^= 1 << random.IntN(8)
		} else {
			data = data[:offset]
		}
		r.requireNoError(os.WriteFile(path, data, 0o666))
		before := r.listShards()
		r.run()
		r.checkTables(r.newTables)
		if _, rewrittenCount := r.listShards().countChanges(before); rewrittenCount > 2 { // a batch and its shard manifest
			t.Errorf("one damaged file caused %d files to be rewritten, expected at most 2", rewrittenCount)
		}
	}
}

func TestTwoRunsAtOnce(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		r := newRefreshFixture(t, directory)
		top5Tables := r.computeExpectedTables("--top=5")
		random := rand.New(rand.NewPCG(7, 8))
		for trial := range *trialCount / 2 {
			r.restoreOutput()
			first := r.startRun()
			time.Sleep(time.Duration(trial*random.IntN(20)) * time.Millisecond)
			second := r.startRun("--top=5")
			r.expectExit(first, 0, "")
			r.expectExit(second, 0, "")
			r.checkTables(r.newTables, top5Tables)
			r.resumeRun(r.newTables)
		}
	})
}

func TestFlakyGCS(t *testing.T) {
	r := newRefreshFixture(t, storagetest.Bucket(t))
	failureCount := storagetest.Flaky(r.out, 10)
	r.run()
	if failureCount.Load() < 4 {
		t.Errorf("only %d requests failed", failureCount.Load())
	}
	t.Logf("%d requests failed", failureCount.Load())
	r.checkTables(r.newTables)
}
