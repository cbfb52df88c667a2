package corpus

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// BenchmarkRead measures each reader's MB/s: from stored bytes to clean pages of the run's language, counted in the
// bytes of the uncompressed files. It reads 4 MB of real news from ../shared. Run it with -cpu 1 for one core's speed.
func BenchmarkRead(b *testing.B) {
	for _, language := range []string{"en", "zh"} {
		articles := loadRealArticles(b, map[string]string{"en": "en/news/immigration*", "zh": "zh/sogou/auto*"}[language])
		run := func(name string, plain, stored func() fileSet) {
			b.Run(language+"/"+name, func(b *testing.B) { benchmarkRead(b, language, plain(), stored) })
		}
		for _, format := range slices.Sorted(maps.Keys(writers)) {
			run(format, func() fileSet { return writers[format](articles) }, nil)
		}
		run("conllu", func() fileSet { return fileSet{"a.conllu": formatCoNLLU(articles)} }, nil)
		lines := func() fileSet { return writers["jsonl"](articles) }
		run("jsonl.gz", lines, func() fileSet { return lines().transformFiles(".gz", compressGzip) })
		run("jsonl.zst", lines, func() fileSet { return lines().transformFiles(".zst", compressZstd) })
		if _, err := exec.LookPath("bzip2"); err == nil { // Go has no bzip2 encoder
			run("jsonl.bz2", lines, func() fileSet { return lines().transformFiles(".bz2", compressBzip2) })
		}
		texts := func() fileSet { return writers["text"](articles) }
		run("text.zip", texts, func() fileSet { return fileSet{"a.zip": texts().buildZip()} })
		run("text.tar.gz", texts, func() fileSet { return fileSet{"a.tar.gz": compressGzip(texts().buildTar())} })
		if language == "en" {
			crawl := loadRealArticles(b, "formats/jsonl") // two pages in five are in other languages
			run("wet-crawl", func() fileSet { return writers["wet"](crawl) }, nil)
		} else {
			encodeGB18030 := func(s string) string { return encodeText(s, "gb18030") }
			run("text-gb18030", func() fileSet { return texts().transformFiles("", encodeGB18030) }, nil)
			run("sogou-gb18030", func() fileSet { return writers["sogou"](articles).transformFiles("", encodeGB18030) }, nil)
		}
	}
}

func benchmarkRead(b *testing.B, language string, plain fileSet, stored func() fileSet) {
	size := 0
	for _, content := range plain {
		size += len(content)
	}
	if stored != nil {
		plain = stored()
	}
	shard := must(List(b.Context(), []string{plain.writeToTempDir(b)}, "")).SplitIntoShards(unlimitedShardSize)[0]
	b.SetBytes(int64(size))
	for b.Loop() {
		stats := must(shard.Read(b.Context(), Options{Language: language}, nil, func(Page) error { return nil }))
		if err := stats.CheckErrorRate(2 * DefaultMaxBad); err != nil || stats.Records == 0 {
			b.Fatal(stats.Records, err)
		}
	}
}

func loadRealArticles(b *testing.B, input string) (articles []article) {
	pages, _, err := readInputs(b, Options{}, unlimitedShardSize, "../../../shared/data/"+input)
	if err != nil {
		b.Skip("the corpora in ../shared are missing: ", err)
	}
	for size := 0; size < 4e6 && len(pages) > 0; pages = pages[1:] {
		articles = append(articles, article{pages[0].Source, pages[0].Text})
		size += len(pages[0].Text)
	}
	return articles
}

func compressBzip2(content string) string {
	command := exec.Command("bzip2")
	command.Stdin = strings.NewReader(content)
	return string(must(command.Output()))
}

// BenchmarkPlan lists and shards 100,000 small files.
func BenchmarkPlan(b *testing.B) {
	small := fileSet{}
	for i := range 100_000 {
		small[fmt.Sprintf("%d/%d.txt", i%100, i)] = "A page."
	}
	directory := small.writeToTempDir(b)
	for b.Loop() {
		must(List(b.Context(), []string{directory}, "")).SplitIntoShards(32 << 20)
	}
}
