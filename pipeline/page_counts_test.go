package pipeline

import (
	"fmt"
	"io/fs"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
	"termsift/runners"
	"termsift/runners/runnertest"
)

// newAdjectivePage is a page with a sentence for each "adjective noun". The label makes its sentences unique.
func newAdjectivePage(label any, pairs ...string) (page testPage) {
	for i, pair := range pairs {
		adjective, noun, _ := strings.Cut(pair, " ")
		page = append(page, testSentence{{adjective, adjective, "ADJ", "amod", 2}, {noun, noun, "NOUN", "root", 0}, {fmt.Sprint(label, "-", i), "_", "X", "dep", 2}})
	}
	return page
}

// writeTeaCorpus has "cheap tea" on four pages, "strong tea" on three, and "odd tea" on two.
func writeTeaCorpus(t *testing.T) string {
	dir := t.TempDir()
	testCorpus{"a": {
		newAdjectivePage(1, "cheap tea", "strong tea", "odd tea"), newAdjectivePage(2, "cheap tea", "strong tea", "odd tea"),
		newAdjectivePage(3, "cheap tea", "strong tea"), newAdjectivePage(4, "cheap tea"),
	}}.save(t, dir)
	return dir
}

func readAmodPairs(t *testing.T, run *results.Run) []mining.Pair {
	return collect(t, run.ReadPairs(t.Context(), "amod", run.Corpus))
}

// formatPageCounts shows a list as its adjectives with their web_freq.
func formatPageCounts(t *testing.T, run *results.Run) string {
	var rows []string
	for _, pair := range readAmodPairs(t, run) {
		rows = append(rows, pair.Dependent+"="+results.PairColumns[slices.Index(results.ColumnNames(results.PairColumns), "web_freq")].Text(&pair))
	}
	return strings.Join(rows, " ")
}

func tryJob(t *testing.T, s testConfig) (Result, error) {
	job, err := Prepare(t.Context(), s.Config, s.Runner)
	if err != nil {
		return Result{}, err
	}
	return job.Run(t.Context(), nil)
}

func newTeaConfig(t *testing.T, sources ...string) testConfig {
	s := testConfig{Config: DefaultConfig()}
	s.Inputs, s.Out, s.Language, s.PageCounts.Sources = []string{writeTeaCorpus(t)}, t.TempDir(), "en", sources
	return s
}

func TestDuplicateSentencesDoNotRaisePair(t *testing.T) {
	dir := writeTeaCorpus(t)
	testCorpus{"copies": slices.Repeat([]testPage{newAdjectivePage(5, "hot tea")}, 100)}.save(t, dir)
	for measure, expected := range map[string]string{"freq": "hot= cheap= strong= odd=", "best": "cheap= strong= odd= hot="} {
		run := runJob(t, func(s *testConfig) { s.Language, s.Measure = "en", measure }, dir)
		if actual := formatPageCounts(t, run); actual != expected {
			t.Errorf("by %s: actual %s, expected %s", measure, actual, expected)
		}
	}
}

func TestFunctionWordPairRanksLast(t *testing.T) {
	dir := writeTeaCorpus(t)
	var pages []testPage
	for i := range 5 {
		pages = append(pages, newAdjectivePage(10+i, "other tea"))
	}
	testCorpus{"b": pages}.save(t, dir)
	if actual := formatPageCounts(t, runJob(t, func(s *testConfig) { s.Language = "en" }, dir)); actual != "cheap= strong= odd= other=" {
		t.Errorf("actual %s", actual)
	}
}

func TestCrawlCountsAreRefreshed(t *testing.T) {
	crawl := storagetest.Bucket(t)
	add := func(name, text string) {
		if err := storage.WriteFile(t.Context(), storage.Join(crawl, name), []byte(strings.Repeat(`{"body":"`+text+`"}`+"\n", 10))); err != nil {
			t.Fatal(err)
		}
	}
	add("a.jsonl", "Strong teas, and stronger tea")
	add("b.jsonl", "cheap fields and odd cups of tea")
	s := newTeaConfig(t, crawl)
	s.PageCounts.Top, s.ShardSize = 2, 200
	first, err := tryJob(t, s)
	if err != nil {
		t.Fatal(err)
	}
	// 10 pages have the pair, 20 the noun and 10 the adjective, in 120 words.
	if strong := readAmodPairs(t, first.Run)[0]; formatPageCounts(t, first.Run) != "strong=10 cheap=0 odd=" ||
		math.Abs(strong.WebWMI.Value-10.0/120*math.Log2(6)) > 1e-8 || math.Abs(strong.WebChi2.Value-600.0/11) > 1e-6 {
		t.Errorf("actual %s, and %+v", formatPageCounts(t, first.Run), strong)
	}
	if again, err := tryJob(t, s); err != nil || !again.Unchanged {
		t.Errorf("the same run again gave %v and %+v", err, again.Outcome)
	}

	add("c.jsonl", "cheap tea")
	refreshed, err := tryJob(t, s)
	if err != nil || refreshed.PageCounts.Reused != first.PageCounts.Shards || refreshed.PageCounts.Shards <= first.PageCounts.Shards || !strings.Contains(formatPageCounts(t, refreshed.Run), "cheap=10") {
		t.Fatalf("a new file gave %v and %+v", err, refreshed.PageCounts)
	}
	s.Out, s.ShardSize, s.Threads, s.Runner.Runner = t.TempDir(), 0, 3, runners.Prism
	if fresh, err := tryJob(t, s); err != nil || !maps.Equal(readTables(t, fresh.Run), readTables(t, refreshed.Run)) {
		t.Errorf("a first run on Prism gave %v, or other tables than the refresh", err)
	}
}

