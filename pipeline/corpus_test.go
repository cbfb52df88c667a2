package pipeline

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"termsift/internal/output/results"
	"termsift/runners"
)

func TestMain(m *testing.M) {
	runners.Init()
	os.Exit(m.Run())
}

// testWord is a word of a synthetic treebank.
type testWord struct {
	form, lemma, tag, relation string
	head                       int
}

type (
	testSentence []testWord
	testPage     []testSentence
	testCorpus   map[string][]testPage // by domain
)

// vocabulary is small, so that candidates repeat and nest, and has the spellings that folding must merge.
var vocabulary = [][3]string{
	{"lens", "lens", "NOUN"}, {"Lenses", "lens", "NOUN"}, {"contact", "contact", "NOUN"}, {"ＣＯＮＴＡＣＴ", "_", "NOUN"},
	{"扭矩", "扭矩", "NOUN"}, {"Straße", "Straße", "PROPN"}, {"soft", "soft", "ADJ"}, {"softer", "soft", "ADJ"},
	{"wears", "wear", "VERB"}, {"contact", "contact", "VERB"}, {"daily", "daily", "ADV"}, {"of", "of", "ADP"},
	{"out", "out", "ADP"}, {"the", "the", "DET"}, {"42", "42", "NOUN"},
}

func drawCorpus(t *rapid.T) testCorpus {
	sentence := rapid.Custom(func(t *rapid.T) testSentence {
		s := make(testSentence, rapid.IntRange(1, 12).Draw(t, "words"))
		for i := range s {
			entry := rapid.SampledFrom(vocabulary).Draw(t, "word")
			relation := map[string]string{"NOUN": "obj", "ADJ": "amod", "ADV": "advmod:emph", "ADP": "compound:prt"}[entry[2]]
			if relation == "obj" && rapid.Bool().Draw(t, "isSubject") {
				relation = "nsubj"
			}
			s[i] = testWord{entry[0], entry[1], entry[2], "root", 0}
			if head := rapid.IntRange(0, len(s)).Draw(t, "head"); head > 0 && head != i+1 && relation != "" {
				s[i].head, s[i].relation = head, relation
			}
		}
		return s
	})
	c := testCorpus{}
	for _, domain := range []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(t, "domains")] {
		for range rapid.IntRange(1, 4).Draw(t, "pages") {
			c[domain] = append(c[domain], rapid.SliceOfN(sentence, 8, 40).Draw(t, "page"))
		}
	}
	return c
}

// save writes each page as a CoNLL-U file in its domain's directory.
func (c testCorpus) save(t rapid.TB, dir string) {
	for domain, pages := range c {
		for number, page := range pages {
			var text strings.Builder
			for _, sentence := range page {
				for i, w := range sentence {
					fmt.Fprintf(&text, "%d\t%s\t%s\t%s\t_\t_\t%d\t%s\t_\t_\n", i+1, w.form, w.lemma, w.tag, w.head, w.relation)
				}
				text.WriteString("\n")
			}
			writeFile(t, filepath.Join(dir, domain, fmt.Sprint(number, ".conllu")), text.String())
		}
	}
}

func writeFile(t rapid.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// testConfig is the arguments of Prepare.
type testConfig struct {
	Config
	Runner runners.Options
}

// runJob runs the job on the inputs, with the default settings modified by change.
func runJob(t testing.TB, change func(*testConfig), inputs ...string) *results.Run {
	t.Helper()
	s := testConfig{Config: DefaultConfig()}
	s.Inputs, s.Out = inputs, t.TempDir()
	change(&s)
	job, err := Prepare(t.Context(), s.Config, s.Runner)
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Run
}

// readTables returns the content of a run's lists, by their names in its directory.
func readTables(t *testing.T, run *results.Run) map[string]string {
	t.Helper()
	found, directory := map[string]string{}, os.DirFS(run.Directory)
	err := fs.WalkDir(directory, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(path, "/") {
			var data []byte
			data, err = fs.ReadFile(directory, path)
			found[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func collect[T any](t rapid.TB, rows func(func(T, error) bool)) (all []T) {
	t.Helper()
	for row, err := range rows {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, row)
	}
	return all
}
