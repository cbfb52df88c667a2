package pipeline

import (
	"cmp"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"termsift/internal/output/concordance"
	"termsift/internal/output/results"
)

func TestConcordanceTotalsEqualTableFrequencies(t *testing.T) {
	if err := cmp.Or(flag.Set("rapid.seed", "37"), flag.Set("rapid.checks", "10"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	checkedCount := 0
	rapid.Check(t, func(rt *rapid.T) {
		directory := t.TempDir()
		drawCorpus(rt).save(rt, directory)
		run := runJob(t, func(s *testConfig) {
			s.Language, s.Rank, s.MinFreq, s.MinPairFreq, s.ShardSize = "en", "freq", 2, 1, 1000
			s.Pattern = rapid.SampledFrom([]string{"standard", "paper"}).Draw(rt, "pattern")
		}, directory)
		assertTotal := func(domain results.Domain, kind, key string, expected int64) {
			checkedCount++
			actual, err := concordance.Search(t.Context(), run, concordance.Options{Query: key, Domain: domain.Name, Kind: kind, Limit: 3})
			if err != nil || actual.Total != expected || len(actual.Lines) == 0 || len(actual.Lines) > 3 {
				rt.Fatalf("%s %q in %q: %+v, error %v; expected the total %d", kind, key, domain.Name, actual, err, expected)
			}
		}
		for _, domain := range run.Domains {
			for _, term := range collect(rt, run.ReadTerms(t.Context(), domain)) {
				assertTotal(domain, concordance.KindTerm, term.Key, term.Freq)
			}
		}
		for _, domain := range append(run.Domains, run.Corpus) {
			for relation := range domain.Pairs {
				for _, pair := range collect(rt, run.ReadPairs(t.Context(), relation, domain)) {
					assertTotal(domain, relation, strings.Join([]string{pair.Head, pair.Dependent}, " "), pair.Freq)
				}
			}
		}
	})
	if checkedCount < 100 {
		t.Errorf("checked only %d rows", checkedCount)
	}
}
