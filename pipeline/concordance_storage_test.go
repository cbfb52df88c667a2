package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"termsift/internal/output/concordance"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

func TestConcordanceReadsTheCacheOnDiskAndGCS(t *testing.T) {
	input := filepath.Join(t.TempDir(), "news.txt")
	text := strings.Repeat("The board made a difficult decision about the new plant.\n", 2) +
		"She makes decisions quickly.\nThe “café” is at risk of closing.\nNobody liked the decision to close it.\n"
	if err := os.WriteFile(input, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	storagetest.Each(t, func(t *testing.T, directory string) {
		run := runJob(t, func(s *testConfig) { s.Language, s.Out = "en", directory }, input)
		for _, c := range []struct {
			query, kind string
			total       int64
			matches     []string // without the copy
		}{
			{"make a decision", "obj", 3, []string{"made a difficult decision", "makes decisions"}},
			{"decisions", "word", 4, []string{"decision", "decision", "decisions"}},
			{"decision to", "complement", 1, []string{"decision to"}},
			{"at risk", "case", 1, []string{"at risk"}},
			{"CAFE\u0301", "word", 1, []string{"café"}},
			{"zebra", "", 0, nil},
		} {
			result, err := concordance.Search(t.Context(), run, concordance.Options{Query: c.query})
			var matches []string
			for _, line := range result.Lines {
				matches = append(matches, line.Match)
			}
			if slices.Sort(matches); err != nil || result.Kind != c.kind || result.Total != c.total || !slices.Equal(matches, c.matches) {
				t.Errorf("%q: %+v, error %v; expected %+v", c.query, result, err, c)
			}
		}
		if err := storage.RemoveAll(t.Context(), storage.Join(directory, "work")); err != nil {
			t.Fatal(err)
		}
		if _, err := concordance.Search(t.Context(), run, concordance.Options{Query: "decision"}); !errors.Is(err, concordance.ErrNoText) {
			t.Errorf("without work/: error %v, expected ErrNoText", err)
		}
	})
}
