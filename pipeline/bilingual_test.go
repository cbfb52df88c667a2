package pipeline

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"termsift/internal/mining/pagecounts"
	"termsift/internal/output/results"
	"termsift/runners"
)

const parallelExample = "../examples/parallel"

// runBilingualJob returns the run, and its tables without those that name the run.
func runBilingualJob(t *testing.T, change func(*testConfig), inputs ...string) (*results.Run, map[string]string) {
	t.Helper()
	run := runJob(t, func(s *testConfig) { s.Language = "en,zh"; change(s) }, inputs...)
	tables := readTables(t, run)
	maps.DeleteFunc(tables, func(name, _ string) bool { return path.Ext(name) != ".tsv" || path.Base(name) == results.ChangesFile })
	return run, tables
}

func TestBilingualTablesAreIndependentOfExecutionOptions(t *testing.T) {
	_, expected := runBilingualJob(t, func(s *testConfig) { s.Threads = 1 }, parallelExample)
	if !strings.Contains(expected["equivalents/corpus.tsv"], "\theat pump\t热泵\t") || expected["equivalents/collocations/corpus.tsv"] == "" {
		t.Fatalf("equivalents = %q", expected["equivalents/corpus.tsv"])
	}
	_, actual := runBilingualJob(t, func(s *testConfig) {
		s.Runner.Runner, s.Threads, s.ShardSize, s.Memory = runners.Prism, 3, 1000, 400_000
	}, parallelExample)
	if !maps.Equal(actual, expected) {
		t.Error("the tables on Prism, with small shards and little memory, differ")
	}
}

func TestBilingualRunHasTheOneLanguageTables(t *testing.T) {
	inputs := []string{parallelExample + "/en", parallelExample + "/zh"}
	_, actual := runBilingualJob(t, func(*testConfig) {}, inputs...)
	for _, input := range inputs {
		for name, expected := range readTables(t, runJob(t, func(*testConfig) {}, input)) {
			if name = path.Join(path.Base(input), name); actual[name] != expected {
				t.Errorf("%s differs from the one-language run's", name)
			}
		}
	}
}

func TestBilingualRefresh(t *testing.T) {
	input, outputDirectory := t.TempDir(), t.TempDir()
	if err := os.CopyFS(input, os.DirFS(parallelExample)); err != nil {
		t.Fatal(err)
	}
	refresh := func(s *testConfig) { s.Out, s.Keep = outputDirectory, 1 }
	first, _ := runBilingualJob(t, refresh, input)
	if unchanged := runJob(t, refresh, input); unchanged.ID != first.ID {
		t.Errorf("an unchanged corpus published run %s", unchanged.ID)
	}

	changedPath := filepath.Join(input, "zh", "heat-pump-guide.md")
	text, err := os.ReadFile(changedPath)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, changedPath, strings.ReplaceAll(string(text), "制冷剂", "冷媒"))
	second, actual := runBilingualJob(t, refresh, input)
	_, expected := runBilingualJob(t, func(*testConfig) {}, input)
	if !maps.Equal(actual, expected) || !strings.Contains(actual["equivalents/corpus.tsv"], "\trefrigerant\t冷媒\t") {
		t.Errorf("the refreshed tables differ from a new run's: %q", actual["equivalents/corpus.tsv"])
	}
	if _, err := os.Stat(first.Directory); err == nil {
		t.Errorf("Keep = 1 retained %s", first.Directory)
	}

	if err := os.Remove(filepath.Join(second.Directory, "equivalents", "corpus.tsv")); err != nil {
		t.Fatal(err)
	}
	if _, repaired := runBilingualJob(t, refresh, input); !maps.Equal(repaired, expected) {
		t.Error("a refresh did not restore the deleted equivalents")
	}
}

func TestBilingualRunStaysWithinQueryBudget(t *testing.T) {
	var requestCount atomic.Int64
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requestCount.Add(1)
		fmt.Fprint(w, `{"search_metadata":{"status":"Success"},"search_information":{"organic_results_state":"Results for exact spelling","total_results":500}}`)
	}))
	defer service.Close()
	t.Setenv("SERPAPI_KEY", "key")
	runBilingualJob(t, func(s *testConfig) {
		s.Relations, s.MinPairFreq = "obj", 1
		s.PageCounts = pagecounts.Options{Sources: []string{"serpapi:" + service.URL}, Top: 2, Budget: 6, Words: 1e6, Rate: 1e6}
	}, parallelExample)
	if requestCount.Load() != 6 {
		t.Errorf("%d queries, expected three for one pair of each language", requestCount.Load())
	}
}

func TestCrawlNeedsOnlyTheLanguagesThatHavePairs(t *testing.T) {
	s := testConfig{Config: DefaultConfig()}
	s.Inputs, s.Out, s.Language, s.PageCounts.Sources = []string{parallelExample + "/en"}, t.TempDir(), "en,zh", []string{parallelExample + "/en"}
	if _, err := tryJob(t, s); err != nil {
		t.Errorf("English corpus: %v", err)
	}
	s.Inputs = []string{parallelExample}
	if _, err := tryJob(t, s); err == nil || !strings.Contains(err.Error(), "--web: in the language zh") {
		t.Errorf("bilingual corpus: error = %v, expected the language that the crawl lacks", err)
	}
}
