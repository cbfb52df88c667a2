package transforms

import (
	"strings"
	"testing"

	"termsift/internal/engine/workspace"
)

func saveTestJob(t *testing.T, job Job) JobRef {
	t.Helper()
	var err error
	if job.Workspace, err = workspace.Begin(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	ref, err := job.Save(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ref.Release)
	return ref
}

func TestPanicFailsBundleWithStackTrace(t *testing.T) {
	for _, local := range []bool{true, false} {
		b := newBundle(t.Context(), saveTestJob(t, Job{Local: local}))
		_ = b.submit(starting, func(*task) error { panic("index out of range") })
		if err := b.finish(); err == nil || !strings.Contains(err.Error(), "index out of range") || !strings.Contains(err.Error(), "dofn_test.go:") {
			t.Errorf("local=%t: error = %v, expected the panic's value and stack trace", local, err)
		}
	}
}

func TestClusterTaskEmitsInsideProcessElement(t *testing.T) {
	fn := taskFn[string]{Job: saveTestJob(t, Job{})}
	var emitted []string
	emit := func(_ int, element string) { emitted = append(emitted, element) }
	fn.StartBundle(t.Context(), emit)
	err := fn.runTask(starting, emit, func(_ *task, emit func(int, string)) error {
		emit(0, "output")
		return nil
	})
	if err != nil || len(emitted) != 1 {
		t.Errorf("before FinishBundle: emitted %q, error %v", emitted, err)
	}
	if err := fn.FinishBundle(t.Context(), emit); err != nil {
		t.Error(err)
	}
}
