package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		requireNoError(t, storage.WriteFile(t.Context(), path, []byte("text")))
	}
}

// assertExistence checks that all paths exist if expected is true, and that none does otherwise.
func assertExistence(t *testing.T, expected bool, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, err := storage.Stat(t.Context(), path); (storage.IgnoreNotExist(err) != nil || err == nil) != expected {
			t.Errorf("%s: expected existence = %v; error = %v", path, expected, err)
		}
	}
}

// beginRun starts a run and writes a temporary file and a table.
func beginRun(t *testing.T, directory string) Workspace {
	t.Helper()
	w, err := Begin(t.Context(), directory)
	requireNoError(t, err)
	writeFiles(t, w.NewTempPath("count"), storage.Join(w.RunDirectory(), "terms/law.tsv"))
	return w
}

func publishRun(t *testing.T, w Workspace, keepCount int) error {
	listFiles := func(manifest []byte) ([]string, bool) { return []string{string(manifest)}, true }
	return errors.Join(storage.WriteFile(t.Context(), storage.Join(w.RunDirectory(), ManifestFile), []byte("terms/law.tsv")), w.Publish(t.Context(), keepCount, listFiles))
}

func completeRun(t *testing.T, directory string, keepCount int) Workspace {
	t.Helper()
	w := beginRun(t, directory)
	requireNoError(t, publishRun(t, w, keepCount))
	requireNoError(t, w.Finish(t.Context()))
	return w
}

func assertLatest(t *testing.T, w Workspace) {
	t.Helper()
	data, err := storage.ReadFile(t.Context(), storage.Join(w.Root, "latest.json"))
	if expected := `{"format":1,"id":"` + w.ID + `","path":"runs/` + w.ID + "\"}\n"; string(data) != expected {
		t.Errorf("latest.json = %s, %v; expected %s", data, err, expected)
	}
	if link, _ := os.Readlink(filepath.Join(w.Root, "latest")); storage.IsLocal(w.Root) && link != filepath.Join("runs", w.ID) {
		t.Errorf("latest links to %q", link)
	}
}

func TestLifeCycle(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		first := completeRun(t, directory, 0)
		failed := beginRun(t, directory)
		if published, err := failed.IsPublished(t.Context()); published || err != nil || failed.Previous != first.ID {
			t.Errorf("%+v: published = %v, %v", failed, published, err)
		}
		requireNoError(t, failed.Finish(t.Context()))
		assertExistence(t, false, failed.RunDirectory(), failed.SharedPath(""), first.SharedPath(""))
		if publishRun(t, failed, 0) == nil {
			t.Error("a worker published a run that its launcher had abandoned")
		}
		assertLatest(t, first)

		second := completeRun(t, directory, 0)
		requireNoError(t, second.Finish(t.Context()))
		assertLatest(t, second)
		assertExistence(t, true, first.RunDirectory(), second.RunDirectory())
	})
}

func TestConcurrentPublish(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		runs := []Workspace{beginRun(t, directory), beginRun(t, directory), beginRun(t, directory)}
		var group sync.WaitGroup
		for _, w := range append(runs, runs...) {
			group.Go(func() {
				err := publishRun(t, w, 0)
				if published, _ := w.IsPublished(t.Context()); err != nil || !published {
					t.Errorf("published = %v, %v", published, err)
				}
			})
		}
		group.Wait()
		assertLatest(t, slices.MaxFunc(runs, func(a, b Workspace) int { return strings.Compare(a.ID, b.ID) }))
	})
}

func TestPruneRuns(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		plain, annotated, compared := completeRun(t, directory, 0), completeRun(t, directory, 0), completeRun(t, directory, 0)
		userFiles := []string{storage.Join(annotated.RunDirectory(), "terms/law-edited.tsv"), storage.Join(directory, "runs/notes/manifest.json")}
		writeFiles(t, userFiles...)
		active := beginRun(t, directory)
		older, newer := completeRun(t, directory, 0), completeRun(t, directory, 2)
		assertExistence(t, false, plain.RunDirectory(), storage.Join(annotated.RunDirectory(), "terms/law.tsv"))
		assertExistence(t, true, append(userFiles, compared.RunDirectory(), active.RunDirectory(), older.RunDirectory(), newer.RunDirectory())...)
	})
}

