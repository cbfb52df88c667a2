package export

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"termsift/internal/output/labels"
	"termsift/internal/output/results"
	"termsift/internal/testutil/runtest"
)

var allTerms = Selection{List: labels.Terms}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustExport(t testing.TB, run *results.Run, format string, s Selection) (*bytes.Reader, Result) {
	t.Helper()
	var file bytes.Buffer
	result, err := Write(t.Context(), &file, run, format, s)
	if err = errors.Join(s.Validate(run, format), err); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(file.Bytes()), result
}

func assertEqual(t *testing.T, description string, actual, expected any) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s: actual %#v, expected %#v", description, actual, expected)
	}
}

func TestCSV(t *testing.T) {
	file, _ := mustExport(t, runtest.Sample(t), "csv", allTerms)
	rows := must(csv.NewReader(file).ReadAll())
	assertEqual(t, "header", rows[0][:3], []string{"\ufeffdomain", "rank", "term"})
	assertEqual(t, "formulas", rows[1][:3], []string{"'" + runtest.HostileDomain, "1", "'" + runtest.HostileTerm})
	assertEqual(t, "example", rows[1][12], runtest.HostileExample)
	assertEqual(t, "row", rows[2][:7], []string{"auto", "1", "最大扭矩", "最大 扭矩", "40", "12", "35.5"})
}

func TestXLSX(t *testing.T) {
	file, _ := mustExport(t, runtest.Sample(t), "xlsx", allTerms)
	book := must(excelize.OpenReader(file))
	sheets := book.GetSheetList()
	assertEqual(t, "sheets", sheets, []string{"@_a_b__s <i>", "auto", "health"})
	assertEqual(t, "row", must(book.GetRows("auto"))[1][:6], []string{"1", "最大扭矩", "最大 扭矩", "40", "12", "35.5"})
	assertEqual(t, "text", must(book.GetCellValue(sheets[0], "B2")), runtest.HostileTerm)
	assertEqual(t, "formula", must(book.GetCellFormula(sheets[0], "B2")), "")
	assertEqual(t, "type of text", must(book.GetCellType(sheets[0], "B2")), excelize.CellTypeInlineString)
	assertEqual(t, "type of a number", must(book.GetCellType(sheets[0], "D2")), excelize.CellTypeUnset)
}

func TestXLSXRejectsListExceedingRowLimit(t *testing.T) {
	run := runtest.Sample(t)
	run.Corpus.Pairs["obj"] = excelize.TotalRows
	if _, err := Write(t.Context(), io.Discard, run, "xlsx", Selection{List: "obj"}); err == nil || !strings.Contains(err.Error(), "use --top") {
		t.Errorf("actual %v", err)
	}
	_, result := mustExport(t, run, "xlsx", Selection{List: "obj", Top: 2})
	assertEqual(t, "rows", result.Rows, 2)
}

func TestSheetNames(t *testing.T) {
	long, usedNames := strings.Repeat("长", 40), map[string]bool{}
	var names []string
	for _, label := range []string{"Auto", "auto", " ", long, long + "a"} {
		names = append(names, allocateSheetName(label, usedNames))
	}
	assertEqual(t, "names", names, []string{"Auto", "auto (2)", "_", strings.Repeat("长", 31), strings.Repeat("长", 27) + " (2)"})
}

func TestParquet(t *testing.T) {
	type row struct {
		Domain   string   `parquet:"domain,optional"`
		Term     string   `parquet:"term,optional"`
		Pages    *int64   `parquet:"pages"`
		Termhood *float64 `parquet:"termhood"`
	}
	file, _ := mustExport(t, runtest.Sample(t), "parquet", allTerms)
	assertEqual(t, "rows", must(parquet.Read[row](file, file.Size()))[:2], []row{
		{runtest.HostileDomain, runtest.HostileTerm, nil, nil}, {"auto", "最大扭矩", new(int64(12)), new(6.25)},
	})
}

