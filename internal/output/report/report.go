// Package report writes a run's report: one HTML file that embeds its data, script and style sheet.
//
// The page's source is in page/ and needs no build step. The scripts are concatenated into one module.
package report

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"iter"
	"text/template"

	"termsift/internal/nlp/batch"
	"termsift/internal/output/results"
)

//go:embed page
var files embed.FS

// scripts are in execution order.
var scripts = []string{
	"dom.js", "text.js", "data.js", "route.js", "labels.js", "labels_file.js", "controls.js", "list.js", "commands.js",
	"detail.js", "term_detail.js", "explanation.js",
	"overview.js", "terms.js", "equivalents.js", "reranking.js", "sketch.js", "changes.js", "main.js",
}

// Sources are the optional inputs of a report, besides the run's tables.
type Sources struct {
	Previous *results.Run                   // for the added and removed domains
	Text     iter.Seq2[*batch.Batch, error] // for additional examples, and the lemmas of word forms; see SampleText
}

// Write writes the report of a run whose tables are in run.Directory.
func Write(ctx context.Context, w io.Writer, run *results.Run, sources Sources) error {
	content, err := loadContent(ctx, run, sources)
	if err != nil {
		return err
	}
	// These are the only corpus text in the page. Marshal escapes every <, so they cannot close a script element.
	data, err := json.Marshal(content)
	if err != nil {
		return err
	}
	pairData, err := json.Marshal(content.Pairs)
	if err != nil {
		return err
	}
	page, err := template.ParseFS(files, "page/page.html")
	if err != nil {
		return err
	}
	script, style := concatFiles(scripts...), concatFiles("page.css")
	return page.Execute(w, map[string]string{
		"Data": string(data), "PairData": string(pairData),
		"Script": script, "ScriptHash": computeCSPHash(script), "Style": style, "StyleHash": computeCSPHash(style),
	})
}

func concatFiles(names ...string) (text string) {
	for _, name := range names {
		source, _ := files.ReadFile("page/" + name) // embedded
		text += string(source)
	}
	return text
}

// computeCSPHash returns the Content-Security-Policy hash of a script or style sheet. The policy blocks everything
// else.
func computeCSPHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
