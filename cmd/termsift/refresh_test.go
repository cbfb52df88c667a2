package main_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

func (s *corpusFixture) readChanges() string {
	return string(s.readFile(storage.Join(s.openLatest().Directory, results.ChangesFile)))
}

func (s *corpusFixture) listRunIDs() []string {
	ids := map[string]bool{}
	for name := range s.listFiles(storage.Join(s.out, "runs")) {
		id, _, _ := strings.Cut(name, "/")
		ids[id] = true
	}
	return slices.Sorted(maps.Keys(ids))
}

func TestRefreshEqualsCleanRun(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		s := newCorpusFixture(t, directory)
		s.run()
		pages := storage.Join(s.in, "pages.jsonl")
		for _, step := range []struct {
			name         string
			change       func()
			maxNewShards int // cache files: each new shard has a manifest and a batch
		}{
			{"added", s.addPages, 10},
			{"removed", func() { s.requireNoError(storage.Remove(t.Context(), storage.Join(s.in, "baking/loaf.txt"))) }, 2},
			{"appended to", func() {
				s.writeInput("pages.jsonl", append(s.readFile(pages), encodeRecord("banking", "The central bank raised the interest rate.")...))
			}, 3},
			{"edited, with the same size and time", func() {
				original, err := storage.Stat(t.Context(), pages)
				s.requireNoError(err)
				s.writeInput("pages.jsonl", bytes.Replace(s.readFile(pages), []byte("black hole"), []byte("white hole"), 2))
				if storage.IsLocal(pages) {
					s.requireNoError(os.Chtimes(pages, original.Modified, original.Modified))
				}
			}, 3},
		} {
			before := s.readTables(s.openLatest().Directory)
			step.change()
			expected := s.computeExpectedTables()
			if maps.Equal(before, expected) {
				t.Fatalf("a file was %s, which changes no table", step.name)
			}
			if added := s.resumeRun(expected); added-1 > step.maxNewShards { // one new file is the run's index of shards
				t.Errorf("a file was %s: %d new shards, expected at most %d", step.name, added-1, step.maxNewShards)
			}
			if step.name == "added" && !regexp.MustCompile(`(?m)^.*\bnew\b.*$`).MatchString(s.readChanges()) {
				t.Errorf("changes:\n%s", s.readChanges())
			}
		}

		runs := s.listRunIDs()
		s.expectExit(s.startRun(), 0, "Nothing has changed")
		if len(runs) != 5 || !slices.Equal(s.listRunIDs(), runs) {
			t.Errorf("runs went from %v to %v", runs, s.listRunIDs())
		}
	})
}

func TestNewThresholdAnalyzesNothing(t *testing.T) {
	s := newCorpusFixture(t, t.TempDir())
	s.run("--min-freq=3", "--min-pair-freq=3")
	flags := []string{"--min-freq=2", "--min-pair-freq=2", "--rank=freq", "--measure=chi2", "--top=20"}
	if added := s.resumeRun(s.computeExpectedTables(flags...), append(flags, "--keep=1")...); added != 1 {
		t.Errorf("%d new cache files, expected only the run's index of shards", added)
	}
	if strings.Count(s.readChanges(), "\n") != 1 {
		t.Errorf("expected no changes after a new threshold, got:\n%s", s.readChanges())
	}
	if runs := s.listRunIDs(); len(runs) != 1 {
		t.Errorf("--keep 1 left %v", runs)
	}
}

func TestMaxShrink(t *testing.T) {
	s := newCorpusFixture(t, t.TempDir())
	s.run()
	first := s.listRunIDs()
	s.requireNoError(os.Remove(filepath.Join(s.in, "pages.jsonl")))
	s.expectExit(s.startRun("--max-shrink=0.2"), 1, "--max-shrink allows 20%")
	if !slices.Equal(s.listRunIDs(), first) || s.openLatest().ID != first[0] {
		t.Errorf("runs = %v", s.listRunIDs())
	}
	s.resumeRun(s.computeExpectedTables(), "--max-shrink=1")
}

