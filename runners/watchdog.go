package runners

import (
	"context"
	"errors"
	"fmt"
	"time"

	"termsift/internal/engine/progress"
)

const (
	defaultWorkerTimeout = 10 * time.Minute
	minWorkerTimeout     = 2 * progress.HeartbeatInterval
)

var errNoHeartbeat = errors.New("no worker has sent a heartbeat")

// watchdog detects a job that its runner reports as running, but in which no worker runs a task.
type watchdog struct {
	countHeartbeats func(context.Context) int64 // nil disables the watchdog
	timeout         time.Duration

	heartbeatCount               int64
	lastHeartbeatTime, lastCheck time.Time
}

func newWatchdog(countHeartbeats func(context.Context) int64, timeout time.Duration) *watchdog {
	return &watchdog{countHeartbeats: countHeartbeats, timeout: timeout, lastHeartbeatTime: time.Now(), lastCheck: time.Now()}
}

func (w *watchdog) resetTimeout() { w.lastHeartbeatTime = time.Now() }

// checkHeartbeats returns errNoHeartbeat once the count has not grown for the timeout.
// Counting reads a file of each worker, so it is done at most ten times in one timeout.
func (w *watchdog) checkHeartbeats(ctx context.Context) error {
	if w.countHeartbeats == nil || time.Since(w.lastCheck) < w.timeout/10 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, w.timeout)
	defer cancel()
	w.lastCheck = time.Now()
	if count := w.countHeartbeats(ctx); count > w.heartbeatCount {
		w.heartbeatCount = count
		w.resetTimeout()
	}
	if time.Since(w.lastHeartbeatTime) > w.timeout {
		return fmt.Errorf("%w for %v (--worker-timeout)", errNoHeartbeat, w.timeout)
	}
	return nil
}
