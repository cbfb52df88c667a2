package corpus

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"termsift/internal/corpus/decode"
)

func TestSamePagesInEveryFormatAndContainer(t *testing.T) {
	containers := map[string]func(fileSet) fileSet{
		"plain":        func(f fileSet) fileSet { return f },
		"gzip":         func(f fileSet) fileSet { return f.transformFiles(".gz", compressGzip) },
		"zstd":         func(f fileSet) fileSet { return f.transformFiles(".ZST", compressZstd) },
		"gzip in name": func(f fileSet) fileSet { return f.transformFiles(".gz", strings.Clone) },
		"zip":          func(f fileSet) fileSet { return fileSet{"a.zip": f.buildZip()} },
		"tar":          func(f fileSet) fileSet { return fileSet{"a.tar": f.buildTar()} },
		"zip in tgz": func(f fileSet) fileSet {
			return fileSet{"a.tgz": compressGzip(fileSet{"b.zip": f.buildZip()}.buildTar())}
		},
	}
	for _, language := range []string{"en", "zh"} {
		articles := loadExamples(language)
		var expected []string
		for _, a := range articles {
			expected = append(expected, joinParagraphs(a.Text))
		}
		for format, write := range writers {
			for container, pack := range containers {
				t.Run(language+"/"+format+"/"+container, func(t *testing.T) {
					assertElements(t, pack(write(articles)).readTexts(t, Options{Language: language}), expected...)
				})
			}
		}
	}
}

func TestTrailingNewlineIsTrimmed(t *testing.T) {
	pages, _ := fileSet{"a.txt": "The end.\r\n\r\n\x00"}.readPages(t, Options{})
	assertElements(t, pages, Page{Domain: "corpus", Source: "a.txt", Text: "The end."})
}

func TestBzip2(t *testing.T) {
	content := string(must(os.ReadFile("testdata/two-streams.jsonl.bz2")))
	assertElements(t, fileSet{"a.jsonl.bz2": content}.readTexts(t, Options{}), "The first stream.", "第二个流。")
	_, stats := fileSet{"a.jsonl.bz2": content[:len(content)-20]}.readPages(t, Options{})
	assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "truncated")
}

func TestFormatIsDetectedFromContent(t *testing.T) {
	for _, format := range []string{"jsonl", "json", "tsv", "parquet", "wet", "warc", "sogou", "sogout", "html"} {
		written := writers[format](seedArticles[1:])
		for _, name := range []string{"part-00000", "a.TXT", "a.c000"} {
			t.Run(format+"/"+name, func(t *testing.T) {
				assertElements(t, fileSet{name: written[written.listNames()[0]]}.readTexts(t, Options{}), seedArticles[1].Text)
			})
		}
	}
	assertElements(t, fileSet{"a.log": `{"text": "a"}`}.readTexts(t, Options{Format: "TXT"}), `{"text": "a"}`)
}

func TestFields(t *testing.T) {
	type meta struct {
		Topic string `parquet:"topic"`
	}
	type row struct {
		Tags []string `parquet:"tags,list"`
		ID   int64    `parquet:"id"`
		Body *string  `parquet:"Story,optional,dict"`
		Meta meta     `parquet:"meta"`
	}
	for name, content := range map[string]string{
		"a.jsonl":   `{"tags": ["x"], "id": 7, "Story": "Words.", "meta": {"topic": "it"}}` + "\n" + `{"story": null}`,
		"a.csv":     "tags,id,Story,meta.topic\nx,7,Words.,it\nx,8,,\n",
		"a.parquet": formatParquet([]row{{[]string{"x", "y"}, 7, new("Words."), meta{"it"}}, {}}, 10),
	} {
		t.Run(name, func(t *testing.T) {
			pages, stats := fileSet{name: content}.readPages(t, Options{TextField: "story", DomainField: "meta.topic"})
			assertElements(t, pages, Page{Domain: "it", Source: "7", Text: "Words."})
			assertElements(t, []int64{stats.Records, stats.Skipped["no text"]}, 2, 1)

			_, stats = fileSet{name: content}.readPages(t, Options{})
			assertErrorContains(t, errors.New(stats.ListSkipped()[0].String()), name, "tags", "id, Story", "--text-field")
		})
	}
	_, stats := fileSet{"a.csv": "text,topic\na,b\n"}.readPages(t, Options{DomainField: "topics"})
	assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "text, topic", "--domain-field")
}

