package pipeline

import (
	"flag"
	"os"
	"testing"
)

var (
	corpusFlag = flag.String("corpus", "", "a corpus for BenchmarkRun/own")
	onlyFlag   = flag.String("only", "", "its --only")
)

// BenchmarkRun times whole jobs. Its CPU profile is the one that guides the compiler: see scripts/profile.
func BenchmarkRun(b *testing.B) {
	for _, job := range []struct{ name, input, only string }{
		{"zh-terms", "../../shared/data/zh/sogou", "terms"},
		{"en", "../../shared/data/en/news/elections.jsonl.zst", ""},
		{"own", *corpusFlag, *onlyFlag},
	} {
		b.Run(job.name, func(b *testing.B) {
			if _, err := os.Stat(job.input); err != nil {
				b.Skipf("the corpus %q is not there", job.input)
			}
			var words int64
			for b.Loop() {
				words += runJob(b, func(s *testConfig) { s.Only = job.only }, job.input).Corpus.Words
			}
			b.ReportMetric(float64(words)/b.Elapsed().Seconds(), "words/s")
		})
	}
}
