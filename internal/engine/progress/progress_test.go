package progress

import (
	"testing"
	"testing/synctest"
	"time"

	"termsift/internal/engine/workspace"
)

func TestTrackSendsHeartbeatsUntilStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := workspace.Workspace{Root: t.TempDir(), ID: "run"}
		reporter := NewReporter(w)
		stop := reporter.Track(t.Context(), Analyzing)
		time.Sleep(3*HeartbeatInterval + time.Millisecond)
		reporter.Add(t.Context(), 100) // within the interval, so only stop writes it
		stop()
		for range 2 {
			if state := Read(t.Context(), w); state.Heartbeats != 4 || state.Bytes != 100 || state.Activity != Analyzing {
				t.Errorf("state = %+v, expected 4 heartbeats and 100 bytes", state)
			}
			time.Sleep(time.Minute)
		}
	})
}
