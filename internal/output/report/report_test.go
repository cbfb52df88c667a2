package report

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"termsift/internal/output/results"
	"termsift/internal/testutil/runtest"
)

func mustLoadContent(t *testing.T, run *results.Run) *content {
	t.Helper()
	c, err := loadContent(t.Context(), run, Sources{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// extractColumn returns one column of rows.
func extractColumn(columns []string, rows [][]any, name string) (cells []any) {
	for _, row := range rows {
		cells = append(cells, row[slices.Index(columns, name)])
	}
	return cells
}

func TestContent(t *testing.T) {
	c := mustLoadContent(t, runtest.Sample(t))
	auto := c.Terms[1]
	for name, values := range map[string][2]any{
		"listed terms, then demoted terms": {
			extractColumn(c.TermColumns, auto, "term"), []any{"最大扭矩", "fuel cells", "ＧＰＳ导航", "发动机最大扭矩", "有限公司"},
		},
		"containers, listed or not": {extractColumn(c.TermColumns, auto, "longer")[0], [][2]any{
			{"最大扭矩转速", int64(7)}, {"发动机最大扭矩", int64(5)},
		}},
		"positions, listed or not": {*c.Positions["fuel cell"], positions{[][3]int64{{1, 3, 90}, {2, 4, 3}}, 2}},
		"changes, strongest first": {extractColumn(c.Changes.Columns, c.Changes.Rows, "term"), []any{"high tax", "最大扭矩", runtest.HostileTerm}},
		"counts of changes":        {c.Changes.Counts, map[string]int64{"new": 1, "gone": 1, "rising": 1}},
	} {
		if !reflect.DeepEqual(values[0], values[1]) {
			t.Errorf("%s: actual %v, expected %v", name, values[0], values[1])
		}
	}
}

func TestContentFromText(t *testing.T) {
	run, sources := writeNewsRun(t)
	c, err := loadContent(t.Context(), run, sources)
	if err != nil {
		t.Fatal(err)
	}
	var exampleTexts []string
	for _, example := range *extractColumn(c.TermColumns, c.Terms[1], "examples")[2].(*[]example) {
		exampleTexts = append(exampleTexts, example.Text)
	}
	for name, values := range map[string][2]any{
		"clearest examples, except the row's own": {exampleTexts, []string{"Nurses made a face mask.", "Children applied for face masks."}},
		"lemmas, most frequent first": {c.Pairs.Lemmas, map[string][]string{
			"applied": {"apply", "applied"}, "caring": {"care"}, "children": {"child"}, "decisions": {"decision"}, "made": {"make"}, "tries": {"try"},
		}},
		"added domains": {c.Changes.AddedDomains, []string{"virus"}},
		"changes, an added domain's terms first": {
			extractColumn(c.Changes.Columns, c.Changes.Rows, "term"), []any{"social distancing", "face mask", "make decision", "ice agent", "decision on care"},
		},
	} {
		if !reflect.DeepEqual(values[0], values[1]) {
			t.Errorf("%s: actual %v, expected %v", name, values[0], values[1])
		}
	}
}

func TestChangeHasSurfaceOrder(t *testing.T) {
	for expected, change := range map[string]results.Change{
		"out of control":      {List: "case", Key: "control out of"},
		"quickly set up":      {List: "advmod", Key: "set up quickly"},
		"spin out of control": {List: "prep", Key: "spin out of control"},
		"tax on":              {List: "complement", Key: "tax on"},
	} {
		if actual := formatChange(change); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}

func TestExcerptKeepsWholeWords(t *testing.T) {
	for _, test := range []struct{ sentence, phrase, expected string }{
		{"After a long and rather inconclusive debate, they raise taxes before the end of the parliamentary session.", "raise taxes",
			"…inconclusive debate, they raise taxes before the end of the parliamentary…"},
		{"据了解，经过多方面长时间的协商之后解决了问题并且得到了各方的一致认可，效果很好。", "解决了问题", "…经过多方面长时间的协商之后解决了问题并且得到了各方的一致认可…"},
		{"They raise taxes.", "raise taxes", "They raise taxes."},
		{"They raise taxes.", "cut taxes", "They raise taxes."},
	} {
		if actual := extractExcerpt(test.sentence, test.phrase); actual != test.expected {
			t.Errorf("actual %q, expected %q", actual, test.expected)
		}
	}
}

func TestCorpusTextCannotCloseScriptElement(t *testing.T) {
	page := string(renderReport(t, runtest.Sample(t), Sources{}))
	if !strings.Contains(page, `\u003c/script\u003e`) || strings.Count(page, "</script") != 3 || strings.Contains(page, "<!--") {
		t.Error("the hostile example is missing, or is not escaped")
	}
}

func TestSizeIsBounded(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {2, 0}, {2, 8000}, {maxDomains + 1, 40}} {
		run := runtest.Large(t, size[0], size[1])
		if length := len(renderReport(t, run, Sources{})); length > 12<<20 {
			t.Errorf("%v: %d bytes", size, length)
		}
		c := mustLoadContent(t, run)
		if rows := len(slices.Concat(c.Terms...)); rows > 2*maxTermRows || len(c.Pairs.Lists[0].Rows) > maxFullPairRows || len(c.Terms) > maxDomains {
			t.Errorf("%v: %d terms of %d domains, %d pairs", size, rows, len(c.Terms), len(c.Pairs.Lists[0].Rows))
		}
		if c.DomainCount != size[0] || c.TermCount != int64(size[0]*size[1]) {
			t.Errorf("%v: the totals are %d domains and %d terms", size, c.DomainCount, c.TermCount)
		}
	}
}

func TestErrorNamesMissingTable(t *testing.T) {
	run := runtest.Sample(t)
	run.Domains[0].File = "missing"
	if err := Write(t.Context(), io.Discard, run, Sources{}); err == nil || !strings.Contains(err.Error(), "missing.tsv") {
		t.Errorf("actual %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, size := range [][2]int{{3, 200}, {3, 10_000}, {20, 10_000}, {500, 1_000}} {
		b.Run(fmt.Sprintf("%d domains of %d terms", size[0], size[1]), func(b *testing.B) {
			run := runtest.Large(b, size[0], size[1])
			var page []byte
			for b.Loop() {
				page = renderReport(b, run, Sources{})
			}
			b.ReportMetric(float64(len(page))/1e6, "MB")
		})
	}
}
