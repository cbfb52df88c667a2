package main_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// corpusFixture is a corpus and its output directory, on a disk or on the fake GCS, with termsift run as a process.
type corpusFixture struct {
	testing.TB
	in, out string
	flags   []string
}

// newCorpusFixture fills directory/crawl with small files that are packed, and one that is split, in about ten shards.
func newCorpusFixture(t *testing.T, directory string) *corpusFixture {
	s := &corpusFixture{t, storage.Join(directory, "crawl"), storage.Join(directory, "out"), []string{"--shard-size=8KB", "--lang=en"}}
	examples := os.DirFS("../../examples/en")
	names, err := fs.Glob(examples, "*/*.txt")
	s.requireNoError(err)
	var records []byte
	for i, name := range names {
		text, err := fs.ReadFile(examples, name)
		s.requireNoError(err)
		if i%3 != 0 {
			s.writeInput(name, text)
			continue
		}
		for line := range strings.Lines(string(text)) {
			records = append(records, encodeRecord(filepath.Dir(name), line)...)
		}
	}
	s.writeInput("pages.jsonl", records)
	return s
}

func encodeRecord(domain, text string) []byte {
	data, _ := json.Marshal(map[string]string{"domain": domain, "text": text})
	return append(data, '\n')
}

func (s *corpusFixture) requireNoError(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *corpusFixture) readFile(path string) []byte {
	s.Helper()
	data, err := storage.ReadFile(s.Context(), path)
	s.requireNoError(err)
	return data
}

func (s *corpusFixture) writeInput(name string, data []byte) {
	s.Helper()
	s.requireNoError(storage.WriteFile(s.Context(), storage.Join(s.in, name), data))
}

// addPages adds pages that change the tables, in several new shards. The pages are distinct: shards with equal pages
// share a cache file, which two workers may write at once, and countChanges would report that as a rewrite.
func (s *corpusFixture) addPages() {
	text := strings.Repeat("She folds the cold pastry dough and bakes a rich walnut tart. ", 20)
	var records []byte
	for i := range 25 {
		records = append(records, encodeRecord("baking", fmt.Sprintf("%sIt serves %d.", text, i+2))...)
	}
	s.writeInput("more.jsonl", records)
}

// process is a termsift that has been started.
type process struct {
	*exec.Cmd
	lock        sync.Mutex
	outputBytes []byte
}

func (p *process) Write(data []byte) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.outputBytes = append(p.outputBytes, data...)
	return len(data), nil
}

func (p *process) output() string {
	p.lock.Lock()
	defer p.lock.Unlock()
	return string(p.outputBytes)
}

