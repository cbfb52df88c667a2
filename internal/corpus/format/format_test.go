package format

import (
	"slices"
	"testing"
)

func TestNamesAreListedInOrder(t *testing.T) {
	expected := []string{"warc", "parquet", "sogou", "html", "jsonl", "conllu", "csv", "tsv", "markdown", "text"}
	actual := slices.DeleteFunc(ListNames(), func(name string) bool { return !slices.Contains(expected, name) })
	if !slices.Equal(actual, expected) {
		t.Errorf("names = %q, expected %q", actual, expected)
	}
}

func TestNamesAndExtensionsAreUnique(t *testing.T) {
	for _, format := range registry {
		if Lookup(format.Name) != format {
			t.Errorf("name %q resolves to another format", format.Name)
		}
		for _, extension := range format.Extensions {
			if lookupExtension(getExtension("a"+extension)) != format || HasUnsupportedExtension("a"+extension) {
				t.Errorf("extension %q does not resolve to %s", extension, format.Name)
			}
		}
	}
}

func TestFormatOverrideDoesNotApplyToDocuments(t *testing.T) {
	for name, expected := range map[string]string{"a.csv": "jsonl", "a.log": "jsonl", "a.pdf": "pdf", "a.docm": "docx", "a.XLSX.gz": "xlsx"} {
		if actual := Detect(name, nil, Overrides{Format: "jsonl"}).Name; actual != expected {
			t.Errorf("%s is read as %s, expected %s", name, actual, expected)
		}
	}
}
