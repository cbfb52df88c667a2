package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"

	"termsift/internal/text"
)

// fileSet maps relative paths to file contents.
type fileSet map[string]string

func (f fileSet) writeToTempDir(t testing.TB) (directory string) {
	t.Helper()
	directory = t.TempDir()
	for name, content := range f {
		path := filepath.Join(directory, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(content), 0o666))
	}
	return directory
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const unlimitedShardSize = 1 << 40

// readInputs reads args as a run does.
func readInputs(t testing.TB, options Options, shardSize int64, args ...string) (pages []Page, stats ReadStats, err error) {
	t.Helper()
	listing, err := List(t.Context(), args, "")
	if err != nil {
		return nil, stats, err
	}
	for _, shard := range listing.SplitIntoShards(shardSize) {
		var done int64
		part, err := shard.Read(t.Context(), options, func(n int64) { done += n }, func(page Page) error {
			pages = append(pages, page)
			return nil
		})
		if err != nil {
			return pages, stats, err
		}
		if done != shard.Size() {
			t.Errorf("progress adds up to %d of %d bytes", done, shard.Size())
		}
		stats.Add(part)
	}
	return pages, stats, nil
}

func (f fileSet) readPages(t testing.TB, options Options) ([]Page, ReadStats) {
	t.Helper()
	pages, stats, err := readInputs(t, options, unlimitedShardSize, f.writeToTempDir(t))
	if err != nil {
		t.Fatal(err)
	}
	return pages, stats
}

// readTexts reads files that must have no errors, and returns each page's paragraphs joined by "¶".
func (f fileSet) readTexts(t testing.TB, options Options) []string {
	t.Helper()
	pages, stats := f.readPages(t, options)
	if err := stats.CheckErrorRate(0); err != nil {
		t.Error(err)
	}
	return extractTexts(pages)
}

func extractTexts(pages []Page) (texts []string) {
	for _, page := range pages {
		texts = append(texts, joinParagraphs(page.Text))
	}
	return texts
}

func joinParagraphs(text string) string {
	var kept []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			kept = append(kept, paragraph)
		}
	}
	return strings.Join(kept, "¶")
}

func assertElements[T comparable](t testing.TB, actual []T, expected ...T) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("actual\n%.2000s\nexpected\n%.2000s", fmt.Sprintf("%#v", actual), fmt.Sprintf("%#v", expected))
	}
}

func assertErrorContains(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error = %v, expected one with %q", err, part)
		}
	}
}

// article is a page to be written in some format.
type article struct {
	URL  string `json:"url" parquet:"url"`
	Text string `json:"text" parquet:"text"`
}

// loadExamples returns the example corpus's pages in one language.
func loadExamples(language string) (articles []article) {
	for i, path := range must(filepath.Glob("../../examples/" + language + "/*/*.txt")) {
		text := strings.ReplaceAll(joinParagraphs(string(must(os.ReadFile(path)))), "\n", " ")
		articles = append(articles, article{fmt.Sprintf("http://example.com/%d?a&b", i), strings.ReplaceAll(text, "¶", "\n\n")})
	}
	return articles
}

// writers serializes articles in each format.
var writers = map[string]func([]article) fileSet{
	"jsonl":    func(a []article) fileSet { return fileSet{"a.jsonl": concatArticles(a, formatJSON)} },
	"json":     func(a []article) fileSet { return fileSet{"a.json": string(must(json.MarshalIndent(a, "", " ")))} },
	"csv":      func(a []article) fileSet { return fileSet{"a.csv": formatTable(a, ',')} },
	"tsv":      func(a []article) fileSet { return fileSet{"a.tsv": formatTable(a, '\t')} },
	"parquet":  func(a []article) fileSet { return fileSet{"a.parquet": formatParquet(a, int64(len(a)/4+1))} },
	"wet":      func(a []article) fileSet { return fileSet{"a.warc.wet": concatArticles(a, formatWET)} },
	"warc":     func(a []article) fileSet { return fileSet{"a.warc": concatArticles(a, formatWARC)} },
	"sogou":    func(a []article) fileSet { return fileSet{"news.dat": concatArticles(a, formatSogou)} },
	"sogout":   func(a []article) fileSet { return fileSet{"SogouT.011.txt": concatArticles(a, formatSogouT)} },
	"html":     func(a []article) fileSet { return writeFilePerArticle(a, ".html", formatHTML) },
	"markdown": func(a []article) fileSet { return writeFilePerArticle(a, ".md", formatText) },
	"text":     func(a []article) fileSet { return writeFilePerArticle(a, ".txt", formatText) },
}