func TestTermbases(t *testing.T) {
	type termbase struct {
		Domains       []string `xml:"text>body>conceptEntry>descrip"`
		Terms         []string `xml:"text>body>conceptEntry>langSec>termSec>term"`
		Examples      []string `xml:"text>body>conceptEntry>langSec>termSec>descripGrp>descrip"`
		MartifDomains []string `xml:"text>body>termEntry>descrip"`
		MartifTerms   []string `xml:"text>body>termEntry>langSet>tig>term"`
	}
	domains, terms := []string{runtest.HostileDomain, "auto", "health"}, []string{runtest.HostileTerm, "最大扭矩", "lab mice"}
	example := strings.NewReplacer("\x1b", "\ufffd", "\x01", "\ufffd").Replace(runtest.HostileExample)
	for format, expected := range map[string]termbase{
		"tbx":    {Domains: domains, Terms: terms, Examples: []string{example, "这款车的最大扭矩很高。"}},
		"martif": {MartifDomains: domains, MartifTerms: terms},
	} {
		file, _ := mustExport(t, runtest.Sample(t), format, Selection{List: labels.Terms, Top: 1})
		var actual termbase
		assertEqual(t, format, xml.NewDecoder(file).Decode(&actual), nil)
		assertEqual(t, format, actual, expected)
	}
}

func TestJieba(t *testing.T) {
	file, result := mustExport(t, runtest.Sample(t), "jieba", allTerms)
	assertEqual(t, "words", string(must(io.ReadAll(file))), "最大扭矩\n有限公司\nGPS导航\n发动机最大扭矩\nFuel-Cell\n")
	assertEqual(t, "result", result, Result{Rows: 5, Unrepresentable: 3})
}

func TestSelection(t *testing.T) {
	run := runtest.Sample(t)
	accepted := must(labels.Read("list,domain,term,verdict\n" +
		"terms,auto,Fuel-Cell,yes\nterms,auto,最大扭矩,no\nterms,auto,有限公司,yes\nterms,,lab mouse,yes\nobj,,cut taxes,yes\n"))
	for _, c := range []struct {
		selection Selection
		expected  string
		missing   []labels.Label
	}{
		{Selection{List: labels.Terms, Domains: run.Domains[1:], Top: 2}, "最大扭矩, fuel cells, lab mice, 有限公司", nil},
		{Selection{List: labels.Terms, Accepted: accepted}, "fuel cells, lab mice", accepted[2:3]},
		{Selection{List: labels.Terms, Accepted: accepted, Top: 1}, "fuel cells, lab mice", nil},
		{Selection{List: Collocations, Accepted: accepted}, "cut taxes", nil},
		{Selection{List: "obj", Domains: run.Domains[1:2]}, "raise taxes", nil},
	} {
		file, result := mustExport(t, run, "csv", c.selection)
		rows := must(csv.NewReader(file).ReadAll())
		column := max(slices.Index(rows[0], "term"), slices.Index(rows[0], "wording"))
		var actual []string
		for _, row := range rows[1:] {
			actual = append(actual, row[column])
		}
		assertEqual(t, "rows", strings.Join(actual, ", "), c.expected)
		assertEqual(t, c.expected, result, Result{Rows: len(actual), Missing: c.missing})
	}
	_, err := Write(t.Context(), io.Discard, run, "tbx", Selection{List: labels.Terms, Accepted: []labels.Label{}})
	assertEqual(t, "nothing accepted", err, ErrNoRows)
}

func TestMissingLabels(t *testing.T) {
	run := runtest.Sample(t)
	accepted := must(labels.Read("domain,term,verdict\n,fuel cell,yes\n,no domain,yes\nremoved,lab mice,yes\nauto,not listed,yes\n"))
	for description, c := range map[string]struct {
		selection Selection
		expected  []labels.Label
	}{
		"all domains":  {Selection{}, accepted[1:]},
		"one domain":   {Selection{Domains: run.Domains[1:2]}, accepted[3:]},
		"one row type": {Selection{Type: "term"}, nil},
	} {
		c.selection.List, c.selection.Accepted = labels.Terms, accepted
		_, result := mustExport(t, run, "csv", c.selection)
		assertEqual(t, description, result.Missing, c.expected)
	}
}

func TestGlossaryFailsWithoutItsKeywordTable(t *testing.T) {
	run := runtest.Sample(t)
	run.Domains[1].Keywords = 1
	if _, err := Write(t.Context(), io.Discard, run, "csv", Selection{List: Glossary, Top: 1}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("actual %v, expected an error for the missing table", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	run := runtest.Large(b, 3, 10_000)
	for _, format := range Formats {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if _, err := Write(b.Context(), io.Discard, run, format, allTerms); err != nil && !errors.Is(err, ErrNoRows) {
					b.Fatal(err)
				}
			}
		})
	}
}