// waitForExit returns the process's exit code, which is -1 after a kill.
func (p *process) waitForExit() int {
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

func (s *corpusFixture) startCommand(args ...string) *process {
	s.Helper()
	p := &process{Cmd: exec.CommandContext(s.Context(), "termsift", args...)}
	p.Stdout, p.Stderr = p, p
	s.requireNoError(p.Start())
	return p
}

func (s *corpusFixture) startRun(flags ...string) *process {
	s.Helper()
	return s.startCommand(slices.Concat([]string{"run", s.in, "--out", s.out}, s.flags, flags)...)
}

// expectExit checks that p exits with status and prints expectedText, and returns its output.
func (s *corpusFixture) expectExit(p *process, status int, expectedText string) string {
	s.Helper()
	if actual := p.waitForExit(); actual != status || !strings.Contains(p.output(), expectedText) {
		s.Fatalf("%v: status %d, expected %d and %q:\n%s", p.Args, actual, status, expectedText, p.output())
	}
	return p.output()
}

func (s *corpusFixture) run(flags ...string) {
	s.Helper()
	s.expectExit(s.startRun(flags...), 0, "")
}

func (s *corpusFixture) openLatest() *results.Run {
	s.Helper()
	run, err := results.Open(s.Context(), s.out)
	s.requireNoError(err)
	return run
}

// listFiles returns the files below a directory by their names in it.
func (s *corpusFixture) listFiles(directory string) map[string]storage.FileInfo {
	s.Helper()
	list, err := storage.List(s.Context(), directory)
	s.requireNoError(storage.IgnoreNotExist(err))
	files := map[string]storage.FileInfo{}
	for _, file := range list {
		files[filepath.ToSlash(file.Path[len(directory)+1:])] = file
	}
	return files
}

// tables are a run's lists, by file name.
type tables map[string]string

func (s *corpusFixture) readTables(directory string) tables {
	s.Helper()
	files, found := s.listFiles(directory), tables{}
	for _, name := range []string{results.ManifestFile, results.ChangesFile, results.ReportFile, results.SkippedFile} {
		if files[name].Size == 0 {
			s.Fatalf("%s lacks %s", directory, name)
		}
		delete(files, name)
	}
	for name, file := range files {
		if !strings.HasPrefix(filepath.Base(name), storage.PartialPrefix) {
			found[name] = string(s.readFile(file.Path))
		}
	}
	if !slices.ContainsFunc(slices.Collect(maps.Values(found)), func(table string) bool { return strings.Count(table, "\n") > 1 }) {
		s.Fatalf("no table in %s has a data row", directory)
	}
	return found
}

// computeExpectedTables returns the tables of a run on the direct runner with nothing to reuse.
func (s *corpusFixture) computeExpectedTables(flags ...string) tables {
	s.Helper()
	fresh := *s
	fresh.out = s.TempDir()
	fresh.run(flags...)
	if run := fresh.openLatest(); run.Domains[0].ListedTerms == 0 {
		s.Fatalf("no terms to compare: %+v", run.Domains)
	}
	return fresh.readTables(fresh.openLatest().Directory)
}

// checkTables checks that the latest run is complete, and has one of the given sets of tables.
func (s *corpusFixture) checkTables(allowed ...tables) {
	s.Helper()
	directories := []string{s.openLatest().Directory}
	if link := storage.Join(s.out, "latest"); storage.IsLocal(link) {
		directories = append(directories, link)
	}
	for _, directory := range directories {
		actual := s.readTables(directory)
		if slices.ContainsFunc(allowed, func(expected tables) bool { return maps.Equal(actual, expected) }) {
			continue
		}
		for name, expected := range allowed[0] {
			if actual[name] != expected {
				s.Fatalf("%s in %s is\n%.600s\nexpected\n%.600s", name, directory, actual[name], expected)
			}
		}
		s.Fatalf("%s has too many files: %v", directory, slices.Sorted(maps.Keys(actual)))
	}
}

// shards are the finished shards. Each one's value changes when it is written again, and not when it is reused.
type shards map[string]any

func (s *corpusFixture) listShards() shards {
	s.Helper()
	found := shards{}
	for name, file := range s.listFiles(storage.Join(s.out, "work/shards")) {
		if !strings.HasSuffix(name, ".sift") {
			continue
		}
		found[file.Path] = file.Generation
		if storage.IsLocal(file.Path) {
			// The link keeps the file system from giving the same identity to a later file.
			_ = os.Link(file.Path, filepath.Join(filepath.Dir(s.out), fmt.Sprint(".link-", time.Now().UnixNano())))
			info, err := os.Stat(file.Path)
			s.requireNoError(err)
			found[file.Path] = info
		}
	}
	return found
}

// countChanges counts the shards that are new, and those that were written again.
func (current shards) countChanges(before shards) (added, rewritten int) {
	for path, version := range current {
		previous, known := before[path]
		if info, local := version.(fs.FileInfo); !known {
			added++
		} else if local && !os.SameFile(info, previous.(fs.FileInfo)) || !local && version != previous {
			rewritten++
		}
	}
	return added, rewritten
}

// resumeRun runs termsift, which must reanalyze no finished shard and publish expected. It returns the number of new shards.
func (s *corpusFixture) resumeRun(expected tables, flags ...string) int {
	s.Helper()
	before := s.listShards()
	s.run(flags...)
	s.checkTables(expected)
	added, rewritten := s.listShards().countChanges(before)
	if rewritten != 0 {
		s.Errorf("%d of %d finished shards were analyzed again", rewritten, len(before))
	}
	return added
}
