package corpus

import (
	"testing"

	"termsift/internal/corpus/decode"
)

func TestInputsAndTheirDomains(t *testing.T) {
	t.Chdir(fileSet{
		"in/auto/2020/a.txt": "a", "in/b.jsonl": `{"text": "b", "domain": " 汽车 "}`, "in/c.txt": "c", "in/.git/d.txt": "d", "in/.e.txt": "e",
		"lang=en/f.txt": "f", "lists/g.txt": "g", "lists/all": decode.ByteOrderMark + "# inputs\r\n\r\nit=in/c.txt \r\n\"g.txt\"\r\n", "lists/bad": "g.txt\nnone.txt",
	}.writeToTempDir(t))
	for _, testCase := range []struct{ args, expected []string }{
		{[]string{"in"}, []string{"auto auto/2020/a.txt", "汽车 b.jsonl", "corpus c.txt"}},
		{[]string{"in/c.txt", "in/", "./in/auto"}, []string{"auto auto/2020/a.txt", "汽车 b.jsonl", "corpus c.txt"}},
		{[]string{"../x=in/b.jsonl", "a/b=in/auto"}, []string{"a/b 2020/a.txt", "../x b.jsonl"}},
		{[]string{"in/**/*.txt"}, []string{"auto auto/2020/a.txt", "corpus c.txt"}},
		{[]string{"lang=en"}, []string{"corpus f.txt"}},
		{[]string{"news=@lists/all"}, []string{"it c.txt", "news g.txt"}},
	} {
		pages, _, err := readInputs(t, Options{}, unlimitedShardSize, testCase.args...)
		if assertElements(t, listDomainsAndSources(pages), testCase.expected...); err != nil {
			t.Error(err)
		}
	}
	for arg, expected := range map[string]string{
		"none": "input none: no such file", "in/*.csv": "matches nothing", "=in": "write DOMAIN=INPUT", "@lists/bad": "lists/bad, line 2: input none.txt",
	} {
		_, err := List(t.Context(), []string{arg}, "")
		assertErrorContains(t, err, expected)
	}
}

func TestUnsupportedFilesAreReported(t *testing.T) {
	directory := fileSet{"a.txt": "a", "b.PNG": "", "c.txt": "\x89PNG", "d.xyz": "d", "out/runs/20270101-000000-abcdef/terms/a.tsv": "x", "out/latest.json": "{}"}.writeToTempDir(t)
	listing := must(List(t.Context(), []string{directory}, directory+"/out"))
	stats := must(listing.SplitIntoShards(unlimitedShardSize)[0].Read(t.Context(), Options{}, nil, func(Page) error { return nil }))
	var unsupported []string
	for _, readError := range append(listing.Unsupported.First, stats.Unsupported.First...) {
		unsupported = append(unsupported, readError.File)
	}
	assertElements(t, unsupported, "b.PNG", "c.txt", "d.xyz")
	assertElements(t, []int64{stats.Records}, 1)
}
