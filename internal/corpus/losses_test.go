package corpus

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"termsift/internal/corpus/format"
)

func listSkippedFiles(readErrors ...ReadErrors) (names []string) {
	for _, group := range readErrors {
		for _, readError := range group.First {
			names = append(names, readError.File)
		}
	}
	return names
}

func TestErrorRateIsMeasuredInBytes(t *testing.T) {
	const binary = "\x81\x30\xfe\x01\x00\x9c\x00\xff"
	for size, fails := range map[int]bool{1: false, 50: true} {
		files := fileSet{"a.txt": strings.Repeat(longParagraph, 50), "stub.txt": strings.Repeat(binary, size)}
		for _, packed := range []fileSet{files, {"a.zip": files.buildZip()}, {"a.tgz": compressGzip(files.buildTar())}} {
			pages, stats := packed.readPages(t, Options{})
			if err := stats.CheckErrorRate(DefaultMaxBad); (err != nil) != fails || len(pages) != 1 || !strings.HasSuffix(stats.Damaged.First[0].File, "stub.txt") {
				t.Errorf("%v with %d bad bytes: actual %v and %+v", packed.listNames(), size*len(binary), err, stats)
			}
		}
	}
}

func TestSideFilesAreNamedAndLoseNothing(t *testing.T) {
	pages, stats := fileSet{
		"a.txt": "Text.", "metadata.json": `{"version": 3, "description": "` + longParagraph + `"}`, "files.json": `["a.txt"]`,
		"labels.json": `{"name": {"en": "Pumps", "zh": "泵"}}`, "words.csv": "term\nbody\nengine\n",
		"index.csv": "file,type\na.txt,text\nb.pdf,scan\n", "glossary.tsv": "term\texample\n" + strings.Repeat("probe\t"+longParagraph+"\n", 9),
	}.readPages(t, Options{})
	assertElements(t, extractTexts(pages), "Text.")
	assertElements(t, listSkippedFiles(stats.Unsupported), "files.json", "glossary.tsv", "index.csv", "labels.json", "metadata.json", "words.csv")
	if err := stats.CheckErrorRate(0); err != nil {
		t.Error(err)
	}
}

func TestShortTranslationUnitsAreRead(t *testing.T) {
	const unit = `{"en": "The pump is quiet.", "zh": "水泵很安静。"}`
	for _, content := range []string{unit, "[" + unit + "]", `{"translation": ` + unit + "}"} {
		assertElements(t, fileSet{"a.json": content}.readTexts(t, Options{Language: "zh"}), "水泵很安静。")
	}
}

func TestResultsBelowADirectoryNamedRunsAreIgnored(t *testing.T) {
	files := fileSet{"a.txt": "Text.", "runs/old/runs/20270101-000000-abcdef/manifest.json": "{}", "runs/old/runs/20270101-000000-abcdef/report.html": "Report."}
	assertElements(t, files.readTexts(t, Options{}), "Text.")
}

func TestProseUnderAnotherFieldNameIsLost(t *testing.T) {
	for name, content := range map[string]string{
		"b.jsonl": strings.Repeat(`{"story": "`+longParagraph+`"}`+"\n", 3), "b.csv": "story\tid\n" + strings.Repeat(longParagraph+"\t1\n", 3),
	} {
		_, stats := fileSet{"a.txt": "Text.", name: content}.readPages(t, Options{})
		assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), name, "--text-field")
	}
}

func TestListingNamesWhatItSkips(t *testing.T) {
	directory := fileSet{
		"README.md": "x", "LICENSE": "x", "auto/a.txt": "a", "auto/README.md": "r", "auto/~$a.txt": "x", "auto/a.txt~": "x", "web/b.txt": "b", "work/c.txt": "c",
		"web/serpapi-0123456789abcdef.json": "{}", "old/runs/20270101-000000-abcdef/manifest.json": "{}", "old/latest/report.html": "x",
	}.writeToTempDir(t)
	for link, target := range map[string]string{"auto/0.txt": "a.txt", "auto/gone.txt": "none", "web/loop.txt": "loop.txt", "alias": "auto", "web/shared.txt": "../auto/a.txt"} {
		if err := os.Symlink(target, filepath.Join(directory, link)); err != nil {
			t.Skip(err)
		}
	}
	listing := must(List(t.Context(), []string{directory}, directory))
	var names []string
	for _, file := range listing.Files {
		names = append(names, file.Name)
	}
	assertElements(t, names, "auto/README.md", "auto/a.txt", "web/b.txt", "web/shared.txt", "work/c.txt")
	for _, expected := range []string{"LICENSE", "README.md", "alias/a.txt", "auto/0.txt", "auto/a.txt~", "auto/~$a.txt", "web/loop.txt"} {
		if !slices.Contains(listSkippedFiles(listing.Unsupported), expected) {
			t.Errorf("%s is not among %v", expected, listing.Unsupported)
		}
	}
	for _, input := range []string{"/auto", "/auto/g*.txt"} {
		if listing, err := List(t.Context(), []string{directory + input, directory + "/web"}, ""); err != nil || !slices.Contains(listSkippedFiles(listing.Unsupported), "gone.txt") {
			t.Errorf("%s: actual %+v and %v, expected the dangling link", input, listing, err)
		}
	}
}

