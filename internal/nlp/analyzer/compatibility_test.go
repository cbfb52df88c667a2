package analyzer

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"testing"

	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

// The release at commit 3a8496b trained tiny.model.gz on treebank.conllu, and wrote expected.conllu with it.
// Do not regenerate these files: every later release must open a model of format 1.
func TestFormat1ModelOpensAndAnalyzes(t *testing.T) {
	compressed, err := os.ReadFile("testdata/format1/tiny.model.gz")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	model, err := ReadModel(data)
	if err != nil {
		t.Fatal(err)
	}
	expected, err := os.ReadFile("testdata/format1/expected.conllu")
	if err != nil {
		t.Fatal(err)
	}
	a := New(model, Options{Parse: true})
	printer := conllu.Printer{Vocabulary: a.Vocabulary()}
	var actual []byte
	a.Analyze("The dogs chase small cats. The birds quickly eat seeds.", func(sentence []nlp.Word) { actual = printer.Append(actual, sentence) })
	if model.Language() != "xx" || !bytes.Equal(actual, expected) {
		t.Errorf("language %q; actual:\n%s\nexpected:\n%s", model.Language(), actual, expected)
	}
}