// backdateWorkFiles sets the modification time of every file in work/ to two days ago.
func (s *corpusFixture) backdateWorkFiles() {
	modTime := time.Now().Add(-48 * time.Hour)
	for _, file := range s.listFiles(filepath.Join(s.out, "work")) {
		s.requireNoError(os.Chtimes(file.Path, modTime, modTime))
	}
}

func TestOnlyOwnUnusedFilesAreRemoved(t *testing.T) {
	s := newCorpusFixture(t, t.TempDir())
	s.addPages()
	s.out = filepath.Join(s.in, "baking") // among the inputs, which must still be read
	s.run()
	const userContent = "\n" // has no words, since some of these files are inputs
	userFiles := []string{".notes", "work/notes", "work/shards/notes", "runs/notes/manifest.json", "latest/terms/notes"}
	for _, name := range userFiles {
		s.requireNoError(storage.WriteFile(t.Context(), filepath.Join(s.out, name), []byte(userContent)))
	}
	userFiles[4] = "runs/" + s.openLatest().ID + "/terms/notes"
	before, inputs := len(s.listShards()), s.readFile(filepath.Join(s.out, "loaf.txt"))

	s.backdateWorkFiles()
	s.requireNoError(os.Remove(filepath.Join(s.in, "more.jsonl")))
	s.resumeRun(newCorpusFixture(t, t.TempDir()).computeExpectedTables(), "--keep=1", "--max-shrink=1")
	if remainingCount := len(s.listShards()); remainingCount >= before {
		t.Errorf("%d shards of %d are left", remainingCount, before)
	}
	for _, name := range userFiles {
		if data := s.readFile(filepath.Join(s.out, name)); string(data) != userContent {
			t.Errorf("%s contains %q", name, data)
		}
	}
	if !bytes.Equal(s.readFile(filepath.Join(s.out, "loaf.txt")), inputs) {
		t.Error("an input has changed")
	}
	if work, _ := os.ReadDir(filepath.Join(s.out, "work")); len(work) != 2 {
		t.Errorf("work contains %v, expected the notes and the shards", work)
	}
}

func TestReservedPathsAndNewerFormatsAreRejected(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		s := newCorpusFixture(t, directory)
		for i, testCase := range []struct{ name, content, expectedMessage string }{
			{"latest.json", `{"version":"3.1"}`, "termsift did not create"},
			{"runs/1/loss.csv", "0.3", "termsift did not create"},
			{"work/thesis.tex", "Chapter 1", "termsift did not create"},
			{"latest.json", `{"format":99,"id":7}`, "from a newer termsift"},
		} {
			s.out = storage.Join(directory, "out"+string(rune('a'+i)))
			path := storage.Join(s.out, testCase.name)
			s.requireNoError(storage.WriteFile(t.Context(), path, []byte(testCase.content)))
			if p := s.startRun(); p.waitForExit() == 0 || !strings.Contains(p.output(), testCase.expectedMessage) {
				t.Errorf("%s: %s", testCase.name, p.output())
			}
			if len(s.listFiles(s.out)) != 1 || string(s.readFile(path)) != testCase.content {
				t.Errorf("%s: the directory now contains %v", testCase.name, s.listFiles(s.out))
			}
		}
	})
}

func TestNewerManifestIsRejected(t *testing.T) {
	s := newCorpusFixture(t, t.TempDir())
	s.run()
	manifest := filepath.Join(s.openLatest().Directory, results.ManifestFile)
	s.requireNoError(os.WriteFile(manifest, []byte(`{"format":99,"domains":7}`), 0o666))
	for _, p := range []*process{s.startRun("--keep=1"), s.startCommand("show", s.out, "black hole")} {
		if p.waitForExit() == 0 || !strings.Contains(p.output(), "has format 99") {
			t.Errorf("%v: %s", p.Args, p.output())
		}
	}
	if runs := s.listRunIDs(); len(runs) != 1 {
		t.Errorf("runs = %v", runs)
	}
}