func TestStrayQuotesDoNotMergeRows(t *testing.T) {
	for name, delimiter := range map[string]string{"a.tsv": "\t", "a.csv": ","} {
		table, expected := "id"+delimiter+"text\n", []string{`"Quoted at first`, "Second", "Third", `A pipe of 12"`, "Fifth"}
		for i, text := range expected {
			table += fmt.Sprint(i, delimiter, text, "\n")
		}
		assertElements(t, fileSet{name: table + "9" + delimiter + "\"Two\nlines\"\n"}.readTexts(t, Options{}), append(expected, "Two\nlines")...)
	}
}

func TestFieldFlagThatMatchesNothingFails(t *testing.T) {
	files := fileSet{"a.jsonl": `{"text": "a", "topic": "it"}` + "\n" + `{"text": "b"}`}
	_, stats := files.readPages(t, Options{DomainField: "topics"})
	assertErrorContains(t, stats.CheckFields(Options{DomainField: "topics"}), `"topics"`, "--domain-field")
	if _, stats = files.readPages(t, Options{DomainField: "topic"}); stats.CheckFields(Options{DomainField: "topic"}) != nil {
		t.Errorf("a field that some records have: actual %+v", stats)
	}
}

func TestBrowsertrixPageCountsOnce(t *testing.T) {
	warc := formatWARC(article{"https://a/", "Text."}) + formatWARCRecord("resource", "urn:text:https://a/", "text/plain", "Text.") +
		formatWARCRecord("resource", "urn:textFinal:https://a/", "text/plain", "Text.")
	collection := fileSet{"archive/a.warc.gz": compressGzip(warc), "pages/pages.jsonl": `{"format":"json-pages-1.0"}` + "\n" + `{"text":"Text."}`}
	assertElements(t, fileSet{"a.wacz": collection.buildZip()}.readTexts(t, Options{}), "Text.")
	pages, stats, err := readInputs(t, Options{}, 10, collection.writeToTempDir(t))
	if err != nil || len(pages) != 1 || stats.Unsupported.Count != 1 {
		t.Errorf("with pages.jsonl split: actual %+v, %+v and %v", pages, stats, err)
	}
}

func TestLongZstdWindowFollowsMemoryLimit(t *testing.T) {
	buildFrame := func(windowLog byte) fileSet { // with one raw block
		return fileSet{"a.txt.zst": "\x28\xb5\x2f\xfd\x00" + string([]byte{(windowLog - 10) << 3}) + "\x29\x00\x00Text."}
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(1 << 30))
	assertElements(t, buildFrame(28).readTexts(t, Options{}), "Text.")
	_, _, err := readInputs(t, Options{}, unlimitedShardSize, buildFrame(31).writeToTempDir(t))
	assertErrorContains(t, err, "a.txt.zst", "--memory 3GB")
}

func TestPagesAndStatsHoldNoSecretOrLocation(t *testing.T) {
	const address = "https://user:SECRET@host/p?token=SECRET"
	directory := fileSet{
		"a.jsonl": fmt.Sprintf(`{"url":%[1]q,"text":"See %[1]s."}`+"\n"+`{"id":%[1]q,"domain":%[1]q,"text":"a"}`+"\n"+`{"url":%[1]q,"text":""}`+"\n"+`{%[1]q:1}`+"\n", address),
		"b.csv":   address + ",b\n", "c.warc": formatWET(article{address, "Text."}), "d.html?key=SECRET": "<html>Text.",
	}.writeToTempDir(t)
	pages, stats, err := readInputs(t, Options{}, unlimitedShardSize, directory)
	if dump := fmt.Sprintf("%+v %+v", pages, stats); err != nil || len(pages) != 4 || strings.Contains(dump, "SECRET") || strings.Contains(dump, directory) {
		t.Errorf("actual %s and %v", dump, err)
	}
}

func TestOtherLanguagesAreRemovedAndNamed(t *testing.T) {
	const technical = "用户 penguin 可以运行 sudo apt install package name 来安装软件，然后检查 system log 中的记录。\n\n"
	pages, stats := fileSet{"it/a.txt": strings.Repeat(technical+"apt-get install --no-install-recommends\n\n", 9), "space/b.txt": technical + longParagraph}.readPages(t, Options{Language: "en"})
	assertElements(t, extractTexts(pages), longParagraph)
	stats.Reconcile(func(string) {}, func(domain string) bool { return domain == "space" })
	assertElements(t, listSkippedFiles(ReadErrors{First: stats.ListSkipped()}), "it", "it/a.txt", "space/b.txt")
}

func TestLongPageCountsWithoutItsFirstChunk(t *testing.T) {
	const chinese = "发动机是汽车的重要部分。\n\n"
	for _, skippedParagraph := range []string{chinese, "\uFFFD\uFFFD\n\n"} {
		firstChunk := strings.Repeat(skippedParagraph, format.ChunkSize/len(skippedParagraph)+1)
		directory := fileSet{"a.txt": firstChunk + strings.Repeat(longParagraph+"\n\n", 9000)}.writeToTempDir(t)
		for _, shardSize := range []int64{unlimitedShardSize, format.ChunkSize} {
			_, stats, err := readInputs(t, Options{Language: "en"}, shardSize, directory)
			pageCounts := map[string]int{}
			stats.Reconcile(func(domain string) { pageCounts[domain]++ }, func(string) bool { return true })
			if _, isSkipped := stats.Skipped[OtherLanguage]; err != nil || !maps.Equal(pageCounts, map[string]int{"corpus": 1}) || isSkipped {
				t.Errorf("%q in shards of %d: actual %v, %+v and %v", skippedParagraph, shardSize, pageCounts, stats, err)
			}
		}
	}
}
