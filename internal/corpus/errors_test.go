package corpus

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
	"termsift/internal/text/delimited"
)

func TestMalformedRecordsAreCountedWithPositions(t *testing.T) {
	valid := article{"u", "Good."}
	for _, testCase := range []struct{ name, before, malformed, after, expected string }{
		{"a.jsonl", formatJSON(valid), "{\"text\": oops}\n", formatJSON(valid), "a.jsonl, line 2: invalid JSON"},
		{"a.jsonl", formatJSON(valid), "{\"text\": [1]}\n", formatJSON(valid), `line 2: invalid JSON: the field "text" is not a string`},
		{"a.jsonl", formatJSON(valid), `{"a":` + strings.Repeat("[", 20000) + "\n", formatJSON(valid), "exceeded max depth"},
		{"a.csv", "id,text\n1,\"Good.\n\"\n", "2,a, b\n", "3,Good.\n", "a.csv, line 4: wrong number of columns"},
		{"a.dat", formatSogou(valid), "<doc>\n<url>u</url>\n", formatSogou(valid), "a.dat, line 7: invalid <doc>: it has no </doc>"},
		{"a.dat", formatSogou(valid), "<content>a</content>\n</doc>\n", formatSogou(valid), "line 7: invalid <doc>: there is text outside"},
		{"a.dat", formatSogou(valid), "<doc>\n<content>a\n</doc>\n", formatSogou(valid), "line 7: invalid <doc>: its content has no closing tag"},
		{"a.warc", formatWET(valid), formatWARCResponse("u", "200 OK", "<html>"+strings.Repeat("<div>", 600)), formatWET(valid), "a.warc, record 2: invalid HTML"},
		{"a.warc", formatWET(valid), formatWARCResponse("u", "200 OK", "<html>"+strings.Repeat("<br>", format.MaxHTMLTags)), formatWET(valid), "500000 HTML tags"},
	} {
		t.Run(testCase.expected, func(t *testing.T) {
			pages, stats := fileSet{testCase.name: testCase.before + testCase.malformed + testCase.after}.readPages(t, Options{})
			assertElements(t, extractTexts(pages), "Good.", "Good.")
			assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "error 1 of 1", "--max-bad", testCase.expected)
			if stats.LostBytes == 0 || stats.LostBytes > int64(len(testCase.malformed))+stats.Bytes/3 {
				t.Errorf("actual %d lost bytes, expected about %d", stats.LostBytes, len(testCase.malformed))
			}
		})
	}
}

func TestDefaultErrorRateIsOnePercent(t *testing.T) {
	for valid, fails := range map[int]bool{98: true, 99: false} {
		_, stats := fileSet{"a.jsonl": strings.Repeat(`{"text":"a"}`+"\n", valid) + "not any JSON\n"}.readPages(t, Options{})
		if err := stats.CheckErrorRate(DefaultMaxBad); (err != nil) != fails {
			t.Errorf("one malformed and %d valid records: actual %v", valid, err)
		}
	}
}

