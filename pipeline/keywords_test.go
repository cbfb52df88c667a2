package pipeline

import (
	"cmp"
	"flag"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"termsift/internal/mining"
)

// TestKeywordsAgainstBruteForce checks that keywords/ has every single word, with the scores of its own list or, with
// MinWords 1, of the term list.
func TestKeywordsAgainstBruteForce(t *testing.T) {
	if err := cmp.Or(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "10"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(rt *rapid.T) {
		corpus, directory, minWords := drawCorpus(rt), t.TempDir(), rapid.IntRange(1, 2).Draw(rt, "min-words")
		corpus.save(rt, directory)
		run := runJob(t, func(s *testConfig) {
			s.Pattern, s.Rank, s.Top, s.Language, s.Only, s.MinWords, s.MinFreq = "paper", "mcc", 0, "en", "terms", minWords, 1
		}, directory)
		for _, domain := range run.Domains {
			reference := computeReferenceCValues(corpus[domain.Name], mining.Parameters{MinWords: 1, MaxWords: run.Settings.MaxWords, MinFreq: 1})
			keywords := maps.Clone(reference)
			maps.DeleteFunc(keywords, func(key string, _ *referenceTerm) bool { return strings.Contains(key, " ") })
			if minWords > 1 {
				reference = keywords
			}
			rows := collect(rt, run.ReadKeywords(t.Context(), domain))
			if len(rows) != len(keywords) || domain.Keywords != int64(len(rows)) {
				rt.Fatalf("%s has %d keywords, and %d in the manifest; expected %d", domain.Name, len(rows), domain.Keywords, len(keywords))
			}
			for i, row := range rows {
				expected, position := cmp.Or(keywords[row.Key], new(referenceTerm)), int64(1)
				for _, other := range reference {
					if other.CValue > expected.CValue {
						position++
					}
				}
				if row.Rank != int64(i+1) || row.Freq != expected.Freq || row.CValueRank != position || !areClose([]float64{row.CValue}, []float64{expected.CValue}) {
					rt.Fatalf("%s: row %d = %+v, expected %+v at position %d", domain.Name, i+1, row, expected.Term, position)
				}
			}
		}
	})
}
