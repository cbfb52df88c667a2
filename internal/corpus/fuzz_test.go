package corpus

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"termsift/internal/corpus/decode"
	"termsift/internal/nlp/conllu"
)

var seedArticles = []article{{"http://a.example.com/x", "One \"page\", &amp; more.\n\nIts end."}, {"", "第二页的内容，这是一个很短的句子，我们在这里说了一些话。"}}

// fuzzFile reads any bytes under a file's name. The pages must be clean, and the same when the file is split.
func fuzzFile(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(0, os.WriteFile(path, data, 0o666))
		pages, stats, err := readInputs(t, Options{}, unlimitedShardSize, path)
		if errors.Is(err, ErrTooManyDomains) || err != nil && strings.Contains(err.Error(), "domain name") {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, page := range pages {
			checkPage(t, page)
		}
		if stats.Damaged.Count > 0 {
			return
		}
		again, split, err := readInputs(t, Options{}, int64(len(data)/3+1), path)
		if err != nil || !slices.Equal(again, pages) || split.Records != stats.Records || split.Damaged.Count > 0 {
			t.Errorf("whole: %+v %+v\nsplit: %+v %+v %v", pages, stats, again, split, err)
		}
	})
}

func checkPage(t *testing.T, page Page) {
	t.Helper()
	control := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !utf8.ValidString(page.Text+" "+page.Source+" "+page.Domain) || strings.ContainsFunc(page.Source+page.Domain, unicode.IsControl) ||
		page.CoNLLU && conllu.Validate(page.Text) != nil || !page.CoNLLU && strings.ContainsFunc(page.Text, control) {
		t.Errorf("not clean: %#v", page)
	}
}

func FuzzJSON(f *testing.F) {
	fuzzFile(f, "a.json", concatArticles(seedArticles, formatJSON), writers["json"](seedArticles)["a.json"], encodeText(concatArticles(seedArticles, formatJSON), "gb18030"),
		`{"id":1,"content":"a\ud800","warc_headers":{"warc-target-uri":"u"},"domain":null}`+"\r\n{\"text\":[]}\n")
}

func FuzzTable(f *testing.F) {
	fuzzFile(f, "a.csv", formatTable(seedArticles, ','), formatTable(seedArticles, '\t'), "A title;;\r\n\r\nID;Text;Domain\r\n1;\"a\"\"\r\nb\";c\r\n;;\r\n",
		encodeText(decode.ByteOrderMark+"text\tid\r\"a\" b\t1\r", "utf-16le"))
}

func FuzzSogou(f *testing.F) {
	fuzzFile(f, "a.dat", concatArticles(seedArticles, formatSogou), concatArticles(seedArticles, formatSogouT), "<doclist>\n"+encodeText(concatArticles(seedArticles, formatSogou), "gb18030")+"</doclist>\n")
}

func FuzzWARC(f *testing.F) {
	fuzzFile(f, "a.warc", concatArticles(seedArticles, formatWET), formatWARC(seedArticles[0]),
		formatWARCResponse("<u>", "200 OK\r\nContent-Type: text/plain; charset=gbk\r\nTransfer-Encoding: chunked", "2\r\nab\r\n0\r\n\r\n"),
		formatWARCResponse("u", "200 OK\r\nContent-Type: text/plain\r\nContent-Encoding: gzip", compressGzip("text")))
}

func FuzzHTML(f *testing.F) {
	fuzzFile(f, "a.html", formatHTML(seedArticles[0]), encodeText("<meta charset=gb2312><title>标题</title><h1>标题</h1>"+seedArticles[1].Text, "gb18030"))
}

func FuzzMarkdown(f *testing.F) { fuzzFile(f, "a.md", markdownSample) }

func FuzzCoNLLU(f *testing.F) {
	fuzzFile(f, "a.conllu", formatCoNLLU(seedArticles), "1\tbroken, and then no empty line\n"+formatCoNLLU([]article{{"a", "b"}}))
}

func FuzzText(f *testing.F) {
	fuzzFile(f, "a.txt", "a&amp;nbsp;b&#x41;\r\n\u00ad\ue40c\x00", encodeText(seedArticles[1].Text, "gb18030"), encodeText(decode.ByteOrderMark+"a€", "utf-16be"))
}

func FuzzArchive(f *testing.F) {
	inner := fileSet{"x/a.txt": "text", "b.jsonl.gz": compressGzip(formatJSON(seedArticles[0]))}
	fuzzFile(f, "a.bin", inner.buildZip(), inner.buildTar(), compressZstd(fileSet{"a.zip": inner.buildZip()}.buildTar()))
}

func FuzzRules(f *testing.F) {
	f.Add("auto.example.com auto\n*.example.com/a/b,it # note\n", "https://user@www.Example.com:80/a/b%2?c")
	f.Fuzz(func(t *testing.T, text, url string) {
		rules, err := parseRules(text)
		if err != nil {
			return
		}
		rules.findDomain(splitURL(url))
		for host, list := range rules {
			for _, rule := range list {
				if actual := rules.findDomain(host, rule.Path); actual != rule.Domain {
					t.Errorf("%s%s has the domain %q, expected its rule's %q", host, rule.Path, actual, rule.Domain)
				}
			}
		}
	})
}
