package diff

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// runSpec describes a run of one domain by the true frequency of each entry.
type runSpec struct {
	domain           string
	words, threshold int64
	top, maxWords    int
	terms, pairs     map[string]int64
}

func writeTable[T any](t *testing.T, path string, columns []results.Column[T], rows []T) {
	var text bytes.Buffer
	table := results.NewTableWriter(&text, columns)
	for _, row := range rows {
		table.Write(&row)
	}
	_ = table.Flush()
	if err := storage.WriteFile(t.Context(), path, text.Bytes()); err != nil {
		t.Fatal(err)
	}
}

func (s runSpec) writeRun(t *testing.T) *results.Run {
	var terms []mining.Term
	var pairs []mining.Pair
	for key, freq := range s.terms {
		if freq >= s.threshold && strings.Count(key, " ") < s.maxWords {
			terms = append(terms, mining.Term{Key: key, Freq: freq})
		}
	}
	slices.SortFunc(terms, func(a, b mining.Term) int { return cmp.Or(cmp.Compare(b.Freq, a.Freq), cmp.Compare(a.Key, b.Key)) })
	for key, freq := range s.pairs {
		if head, dependent, _ := strings.Cut(key, " "); freq >= s.threshold {
			pairs = append(pairs, mining.Pair{Head: head, Dependent: dependent, Freq: freq})
		}
	}
	d := results.Domain{Name: s.domain, File: s.domain, Words: s.words, MinFreq: s.threshold, Terms: int64(len(terms))}
	run := &results.Run{Directory: t.TempDir(), Manifest: results.Manifest{
		Settings: results.Settings{MinWords: 2, MaxWords: s.maxWords},
		Domains:  []results.Domain{d},
		Corpus:   results.Domain{Words: s.words, MinPairFreq: s.threshold, Pairs: map[string]int64{"obj": int64(len(pairs))}},
	}}
	listed := min(s.top, len(terms))
	writeTable(t, filepath.Join(run.Directory, d.TermsFile()), results.TermColumns, terms[:listed])
	writeTable(t, filepath.Join(run.Directory, d.UnlistedFile()), results.UnlistedColumns, terms[listed:])
	writeTable(t, filepath.Join(run.Directory, run.Corpus.PairsFile("obj")), results.PairColumns, pairs)
	return run
}