func TestPublicDatasetSchemas(t *testing.T) {
	pages, _ := fileSet{"a.jsonl": `{"content": "OSCAR", "warc_headers": {"warc-target-uri": "http://a"}}
{"id": "x", "text": "Dolma", "metadata": {"url": "b", "warc_url": "http://b"}}
{"title": "https://c", "contents": "Kit"}
{"title": "A title", "text": "Text"}
{"title": "A title", "text": "A title\nText"}`}.readPages(t, Options{})
	assertElements(t, pages, Page{Domain: "corpus", Source: "http://a", Text: "OSCAR"}, Page{Domain: "corpus", Source: "http://b", Text: "Dolma"},
		Page{Domain: "corpus", Source: "https://c", Text: "Kit"},
		Page{Domain: "corpus", Source: "a.jsonl", Text: "A title\n\nText"}, Page{Domain: "corpus", Source: "a.jsonl", Text: "A title\nText"})
}

func TestTableDialects(t *testing.T) {
	const first, second = `Say "yes", then go.`, "No; stay."
	const quoted = `"Say ""yes"", then go."`
	for name, content := range map[string]string{
		"clean.csv":             "id,text\n1," + quoted + "\n2,No; stay.\n",
		"WINDOWS.CSV":           decode.ByteOrderMark + "\"ID\",\" Text \"\r\n1," + quoted + "\r\n2,No; stay.",
		"old mac.csv":           "id,text\r\"1\n\"," + quoted + "\r2,No; stay.\r",
		"semicolons.csv":        "sep=;\nid;text\n1;" + quoted + "\n2;\"No; stay.\"\n",
		"title.csv":             "Text,,\n\"Saved on 1 May, 2020\",,\n,,\nid,text,\n1," + quoted + ",\n\n,,\n2,No; stay.,\n",
		"spaces.csv":            "id, text\n1, " + quoted + " \n2, No; stay.\n",
		"joined.csv":            "id,text\n1," + quoted + "\n" + decode.ByteOrderMark + "id,text\n2,No; stay.\n",
		"one column.csv":        "text\n" + first + "\n" + second + "\n",
		"no quoting.tsv":        "id\ttext\n\"1\t" + first + "\n\"2\" b\t" + second + "\n",
		"open quote.tsv":        "text\tid\n" + first + "\t1\n" + second + "\t\"2\n",
		"unicode text.txt":      encodeText(decode.ByteOrderMark+"id\tText\r\n1\t"+quoted+"\r\n2\tNo; stay.\r\n", "utf-16le"),
		"tabs all the same.csv": "id\ttext\n1\t" + first + "\n2\t" + second + "\n",
	} {
		t.Run(name, func(t *testing.T) { assertElements(t, fileSet{name: content}.readTexts(t, Options{}), first, second) })
	}
}

func TestHeaderBelowARowOfTheSameWidth(t *testing.T) {
	assertElements(t, fileSet{"a.csv": "Exported,2020\nnumber,text\n1,\"" + longParagraph + "\"\n"}.readTexts(t, Options{}), longParagraph)
}

func TestWARC(t *testing.T) {
	encodeChunked := func(body string) string { return fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(body), body) }
	const plain = "200 OK\r\ncontent-type: Text/Plain"
	pages, stats := fileSet{"a.warc": formatWARCRecord("warcinfo", "", "application/warc-fields", "a: b") +
		formatWARCRecord("response", "dns:example.com", "text/dns", "1") +
		formatWARCRecord("resource", "metadata://wget.log", "text/plain", "a log") +
		formatWARCResponse("<http://a>", plain+"\r\nTransfer-Encoding: chunked\r\nContent-Encoding: gzip", encodeChunked(compressGzip("packed"))) +
		formatWARCResponse("b", plain+"\r\nTransfer-Encoding: chunked\r\nContent-Encoding: gzip", "already undone") +
		formatWARCResponse("c", plain+"\r\nTransfer-Encoding: chunked", "ff\r\ncut off") +
		formatWARCResponse("d", plain+"; charset=\"Big5\"\r\nan odd header", encodeText("汽車", "big5")) +
		formatWARCResponse("e", "200 OK\r\nContent-Type: text/html; charset=iso-8859-1", encodeText("<meta charset=gb2312><p>上海汽车", "gb18030")) +
		formatWARCResponse("f", plain, "WARC/1.0\r\n\r\nis text here") +
		formatWARCResponse("g", "404 Not Found\r\nContent-Type: text/html", "Not found") +
		formatWARCResponse("h", "200 OK\r\nContent-Type: image/png", "\x89PNG"),
	}.readPages(t, Options{})
	assertElements(t, extractTexts(pages), "packed", "already undone", "cut off", "汽車", "上海汽车", "WARC/1.0¶is text here")
	assertElements[any](t, []any{pages[0].Source, stats.Records, fmt.Sprint(stats.Skipped)}, "http://a", int64(8), "map[HTTP error or redirect:1 not HTML or text:1]")
}

