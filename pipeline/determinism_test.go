package pipeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"termsift/runners"
)

// writeShuffledCorpus writes a file for each of the example's domains, with pages of words from that domain
// in new orders. It is large enough for several partitions and scans, and one of its pages is read in chunks.
func writeShuffledCorpus(t *testing.T) (files []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, domain := range []string{"astronomy", "baking", "banking"} {
		sources, _ := filepath.Glob("../examples/en/" + domain + "/*.txt")
		var sentences []string
		for _, source := range sources {
			text, err := os.ReadFile(source)
			if err != nil {
				t.Fatal(err)
			}
			sentences = append(sentences, strings.SplitAfter(strings.Join(strings.Fields(string(text)), " "), ". ")...)
		}
		var lines strings.Builder
		for page := range 60 {
			var text strings.Builder
			size := 3000
			if page == 0 && domain == "baking" {
				size = 1_300_000
			}
			for text.Len() < size {
				a, b := strings.Fields(sentences[random.IntN(len(sentences))]), strings.Fields(sentences[random.IntN(len(sentences))])
				text.WriteString(strings.Join(slices.Concat(a[:len(a)/2], b[len(b)/2:]), " ") + "\n\n")
			}
			line, _ := json.Marshal(map[string]string{"domain": domain, "url": fmt.Sprintf("https://site%d.example/%d", page%3, page), "text": text.String()})
			lines.WriteString(string(line) + "\n")
		}
		files = append(files, filepath.Join(t.TempDir(), domain+".jsonl"))
		writeFile(t, files[len(files)-1], lines.String())
	}
	return files
}

func TestTablesAreIndependentOfExecutionOptions(t *testing.T) {
	files := writeShuffledCorpus(t)
	run := runJob(t, func(s *testConfig) { s.Threads = 1 }, files...)
	expected := readTables(t, run)
	if len(expected) != 53 || run.Corpus.Pages != 180 || run.Domains[1].ListedTerms < 100 {
		t.Fatalf("%d tables of %d pages, and %d terms of baking", len(expected), run.Corpus.Pages, run.Domains[1].ListedTerms)
	}
	for name, change := range map[string]func(*testConfig){
		"prism":             func(s *testConfig) { s.Runner.Runner, s.Threads, s.ShardSize = runners.Prism, 3, 100_000 },
		"little memory":     func(s *testConfig) { s.Memory = 400_000 },
		"inputs in reverse": func(s *testConfig) { s.Threads = 7; slices.Reverse(s.Inputs) },
		"only terms":        func(s *testConfig) { s.Only = "terms" },
		"only collocations": func(s *testConfig) { s.Only = "collocations" },
	} {
		actual := readTables(t, runJob(t, change, slices.Clone(files)...))
		if count := cmp.Or(map[string]int{"only terms": 9, "only collocations": 44}[name], len(expected)); len(actual) != count {
			t.Errorf("%s: %d tables", name, len(actual))
		}
		for path, table := range actual {
			if table != expected[path] {
				t.Errorf("%s: %s differs", name, path)
			}
		}
	}
}