func TestPruneRetainsUnreportedRun(t *testing.T) {
	unreported := beginRun(t, t.TempDir())
	requireNoError(t, publishRun(t, unreported, 1))
	completeRun(t, unreported.Root, 1)
	assertExistence(t, true, unreported.RunDirectory())
	backdateFiles(t, unreported.Root, publishTimeout)
	completeRun(t, unreported.Root, 1)
	assertExistence(t, false, unreported.RunDirectory())
}

func backdateFiles(t *testing.T, path string, duration time.Duration) {
	files, err := storage.List(t.Context(), path)
	requireNoError(t, err)
	for _, file := range files {
		requireNoError(t, os.Chtimes(file.Path, time.Time{}, time.Now().Add(-duration)))
	}
}

func TestRemoveStaleFiles(t *testing.T) {
	directory := t.TempDir()
	detached := beginRun(t, directory)
	requireNoError(t, publishRun(t, detached, 0))
	killed := beginRun(t, directory)
	unused, reused, userFiles := killed.CachePath("unused"), killed.CachePath("reused"), filepath.Join(directory, "work/shards/notes.txt")
	writeFiles(t, unused, reused, userFiles)
	backdateFiles(t, directory, 25*time.Hour)
	alive := beginRun(t, directory)

	requireNoError(t, beginRun(t, directory).Finish(t.Context()))
	assertExistence(t, false, killed.RunDirectory(), killed.SharedPath(""), detached.SharedPath(""))
	assertExistence(t, true, unused) // a failed run must not evict cache files

	_, touchErr := storage.Touch(t.Context(), reused)
	requireNoError(t, touchErr)
	completeRun(t, directory, 0)
	assertExistence(t, false, unused)
	assertExistence(t, true, reused, userFiles, detached.RunDirectory(), alive.RunDirectory(), alive.SharedPath(""))
}

func TestLongRunRetainsCacheFiles(t *testing.T) {
	long := Workspace{Root: t.TempDir(), ID: time.Now().UTC().Add(-48*time.Hour).Format(idLayout) + "-aaaaaa"}
	writeFiles(t, long.CachePath("early"))
	backdateFiles(t, long.Root, 47*time.Hour)
	writeFiles(t, long.NewTempPath("count"))
	completeRun(t, long.Root, 0)
	assertExistence(t, true, long.CachePath("early"))
}

func TestStaleSymlinkIsRepaired(t *testing.T) {
	w := completeRun(t, t.TempDir(), 0)
	requireNoError(t, os.Remove(filepath.Join(w.Root, "latest")))
	requireNoError(t, beginRun(t, w.Root).Finish(t.Context()))
	assertLatest(t, w)
}

func TestReservedPathsAreRejected(t *testing.T) {
	for _, name := range []string{"latest.json", "latest", "latest/a.txt", "runs", "runs/1/a.txt", "work/a.txt", "work/shards/a"} {
		directory := t.TempDir()
		writeFiles(t, filepath.Join(directory, name))
		_, err := Begin(t.Context(), directory)
		if files, _ := storage.List(t.Context(), directory); !errors.Is(err, ErrReservedPath) || len(files) != 1 {
			t.Errorf("%s: error = %v, files = %v", name, err, files)
		}
	}
	directory := t.TempDir()
	requireNoError(t, os.WriteFile(filepath.Join(directory, "latest.json"), []byte(`{"format":2,"id":7}`), 0o666))
	if _, err := Begin(t.Context(), directory); err == nil || !strings.Contains(err.Error(), "newer termsift") {
		t.Errorf("error = %v", err)
	}
}