func compareRuns(t *testing.T, previous, run *results.Run, memory int64) []results.Change {
	tempDirectory := t.TempDir()
	spillOptions := shuffle.SpillOptions{Memory: memory, NewTempPath: func() string { return filepath.Join(tempDirectory, rand.Text()) }}
	if err := Write(t.Context(), previous, run, spillOptions); err != nil {
		t.Fatal(err)
	}
	changes, err := results.FilterRows(t.Context(), run, results.ChangesFile, results.ChangeColumns, results.AllRows, func(*results.Row) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func assertChanges(t *testing.T, changes []results.Change, expected ...string) {
	t.Helper()
	var actual []string
	for _, c := range changes {
		actual = append(actual, fmt.Sprintf("%s/%s: %s %s %d-%d", c.List, c.Domain, c.Key, c.Change, c.FreqBefore, c.FreqAfter))
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("changes:\n%s\nexpected:\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}

var baseSpec = runSpec{
	domain: "tech", words: 1e6, threshold: 3, top: 2, maxWords: 7,
	terms: map[string]int64{"hard disk": 100, "floppy disk": 100, "fax machine": 30, "data base": 50, "rare word": 2, "data base key": 4},
	pairs: map[string]int64{"send fax": 9, "open file": 2},
}

func TestWriteClassifiesChanges(t *testing.T) {
	after := baseSpec
	after.words = 2e6
	after.terms = map[string]int64{"hard disk": 205, "floppy disk": 100, "data base": 400, "rare word": 2, "data base key": 8, "cloud service": 40}
	after.pairs = map[string]int64{"open file": 3}
	changes := compareRuns(t, baseSpec.writeRun(t), after.writeRun(t), 1<<20)
	assertChanges(t, changes,
		"terms/tech: data base rising 50-400",
		"terms/tech: fax machine gone 30-0",
		"terms/tech: floppy disk falling 100-100",
		"terms/tech: cloud service new 0-40",
		"obj/: send fax gone 9-0",
		"obj/: open file new 0-3",
	)
	// Of 450 occurrences a third were expected before: 2 (50 ln 50/150 + 400 ln 400/300) = 120.28, and 0.02 from the other words.
	if c := changes[0]; math.Abs(c.LLR-120.30) > 0.01 || c.PerMillionBefore.Value != 50 || c.PerMillionAfter.Value != 200 {
		t.Errorf("%+v", c)
	}
}

func TestWriteIgnoresChangedSettings(t *testing.T) {
	for _, modify := range []func(*runSpec){
		func(s *runSpec) { s.threshold = 1 },
		func(s *runSpec) { s.threshold = 60 },
		func(s *runSpec) { s.threshold = 1000 },
		func(s *runSpec) { s.top = 100 },
		func(s *runSpec) { s.maxWords = 2 },
	} {
		other := baseSpec
		modify(&other)
		assertChanges(t, compareRuns(t, baseSpec.writeRun(t), other.writeRun(t), 1<<20))
		assertChanges(t, compareRuns(t, other.writeRun(t), baseSpec.writeRun(t), 1<<20))
	}
}

func TestWriteWithoutPreviousRun(t *testing.T) {
	assertChanges(t, compareRuns(t, nil, baseSpec.writeRun(t), 1<<20))
	previous := baseSpec.writeRun(t)
	if err := os.RemoveAll(previous.Directory); err != nil {
		t.Fatal(err)
	}
	assertChanges(t, compareRuns(t, previous, baseSpec.writeRun(t), 1<<20))
}

func TestWriteReportsAddedAndRemovedDomains(t *testing.T) {
	before := runSpec{domain: "b", words: 100, threshold: 2, maxWords: 7, terms: map[string]int64{"x y": 2}}
	after := before
	after.domain = "a"
	assertChanges(t, compareRuns(t, before.writeRun(t), after.writeRun(t), 1<<20), "terms/a: x y new 0-2", "terms/b: x y gone 2-0")
}

func TestWriteIsIndependentOfMemoryLimit(t *testing.T) {
	before, after := baseSpec, baseSpec
	before.terms, after.terms = map[string]int64{}, map[string]int64{}
	for i := range int64(3000) {
		before.terms[fmt.Sprint("term ", i)], after.terms[fmt.Sprint("term ", i)] = i%97, i%89
	}
	inMemory, spilled := compareRuns(t, before.writeRun(t), after.writeRun(t), 1<<30), compareRuns(t, before.writeRun(t), after.writeRun(t), 1<<16)
	if len(inMemory) < 500 || !slices.Equal(inMemory, spilled) {
		t.Errorf("%d changes in memory, %d with spilling", len(inMemory), len(spilled))
	}
}

func TestCheckShrink(t *testing.T) {
	newManifest := func(totalPages int64, pages ...int64) (m results.Manifest) {
		m.Corpus.Pages = totalPages
		for i, n := range pages {
			m.Domains = append(m.Domains, results.Domain{Name: fmt.Sprint("d", i), Pages: n})
		}
		return m
	}
	for expected, current := range map[string]results.Manifest{
		"<nil>":                             newManifest(900, 70, 500, 1),
		"d0 went from 100 pages to 69":      newManifest(2000, 69, 900),
		"d1 went from 10 pages to 0":        newManifest(1000, 100),
		"whole corpus went from 1000 pages": newManifest(110, 100, 10),
	} {
		if err := CheckShrink(newManifest(1000, 100, 10), current, 0.3); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("error = %v, expected %s", err, expected)
		}
	}
}

func TestAddedAndRemovedDomainsKeepListOrder(t *testing.T) {
	before := runSpec{domain: "old", words: 1e6, threshold: 3, top: 1, maxWords: 7, terms: map[string]int64{"zip disk": 90, "fax machine": 30}}
	after := before
	after.domain, after.terms = "virus", map[string]int64{"social distancing": 90, "face mask": 50, "able body": 3}
	assertChanges(t, compareRuns(t, before.writeRun(t), after.writeRun(t), 1<<20),
		"terms/old: zip disk gone 90-0", "terms/old: fax machine gone 30-0",
		"terms/virus: social distancing new 0-90", "terms/virus: face mask new 0-50", "terms/virus: able body new 0-3")
}
