//go:build slow

package main_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"termsift/internal/storage"
)

// loadSogou returns the lines of the Sogou files that match a pattern, by file name.
func loadSogou(t testing.TB, pattern string) map[string][]byte {
	paths, _ := filepath.Glob("../../../shared/data/zh/" + pattern + "/*.zst")
	if len(paths) == 0 {
		t.Skip("the Sogou corpus is not in ../shared")
	}
	s, files := corpusFixture{TB: t}, map[string][]byte{}
	for _, path := range paths {
		var err error
		files[strings.TrimSuffix(filepath.Base(path), ".zst")], err = zstd.DecodeTo(nil, s.readFile(path))
		s.requireNoError(err)
	}
	return files
}

// BenchmarkRefresh compares a refresh that adds 5% to seven domains of Sogou pages with a run from scratch.
func BenchmarkRefresh(b *testing.B) {
	s, files := &corpusFixture{TB: b, in: b.TempDir()}, loadSogou(b, "sogou*")
	var wall, cpu [2]time.Duration
	timeRun := func(i int) {
		startTime, p := time.Now(), s.startRun()
		s.expectExit(p, 0, "Results")
		wall[i] += time.Since(startTime)
		cpu[i] += p.ProcessState.UserTime() + p.ProcessState.SystemTime()
	}
	for b.Loop() {
		var added []byte
		s.requireNoError(storage.RemoveAll(b.Context(), s.in))
		for name, data := range files {
			cut := bytes.LastIndexByte(data[:len(data)*20/21], '\n') + 1
			s.writeInput(name, data[:cut])
			added = append(added, data[cut:]...)
		}
		s.out = b.TempDir()
		s.run()
		s.writeInput("new.jsonl", added)
		timeRun(0)
		refreshed := s.readTables(s.openLatest().Directory)
		s.out = b.TempDir()
		timeRun(1)
		s.checkTables(refreshed)
	}
	b.ReportMetric(wall[0].Seconds()/wall[1].Seconds(), "wall-share")
	b.ReportMetric(cpu[0].Seconds()/cpu[1].Seconds(), "cpu-share")
	b.ReportMetric(cpu[1].Seconds()/float64(b.N), "scratch-cpu-s")
}