func TestSogou(t *testing.T) {
	long := loadExamples("zh")[0]
	news := "<doclist>\n" + encodeText(formatSogou(long), "gb18030") + "<doc>\r\n<docno>9</docno>\r\n<contenttitle>" + encodeText("标题", "gb18030") +
		"</contenttitle>\r\n<content>" + encodeText("第一段", "gb18030") + "\xfd\xa3" + encodeText("第二段", "gb18030") + "</content>\r\n</doc>\r\n</doclist>\n"
	assertElements(t, fileSet{"news.xml": news}.readTexts(t, Options{}), joinParagraphs(long.Text), "标题¶第一段¶第二段")

	formatRawPage := func(label, text string) string {
		return "<DOC>\n<URL>u</URL>\n<DOCNO>1</DOCNO>\n<html><meta charset=" + label + ">\n<p>" + encodeText(text, label) + "\n</DOC>\n"
	}
	assertElements(t, fileSet{"pages": formatRawPage("gb2312", "汽车") + formatRawPage("big5", "汽車") + formatRawPage("utf-8", "旅游")}.readTexts(t, Options{}), "汽车", "汽車", "旅游")
}

func TestHTMLHeadlineCountsOnce(t *testing.T) {
	body := strings.Repeat("The probe reached its orbit, and sent back pictures of the rings. ", 4)
	for _, title := range []string{"Saturn seen from close by | Space News", "Saturn seen from close by", "Page 7"} {
		page := "<title>" + title + "</title><div class=menu><a href=/>Home</a> <a href=/a>About</a></div>" +
			"<article><h1>Saturn seen from close by</h1><p>" + body + "</article><aside>Read more</aside>"
		assertElements(t, fileSet{"a.htm": page}.readTexts(t, Options{}), "Saturn seen from close by¶"+strings.TrimSpace(body))
	}
}

const markdownSample = "---\ntitle: x\n---\n# On C#\nSome **bold**, _light_ and `in_code` text,\na [*link*](http://a/b_(c)) ![alt](i.png)[^1] 2 * 3 snake_case \\*.\n" +
	"```go\ncode()\n```\n<!-- a\nnote -->\n> - one\n> 2. <b>two</b><br>a < b\n\n| h1 | h2 |\n|---|:-:|\n\n## End ##\n[r]: http://a\n"

func TestMarkdown(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		assertElements(t, fileSet{"a.md": strings.ReplaceAll(markdownSample, "\n", end)}.readTexts(t, Options{}),
			"On C#¶Some bold, light and in_code text,\na link  2 * 3 snake_case *.¶one¶two¶a < b¶h1¶h2¶End")
	}
}

func TestCoNLLUHasAPageForEachNewdoc(t *testing.T) {
	text := formatCoNLLU([]article{{"a", "one two\n\nthree"}, {"b", "four"}})
	pages, stats := fileSet{"a.conllu": text + "1\tbroken\n\n"}.readPages(t, Options{})
	if len(pages) != 2 || pages[0].Text+pages[1].Text != text || pages[1].Source != "b" || !pages[1].CoNLLU {
		t.Errorf("actual %+v", pages)
	}
	assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "a.conllu, line 10: invalid CoNLL-U")
}

func TestArchiveMembersAreNamedAsIfUnpacked(t *testing.T) {
	members := fileSet{"./news/auto/a.txt": "a", `news\it\b.txt`: "b", "../../c.txt": "c", "__MACOSX/._a.txt": "x", "news/d.png": "x"}
	directory := fileSet{"news.zip": members.buildZip(), "x/news.tar": members.buildTar() + fileSet{"e.txt": "e"}.buildTar()}.writeToTempDir(t)
	for input, expected := range map[string][]string{
		"/news.zip": {"corpus c.txt", "auto auto/a.txt", "it it/b.txt"},
		"/x":        {"corpus c.txt", "news news/auto/a.txt", "news news/it/b.txt", "corpus e.txt"},
	} {
		pages, stats, _ := readInputs(t, Options{}, unlimitedShardSize, directory+input)
		assertElements(t, listDomainsAndSources(pages), expected...)
		if stats.Unsupported.Count != 1 || !strings.HasSuffix(stats.Unsupported.First[0].File, "/news/d.png") || stats.CheckErrorRate(0) != nil {
			t.Errorf("%s: actual %+v", input, stats)
		}
	}

	windows := fileSet{"a.zip": fileSet{encodeText("汽车/a.txt", "gb18030"): "a"}.buildZip()}
	pages, _ := windows.readPages(t, Options{Encoding: "gbk"})
	undeclared, _ := windows.readPages(t, Options{})
	assertElements(t, listDomainsAndSources(slices.Concat(pages, undeclared)), "汽车 汽车/a.txt", "汽车 汽车/a.txt")
}

func listDomainsAndSources(pages []Page) (entries []string) {
	for _, page := range pages {
		entries = append(entries, page.Domain+" "+page.Source)
	}
	return entries
}
