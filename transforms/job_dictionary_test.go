package transforms

import (
	"bytes"
	"strings"
	"testing"

	"termsift/internal/engine/workspace"
)

func TestDictionaryMustFitMemory(t *testing.T) {
	dictionary := bytes.Repeat([]byte("heat pump\n"), 1e6)
	job := Job{Config: Config{Dictionary: dictionary, Memory: 100e6}, Workspace: workspace.Workspace{Root: t.TempDir(), ID: "run"}}
	if err := job.saveDictionary(t.Context()); err == nil || !strings.Contains(err.Error(), "--memory 131MB") {
		t.Fatalf("actual %v, expected the required memory", err)
	}
	job.Memory = 131e6
	if err := job.saveDictionary(t.Context()); err != nil || job.Dictionary != nil {
		t.Fatalf("actual %v, with %d bytes left in the job", err, len(job.Dictionary))
	}
	if err := job.loadDictionary(t.Context()); err != nil || !bytes.Equal(job.Dictionary, dictionary) {
		t.Errorf("actual %v and %d bytes", err, len(job.Dictionary))
	}
}
