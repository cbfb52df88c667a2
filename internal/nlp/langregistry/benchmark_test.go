package langregistry_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"termsift/internal/corpus"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/langregistry"
)

// readPages returns the first 30 MB or so of a corpus in ../shared.
func readPages(b *testing.B, directory string) (texts []string) {
	directory = "../../../../shared/data/" + directory
	if _, err := os.Stat(directory); err != nil {
		b.Skip("needs the corpora in ../shared")
	}
	listing, err := corpus.List(context.Background(), []string{directory}, "")
	if err != nil {
		b.Fatal(err)
	}
	size := 0
	for _, shard := range listing.SplitIntoShards(1 << 20) {
		if _, err := shard.Read(context.Background(), corpus.Options{}, nil, func(page corpus.Page) error {
			if size += len(page.Text); size < 30<<20 {
				texts = append(texts, page.Text)
			}
			return nil
		}); err != nil {
			b.Fatal(err)
		}
	}
	return texts
}

// BenchmarkAnalyze measures words per second on one core, on raw text outside the training data.
// Each iteration uses a new Analyzer, whose form cache is cold.
func BenchmarkAnalyze(b *testing.B) {
	for _, c := range [][2]string{{"zh", "zh/sogou"}, {"en", "en/news"}} {
		for _, parse := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/parse=%v", c[0], parse), func(b *testing.B) {
				m, err := langregistry.LoadModel(c[0])
				if err != nil {
					b.Fatal(err)
				}
				texts, count := readPages(b, c[1]), 0
				for b.Loop() {
					a := analyzer.New(m, analyzer.Options{Parse: parse})
					for _, text := range texts {
						a.Analyze(text, func(sentence []nlp.Word) { count += len(sentence) })
					}
				}
				b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "words/s")
			})
		}
	}
}
