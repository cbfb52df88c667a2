package results

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func writeTempFiles(t *testing.T, files map[string]string) string {
	directory, tree := t.TempDir(), fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(directory, tree); err != nil {
		t.Fatal(err)
	}
	return directory
}

func TestOpenFindsTheLatestRun(t *testing.T) {
	outputDirectory := writeTempFiles(t, map[string]string{
		"latest.json":          `{"format":1,"id":"b","path":"runs/b"}`,
		"runs/a/manifest.json": `{"format":1,"id":"a"}`,
		"runs/b/manifest.json": `{"format":1,"id":"b"}`,
	})
	for directory, expected := range map[string]string{outputDirectory: "b", filepath.Join(outputDirectory, "runs", "a"): "a"} {
		if run, err := Open(t.Context(), directory); err != nil || run.ID != expected {
			t.Errorf("Open(%s) = %+v, %v; expected run %s", directory, run, err, expected)
		}
	}
	if _, err := Open(t.Context(), t.TempDir()); !errors.Is(err, ErrNoRun) {
		t.Errorf("empty directory: error = %v, expected ErrNoRun", err)
	}
}

func TestOpenRejectsNewerFormat(t *testing.T) {
	_, err := Open(t.Context(), writeTempFiles(t, map[string]string{ManifestFile: `{"format":2,"domains":{"new":"shape"}}`}))
	if err == nil || !strings.Contains(err.Error(), "upgrade termsift") {
		t.Errorf("error = %v", err)
	}
}