func TestAPIKeyReachesOnlyTheService(t *testing.T) {
	const key = "s3cret"
	var requestCount atomic.Int64
	var rejectKey atomic.Bool
	s, flink := newTeaConfig(t), runnertest.NewJobServer(t, runnertest.Execute)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assertFilesExclude(t, s.Out, key) // now, while the job's own files are there
		if requestCount.Load() == 2 && rejectKey.Load() || r.FormValue("api_key") != key {
			http.Error(w, `{"error":"Invalid API key `+key+`"}`, http.StatusUnauthorized)
			return
		}
		requestCount.Add(1)
		fmt.Fprint(w, `{"search_metadata":{"status":"Success"},"search_information":{"organic_results_state":"Results for exact spelling"`)
		if !strings.Contains(r.FormValue("q"), "cheap tea") {
			fmt.Fprint(w, `,"total_results":500`)
		}
		fmt.Fprint(w, "}}")
	}))
	defer service.Close()
	t.Setenv("SERPAPI_KEY", key)
	o := &s.PageCounts
	o.Sources, o.Words, o.Rate, o.KeyFile = []string{"serpapi:" + service.URL}, 1e6, 1e6, filepath.Join(t.TempDir(), "key")
	writeFile(t, o.KeyFile, key+"\n")
	s.Measure = "web_freq"
	s.Runner = runners.Options{Runner: runners.Flink, Beam: map[string]string{"endpoint": flink.Endpoint, "environment_type": "LOOPBACK"}}

	rejectKey.Store(true)
	if _, err := tryJob(t, s); err == nil || !strings.Contains(err.Error(), "key is missing or was refused") || strings.Contains(err.Error(), key) {
		t.Fatalf("a refused key gave %v", err)
	}
	if submitted := flink.Request.String(); !strings.Contains(submitted, "FetchPageCounts") || strings.Contains(submitted, key) {
		t.Errorf("expected the step and no key in the graph and its options, actual %s", submitted)
	}

	rejectKey.Store(false)
	s.Runner, o.KeyFile = runners.Options{}, ""
	resumed, err := tryJob(t, s)
	if err != nil {
		t.Fatal(err)
	}
	if actual := formatPageCounts(t, resumed.Run); actual != "odd=500 strong=500 cheap=" || requestCount.Load() != 8 || resumed.PageCounts.Unknown != 1 {
		t.Errorf("actual %s after %d responses, for three pairs and four words, and the repeated query that had no total", actual, requestCount.Load())
	}
	assertFilesExclude(t, s.Out, key)
	// A refresh repeats only the query whose response had no total.
	if again, err := tryJob(t, s); err != nil || formatPageCounts(t, again.Run) != formatPageCounts(t, resumed.Run) || requestCount.Load() != 9 {
		t.Errorf("a refresh gave %v and %+v, after %d responses", err, again.Outcome, requestCount.Load())
	}
	if err := os.RemoveAll(filepath.Join(s.Out, "web")); err != nil {
		t.Fatal(err)
	}
	if _, err := tryJob(t, s); err != nil || requestCount.Load() != 16 {
		t.Errorf("a refresh without the cached responses gave %v, after %d responses", err, requestCount.Load())
	}
}

// assertFilesExclude looks for text in all files below a directory, and in what the compressed ones hold.
func assertFilesExclude(t *testing.T, directory, text string) {
	_ = filepath.WalkDir(directory, func(path string, _ fs.DirEntry, _ error) error { // a running job removes files
		content, _ := os.ReadFile(path)
		unpacked, _ := shuffle.Block{Path: path, Length: int64(len(content))}.ReadBlob(t.Context())
		if strings.Contains(path+string(content)+string(unpacked), text) {
			t.Errorf("%s holds %s", path, text)
		}
		return nil
	})
}
