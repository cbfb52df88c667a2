package corpus

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
)

func TestPagesDoNotDependOnShardSize(t *testing.T) {
	articles := loadExamples("zh")
	long := strings.Repeat(concatArticles(loadExamples("en"), formatText), 3*format.ChunkSize/len(concatArticles(loadExamples("en"), formatText)))
	for name, testCase := range map[string]struct {
		content      string
		sizes        []int64
		isSplittable bool
	}{
		"a.jsonl":     {decode.ByteOrderMark + concatArticles(articles, formatJSON) + "broken\n", []int64{97, 5000}, true},
		"a.dat":       {encodeText(concatArticles(append(articles, article{"u", "短"}), formatSogou), "gb18030"), []int64{97, 5000}, true},
		"raw.txt":     {concatArticles(articles, formatSogouT), []int64{5000}, true},
		"a.parquet":   {formatParquet(articles, 2), []int64{500, 5000}, true},
		"a.conllu":    {formatCoNLLU(articles), []int64{97, 5000}, true},
		"long.txt":    {long, []int64{300_000, format.ChunkSize, format.ChunkSize + 7}, true},
		"long.jsonl":  {concatArticles([]article{articles[0], {"u", long}, {"u", long}}, formatJSON), []int64{format.ChunkSize}, true},
		"a.json":      {writers["json"](articles)["a.json"], []int64{5000}, false},
		"gb.jsonl":    {encodeText(concatArticles(articles, formatJSON), "gb18030"), []int64{5000}, false},
		"packed.json": {compressGzip(concatArticles(articles, formatJSON)), []int64{500}, false},
	} {
		t.Run(name, func(t *testing.T) {
			directory := fileSet{name: testCase.content}.writeToTempDir(t)
			expected, expectedStats, _ := readInputs(t, Options{}, unlimitedShardSize, directory)
			for _, size := range testCase.sizes {
				actual, stats, err := readInputs(t, Options{}, size, directory)
				if err != nil || len(actual) == 0 || !slices.Equal(actual, expected) || stats.Records != expectedStats.Records || !maps.Equal(stats.Skipped, expectedStats.Skipped) {
					t.Errorf("in shards of %d: actual %d pages, %+v and %v; expected %d and %+v", size, len(actual), stats, err, len(expected), expectedStats)
				}
				firstShardPageCount := 0
				first := must(List(t.Context(), []string{directory}, "")).SplitIntoShards(size)[0]
				must(first.Read(t.Context(), Options{}, nil, func(Page) error { firstShardPageCount++; return nil }))
				if (firstShardPageCount < len(expected)) != testCase.isSplittable {
					t.Errorf("the first shard of %d bytes has %d of %d pages", size, firstShardPageCount, len(expected))
				}
			}
		})
	}
}

func TestLongPageIsSplitIntoChunks(t *testing.T) {
	for _, unit := range []string{"A sentence with no line end. ", "没有标点"} {
		text := strings.Repeat(unit, 5*format.ChunkSize/2/len(unit))
		pages, stats := fileSet{"a.txt": text}.readPages(t, Options{})
		var joined strings.Builder
		for i, page := range pages {
			checkPage(t, page)
			assertElements[any](t, []any{page.ChunkIndex, page.ID != 0, page.ID}, i, true, pages[0].ID)
			joined.WriteString(page.Text)
		}
		assertElements[any](t, []any{len(pages), stats.Records, joined.String() == strings.TrimSpace(text)}, 3, int64(1), true)
	}
}

func computeFingerprints(t *testing.T, f fileSet, prefix string, size int64) (all []string) {
	for _, shard := range must(List(t.Context(), []string{prefix + f.writeToTempDir(t)}, "")).SplitIntoShards(size) {
		all = append(all, must(shard.Fingerprint(t.Context())))
	}
	return all
}

func TestAddingOneFileChangesFewShards(t *testing.T) {
	small := fileSet{}
	for i := range 400 {
		small[fmt.Sprint(i, ".txt")] = fmt.Sprint("page ", i)
	}
	before := computeFingerprints(t, small, "", 40*openCost)
	small["200b.txt"] = "new"
	after := computeFingerprints(t, small, "", 40*openCost)
	changed := slices.DeleteFunc(after, func(f string) bool { return slices.Contains(before, f) })
	if len(before) < 10 || len(before) > 40 || len(changed) == 0 || len(changed) > 2 {
		t.Errorf("%d of %d shards changed", len(changed), len(before))
	}
}

func TestFingerprintsDependOnContentAndDomain(t *testing.T) {
	lines := concatArticles(loadExamples("en"), formatJSON)
	lines = strings.Repeat(lines, 3*decode.HeadSize/len(lines))
	getLastFingerprint := func(content, prefix string) string {
		all := computeFingerprints(t, fileSet{"a.jsonl": content}, prefix, int64(len(lines)/2+1))
		return all[len(all)-1]
	}
	base := getLastFingerprint(lines, "")
	assertElements(t, []bool{getLastFingerprint(lines, "") == base, getLastFingerprint(lines, "news=") == base, getLastFingerprint(lines[:len(lines)-4]+"!\"}\n", "") == base}, true, false, false)
}