func concatArticles(articles []article, write func(article) string) string {
	var output strings.Builder
	for _, a := range articles {
		output.WriteString(write(a))
	}
	return output.String()
}

func writeFilePerArticle(articles []article, extension string, write func(article) string) fileSet {
	output := fileSet{}
	for i, a := range articles {
		output[fmt.Sprintf("%06d%s", i, extension)] = write(a)
	}
	return output
}

func formatText(a article) string { return a.Text + "\n" }
func formatJSON(a article) string { return string(must(json.Marshal(a))) + "\n" }
func formatWET(a article) string  { return formatWARCRecord("conversion", a.URL, "text/plain", a.Text) }

func formatHTML(a article) string {
	return "<!DOCTYPE html>\n<html><head><title>A site</title><script>let menu = 1</script></head>\n<body><nav><a href=/>Home</a></nav>\n<div><p>" +
		strings.ReplaceAll(html.EscapeString(a.Text), "\n\n", "</p>\n<p>") + "</p></div>\n<footer>Terms of use</footer></body></html>\n"
}

func formatWARC(a article) string {
	return formatWARCRecord("request", a.URL, "application/http", "GET / HTTP/1.1\r\n\r\n") +
		formatWARCResponse(a.URL, "200 OK\r\nContent-Type: text/html", formatHTML(a))
}

func formatWARCResponse(url, head, body string) string {
	return formatWARCRecord("response", url, "application/http; msgtype=response", "HTTP/1.1 "+head+"\r\n\r\n"+body)
}

func formatWARCRecord(kind, url, contentType, block string) string {
	return fmt.Sprintf("WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		kind, url, contentType, len(block), block)
}

func formatSogou(a article) string {
	return "<doc>\n<url>" + a.URL + "</url>\n<docno>1-2</docno>\n<contenttitle></contenttitle>\n<content>" + a.Text + "</content>\n</doc>\n"
}

func formatSogouT(a article) string {
	return "<DOC>\n<DOCNO>1-2</DOCNO>\n<URL>" + a.URL + "</URL>\n" + formatHTML(a) + "</DOC>\n"
}

func formatTable(articles []article, delimiter rune) string {
	var output strings.Builder
	w := csv.NewWriter(&output)
	w.Comma = delimiter
	must(0, w.Write([]string{"url", "text"}))
	for _, a := range articles {
		must(0, w.Write([]string{a.URL, a.Text}))
	}
	w.Flush()
	return output.String()
}

func formatParquet[T any](rows []T, rowsPerGroup int64) string {
	var output bytes.Buffer
	must(0, parquet.Write(&output, rows, parquet.MaxRowsPerRowGroup(rowsPerGroup), parquet.Compression(&parquet.Snappy)))
	return output.String()
}

func compressGzip(content string) string {
	var output bytes.Buffer
	w := gzip.NewWriter(&output)
	must(w.Write([]byte(content)))
	must(0, w.Close())
	return output.String()
}

var zstdEncoder = must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)))

func compressZstd(content string) string { return string(zstdEncoder.EncodeAll([]byte(content), nil)) }

func encodeText(content, label string) string {
	return must(text.LookupCharset(label).NewEncoder().String(content))
}

func (f fileSet) listNames() []string { return slices.Sorted(maps.Keys(f)) }

// transformFiles applies transform to each file's content, and appends suffix to its name.
func (f fileSet) transformFiles(suffix string, transform func(string) string) fileSet {
	output := fileSet{}
	for name, content := range f {
		output[name+suffix] = transform(content)
	}
	return output
}

func (f fileSet) buildZip() string {
	var output bytes.Buffer
	w := zip.NewWriter(&output)
	for _, name := range f.listNames() {
		must(must(w.Create(name)).Write([]byte(f[name])))
	}
	must(0, w.Close())
	return output.String()
}

func (f fileSet) buildTar() string {
	var output bytes.Buffer
	w := tar.NewWriter(&output)
	for _, name := range f.listNames() {
		must(0, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name])), Mode: 0o644}))
		must(w.Write([]byte(f[name])))
	}
	must(0, w.Close())
	return output.String()
}

// formatCoNLLU writes one document per article, and one sentence per paragraph.
func formatCoNLLU(articles []article) string {
	var output strings.Builder
	for _, a := range articles {
		fmt.Fprintf(&output, "# newdoc id = %s\n", a.URL)
		for sentence := range strings.SplitSeq(a.Text, "\n\n") {
			for i, word := range strings.Fields(sentence) {
				fmt.Fprintf(&output, "%d\t%s\t_\tNOUN\t_\t_\t%d\tdep\t_\t_\n", i+1, word, i)
			}
			output.WriteByte('\n')
		}
	}
	return output.String()
}
