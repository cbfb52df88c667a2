package eval

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"termsift/internal/output/labels"
)

// newReversedRankings returns a list of n terms with two rankings, one the reverse of the other.
func newReversedRankings(n, depth int) List {
	return List{labels.Terms, `<R&D>`, []string{"up", "down"}, depth, func(yield func(row, error) bool) {
		for i := range n {
			text := fmt.Sprintf("term %03d", i)
			if !yield(row{text, text, text, []float64{float64(-i), float64(i)}}, nil) {
				return
			}
		}
	}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSheetRoundTripsInEveryFormat(t *testing.T) {
	list := newReversedRankings(200, 10)
	sheet := must(NewSheet([]List{list}, 100))
	byTerm := func(a, b []string) int { return strings.Compare(a[2], b[2]) }
	if len(sheet) != 21 || slices.IsSortedFunc(sheet[1:], byTerm) {
		t.Fatalf("expected the first ten of both rankings, shuffled; actual %v", sheet)
	}
	for _, row := range sheet[1:] {
		row[3] = map[bool]string{true: "yes", false: "no"}[row[2] < "term 005"]
	}
	for name, content := range map[string][]byte{"xlsx": must(sheet.EncodeWorkbook()), "csv": must(sheet.EncodeText(';')), "tsv": must(sheet.EncodeText('\t'))} {
		scores := must(list.Score(Panel{must(ReadJudge(content))}.ListStandards()[0]))
		up, down := scores.Curves[0], scores.Curves[1]
		if scores.ComputeBaseline() != 0.25 || up.Precision[50] != 1 || up.Precision[100] != 0.5 || up.Recall[20] != 0.4 || down.Precision[100] != 0 {
			t.Errorf("%s: actual %+v", name, scores)
		}
	}
}

func TestGoldListEncodingsAndDelimiters(t *testing.T) {
	for _, content := range []string{"\uFEFFterm 001\r\n", "\n\"Term 001\"\n", "term 001\tSpecific_Term", "term\u00a0 001 ;;\r", "\xff\xfet\x00e\x00r\x00m\x00 \x000\x000\x001\x00",
		"No,Term,Note\n1,term 001,checked\n", "term 001,5\nother term,3\n"} {
		if scores := must(newReversedRankings(10, 10).Score(must(ParseGoldTerms([]byte(content))))); scores.Curves[0].AveragePrecision != 0.5 {
			t.Errorf("%q: average precision %v, expected 0.5", content, scores.Curves[0].AveragePrecision)
		}
	}
	for _, content := range []string{"obj\tcarry out\ttask", "relation,head,dependent\r\n\"obj\",\"Carry out\",\"task\"\r\n,,\r\n", "obj; carry out; task;", "Dependent,Relation,Head\ntask,obj,carry out",
		"relation,domain,note,head,dependent,freq\nobj,,\"a, b\",carry out,task,7\n,,,,,\n"} {
		if correct, _ := must(ParseGoldPairs([]byte(content))).classify(List{Name: "obj"}, row{key: formatPairKey("carry out", "task")}); !correct {
			t.Errorf("%q does not contain the pair", content)
		}
	}
	if _, err := ParseGoldPairs([]byte("obj\traise\ttax\nobj\traise\n")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("expected an error for line 2, actual %v", err)
	}
}

func TestCurvesAreWellFormed(t *testing.T) {
	scores := must(newReversedRankings(10, 10).Score(must(ParseGoldTerms([]byte("term 000")))))
	if !math.IsNaN(scores.Curves[0].Precision[0]) {
		t.Error("expected NaN precision at cutoff 0")
	}
	svg := RenderCurves([]Scores{scores})
	if err := xml.Unmarshal(svg, new(any)); err != nil || bytes.Contains(svg, []byte("NaN")) || bytes.Count(svg, []byte("<polyline")) != 6 {
		t.Errorf("expected two rankings and a baseline in two plots; actual %v and\n%s", err, svg)
	}
}