func TestTruncatedFiles(t *testing.T) {
	articles := loadExamples("en")
	lines := concatArticles(articles, formatJSON)
	complete := fileSet{"a.jsonl.gz": compressGzip(lines), "a.jsonl.zst": compressZstd(lines), "a.zip": fileSet{"a.jsonl": lines}.buildZip(),
		"a.tar": fileSet{"a.jsonl": lines}.buildTar(), "a.tgz": compressGzip(fileSet{"a.jsonl": lines}.buildTar()), "a.conllu": formatCoNLLU(articles)}
	for _, format := range []string{"jsonl", "json", "csv", "tsv", "parquet", "wet", "warc", "sogou", "sogout"} {
		maps.Copy(complete, writers[format](articles))
	}
	truncated := complete.transformFiles("", func(content string) string {
		content = content[:len(content)*7/8]
		return content[:strings.LastIndexByte(content, 'e')]
	})
	truncated["empty.gz"] = ""
	truncated["between members.tar"] = fileSet{"a.txt": "a"}.buildTar()[:1024]
	truncated["no checksum.tgz"] = complete["a.tgz"][:len(complete["a.tgz"])-4]
	for name, content := range truncated {
		t.Run(name, func(t *testing.T) {
			_, stats := fileSet{name: content, "good.jsonl": lines}.readPages(t, Options{})
			assertErrorContains(t, stats.CheckErrorRate(0), name, "truncated", "--max-bad")
			if err := stats.CheckErrorRate(0.9); err != nil || stats.Damaged.Count != 1 {
				t.Errorf("with a higher --max-bad: actual %v and %+v", err, stats.Damaged)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	nested := "text"
	for range decode.MaxNestingDepth + 1 {
		nested = compressGzip(nested)
	}
	// Concatenating compressed frames produces large content cheaply.
	compressMegabytes := func(n int, fill string) string { return strings.Repeat(compressZstd(strings.Repeat(fill, 1<<20)), n) }
	long := compressMegabytes(decode.MaxRecordBytes>>20+1, "a")
	for name, testCase := range map[string][2]string{
		"nested.gz":      {nested, "nested more than 6 deep"},
		"ratio.jsonl":    {compressMegabytes(10_000, " "), "more than 500 times its size"},
		"ratio.tar":      {fileSet{"a.jsonl": compressMegabytes(10_000, " ")}.buildTar(), "more than 500 times its size"},
		"line.jsonl":     {compressZstd(`{"text": "`) + long + compressZstd("\"}\n"), "record too large: the limit is 64 MB"},
		"array.json":     {compressZstd(`[{"text": "`) + long + compressZstd(long[:9]) + long, "record too large"},
		"row.csv":        {compressZstd("text\n\"") + long, "line 2: record too large"},
		"page.html":      {long, "record too large"},
		"doc.dat":        {compressZstd("<doc>\n<url>u</url>\n") + long + compressZstd("\n</doc>\n"), "record too large"},
		"record.warc":    {compressZstd(fmt.Sprintf("WARC/1.0\nWARC-Type: conversion\nContent-Length: %d\n\n", decode.MaxRecordBytes+1<<20)) + long, "record too large"},
		"body.warc":      {formatWARCResponse("u", "200 OK\r\nContent-Type: text/html\r\nContent-Encoding: zstd", long), "record too large"},
		"table.md":       {strings.Repeat("-|", 2000) + strings.Repeat("\nx", 2000), "omitted table cells"},
		"columns.csv":    {"text\ta\n" + strings.Repeat("\t", delimited.MaxColumns), "16,384 columns"},
		"length.warc":    {"WARC/1.0\nWARC-Type: response\nContent-Length: 99999999999\n\nHTTP", "truncated"},
		"not a warc.wet": {"some text\n", "does not start with WARC/"},
	} {
		t.Run(name, func(t *testing.T) {
			_, stats := fileSet{name: testCase[0]}.readPages(t, Options{})
			assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), name, testCase[1])
		})
	}
}

func TestDecompressionBombIsRejectedBeforeAnalysis(t *testing.T) {
	megabyte := compressZstd(strings.Repeat("a b ", 1<<18))
	pages, stats := fileSet{"a.txt.zst": strings.Repeat(megabyte, 1000)}.readPages(t, Options{})
	assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "more than 500 times its size")
	allowed := fileSet{"a.txt.zst": strings.Repeat(megabyte, 8)}.readTexts(t, Options{})
	if len(pages) > 3 || len(allowed) != 8 {
		t.Errorf("actual %d chunks of the bomb, and %d of the 8 MB that are allowed", len(pages), len(allowed))
	}
}

func TestTooManyDomains(t *testing.T) {
	var lines strings.Builder
	for i := range MaxDomains + 1 {
		fmt.Fprintf(&lines, `{"text": "a", "domain": "host%d.example.com"}`+"\n", i)
	}
	directory := fileSet{"a.jsonl": lines.String()}.writeToTempDir(t)
	_, _, err := readInputs(t, Options{}, unlimitedShardSize, directory)
	assertErrorContains(t, err, "more than 1000 domains", "--domains")
	if pages, _, err := readInputs(t, Options{}, unlimitedShardSize, "all="+directory); err != nil || len(pages) != MaxDomains+1 {
		t.Errorf("as one domain: actual %d pages and %v", len(pages), err)
	}
}
