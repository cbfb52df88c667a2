package pagecounts

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"termsift/internal/corpus"
	"termsift/internal/mining/formula"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/langregistry"
)

func listShards(t testing.TB, size int64, inputs ...string) []corpus.Shard {
	listing, err := corpus.List(t.Context(), inputs, "")
	if err != nil {
		t.Fatal(err)
	}
	return listing.SplitIntoShards(size)
}

func TestPageCountsOnceForAnyShardSize(t *testing.T) {
	directory := t.TempDir()
	for name, text := range map[string]string{
		"book.txt":    strings.Repeat("This is the strong tea of the north.\n\n", 100_000) + "So make tea.",
		"pages.jsonl": `{"text":"Strong tea."}` + "\n" + `{"text":"` + strings.Repeat("We make it and drink the tea. ", 100_000) + `"}` + "\n" + `{"text":"Made tea."}`,
		"parsed.conllu": "1\tStrong\tstrong\tADJ\t_\t_\t2\tamod\t_\t_\n2\tteas\ttea\tNOUN\t_\t_\t0\troot\t_\t_\n3\tmake\tmake\tVERB\t_\t_\t2\tdep\t_\t_\n\n" +
			"1\ttea\ttea\tNOUN\t_\t_\t0\troot\t_\t_\n\n",
	} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const size = 800_003 + 700_004 + 4
	expected := []Count{{strongTea, formula.ContingencyTable{C: 3, X: 5, Y: 3, N: size}}, {makeTea, formula.ContingencyTable{C: 2, X: 4, Y: 5, N: size}}}
	m := NewMatcher("en", []Pair{strongTea, makeTea})
	for threadCount, shardSize := range map[int]int64{1: 1 << 20, 3: 64 << 20} {
		var sum CrawlCounts
		for _, shard := range listShards(t, shardSize, directory) {
			counts, err := m.CountShard(t.Context(), shard, corpus.Options{}, threadCount)
			if err != nil {
				t.Fatal(err)
			}
			sum.Add(counts)
		}
		if actual, err := m.ToPairCounts(sum); err != nil || !slices.Equal(actual, expected) {
			t.Errorf("shards of %d: actual %v and %v, expected %v", shardSize, actual, err, expected)
		}
	}
}

// BenchmarkCrawl reads and scans JSON Lines for the 100,000 most frequent pairs of another corpus.
// With -cpu 1 it gives the speed of one core.
func BenchmarkCrawl(b *testing.B) {
	const data = "../../../../shared/data/"
	if _, err := os.Stat(data); err != nil {
		b.Skip("the corpora are in ../shared, which is not here")
	}
	for _, c := range [][3]string{{"en", "en/news/e*", "en/free-text/wikipedia.jsonl.zst"}, {"zh", "zh/sogou/[at]*", "zh/sogou/it.jsonl.zst"}} {
		b.Run(c[0], func(b *testing.B) {
			m, shard := NewMatcher(c[0], findFrequentPairs(b, c[0], data+c[1], 100_000)), decompressShard(b, data+c[2])
			b.SetBytes(shard.Size())
			for b.Loop() {
				if _, err := m.CountShard(b.Context(), shard, corpus.Options{Language: c[0]}, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func findFrequentPairs(b *testing.B, language, input string, n int) []Pair {
	model, err := langregistry.LoadModel(language)
	if err != nil {
		b.Fatal(err)
	}
	analyzer, seen := analyzer.New(model, analyzer.Options{Parse: true}), map[Pair]int{}
	count := func(sentence []nlp.Word) {
		types := analyzer.Vocabulary().Types
		for _, w := range sentence {
			if w.DepRel >= nlp.Obj && w.DepRel <= nlp.Advmod && w.Head != 0 {
				head, dependent := types[sentence[w.Head-1].Type], types[w.Type]
				pair := Pair{w.DepRel.String(), nlp.Fold(head.Lemma), nlp.Fold(dependent.Lemma)}
				if h, d := pair.getWords(); h.tag == head.Tag && d.tag == dependent.Tag {
					seen[pair]++
				}
			}
		}
	}
	for _, shard := range listShards(b, 1<<30, input) {
		if _, err := shard.Read(b.Context(), corpus.Options{}, nil, func(page corpus.Page) error {
			analyzer.Analyze(page.Text, count)
			return nil
		}); err != nil {
			b.Fatal(err)
		}
	}
	if len(seen) < n {
		b.Fatalf("%s has only %d pairs", input, len(seen))
	}
	return slices.SortedFunc(maps.Keys(seen), func(p, q Pair) int {
		return cmp.Or(seen[q]-seen[p], strings.Compare(p.Dependent, q.Dependent), strings.Compare(p.Head, q.Head))
	})[:n]
}

func decompressShard(b *testing.B, path string) corpus.Shard {
	content, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	decoder, _ := zstd.NewReader(nil) // only options can be wrong
	defer decoder.Close()
	if content, err = decoder.DecodeAll(content, nil); err != nil {
		b.Fatal(err)
	}
	plain := filepath.Join(b.TempDir(), "crawl.jsonl")
	if err := os.WriteFile(plain, content, 0o600); err != nil {
		b.Fatal(err)
	}
	return listShards(b, 1<<30, plain)[0]
}
