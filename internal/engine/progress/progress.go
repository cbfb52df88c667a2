// Package progress carries a job's progress from its workers to its launcher, through small files among
// the run's work files: Flink gives Beam's metrics only when a job has ended. No result depends on these
// files, so errors in writing and reading them are dropped.
package progress

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"termsift/internal/engine/workspace"
	"termsift/internal/storage"
)

// Analyzing is the activity during which State.Bytes grows.
const Analyzing = "analyzing"

const directory = "progress"

// HeartbeatInterval is the longest time between two reports of a process that runs a task.
const HeartbeatInterval = 10 * time.Second

// State is a job's progress.
type State struct {
	Activity string
	Since    time.Time
	Bytes    int64 // of the inputs, as stored; a retry counts again

	Heartbeats int64 // grows while any task runs
}

// Interval is the time between reports. GCS allows one write a second to an object, and charges for each.
func Interval(w workspace.Workspace) time.Duration {
	if storage.IsLocal(w.Root) {
		return 200 * time.Millisecond
	}
	return 5 * time.Second
}

// Reporter reports one process's progress. It is safe for concurrent use.
type Reporter struct {
	path     string
	interval time.Duration

	mutex         sync.Mutex
	state         State
	lastWriteTime time.Time
	writtenBytes  int64
	deferredWrite *time.Timer

	taskCount int // the calls of Track that are not stopped
}

// NewReporter returns a reporter with a file of its own, whose name starts with the process ID.
func NewReporter(w workspace.Workspace) *Reporter {
	return &Reporter{path: storage.Join(w.SharedPath(directory), fmt.Sprint(os.Getpid(), "-", rand.Text())), interval: Interval(w)}
}

// Track reports that a task of the activity has started, and sends heartbeats until stop is called.
// Once every task is stopped the reporter writes nothing, so its file can be deleted.
func (r *Reporter) Track(ctx context.Context, activity string) (stop func()) {
	r.mutex.Lock()
	r.taskCount++
	r.state.Heartbeats++
	r.mutex.Unlock()
	r.setActivity(ctx, activity)

	stopped := make(chan struct{})
	var heartbeats sync.WaitGroup
	heartbeats.Go(func() {
		for tick := time.Tick(HeartbeatInterval); ; {
			select {
			case <-stopped:
				return
			case <-tick:
				r.update(ctx, func(s *State) bool {
					s.Heartbeats++
					return false
				})
			}
		}
	})
	return func() {
		close(stopped)
		heartbeats.Wait()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if r.taskCount--; r.taskCount > 0 {
			return
		}
		r.cancelDeferredWrite()
		// Flink may now stop the process. GCS allows one write a second to an object.
		if r.state.Bytes > r.writtenBytes && ctx.Err() == nil && (r.interval < time.Second || time.Since(r.lastWriteTime) > time.Second) {
			r.writeState(ctx)
		}
	}
}

func (r *Reporter) setActivity(ctx context.Context, activity string) {
	r.update(ctx, func(s *State) bool {
		changed := s.Activity != activity
		if changed {
			s.Activity, s.Since = activity, time.Now()
		}
		return changed && r.interval < time.Second
	})
}

// Add adds bytes to the analyzed total.
func (r *Reporter) Add(ctx context.Context, bytes int64) {
	r.update(ctx, func(s *State) bool {
		s.Bytes += bytes
		return false
	})
}

// update reports a change now or, unless ctx has ended by then, when the interval is over.
func (r *Reporter) update(ctx context.Context, change func(*State) (urgent bool)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	urgent, wait := change(&r.state), r.interval-time.Since(r.lastWriteTime)
	if ctx.Err() != nil {
		return
	}
	r.cancelDeferredWrite()
	if urgent || wait <= 0 {
		r.writeState(ctx)
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if r.deferredWrite == timer && ctx.Err() == nil {
			r.writeState(ctx)
		}
	})
	r.deferredWrite = timer
}

func (r *Reporter) cancelDeferredWrite() {
	if r.deferredWrite != nil {
		r.deferredWrite.Stop()
		r.deferredWrite = nil
	}
}

func (r *Reporter) writeState(ctx context.Context) {
	data, _ := json.Marshal(r.state)
	_ = storage.WriteFile(ctx, r.path, data)
	r.lastWriteTime, r.writtenBytes = time.Now(), r.state.Bytes
}

// Read returns the bytes and heartbeats of all processes, and the activity that any of them began last.
func Read(ctx context.Context, w workspace.Workspace) (total State) {
	files, _ := storage.List(ctx, w.SharedPath(directory))
	for _, file := range files {
		var s State
		if data, err := storage.ReadFile(ctx, file.Path); err != nil || json.Unmarshal(data, &s) != nil || strings.Contains(file.Path, storage.PartialPrefix) {
			continue
		}
		total.Heartbeats += s.Heartbeats
		if total.Bytes += s.Bytes; s.Since.After(total.Since) {
			total.Activity, total.Since = s.Activity, s.Since
		}
	}
	return total
}
