package query

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"termsift/internal/mining"
	"termsift/internal/output/results"
	"termsift/internal/testutil/runtest"
)

// formatResult formats a result as "key: domain rank/cvalueRank+containerCount …; relation role: pairs …; ? suggestions".
func formatResult(r Result) string {
	var parts []string
	for _, term := range r.Terms {
		var part strings.Builder
		part.WriteString(term.Key + ":")
		for _, domainRow := range term.Rows {
			fmt.Fprintf(&part, " %s %d/%d+%d", domainRow.Domain.Name, domainRow.Row.Rank, domainRow.Row.CValueRank, domainRow.ContainerCount)
		}
		parts = append(parts, part.String())
	}
	for _, collocates := range r.Sketch {
		var part strings.Builder
		part.WriteString(collocates.Relation + " " + collocates.Role + ":")
		for _, pair := range collocates.Pairs {
			part.WriteString(" " + pair.Head + "-" + pair.Dependent)
		}
		parts = append(parts, part.String())
	}
	if r.Suggestions != nil {
		parts = append(parts, "? "+strings.Join(r.Suggestions, ", "))
	}
	return strings.Join(parts, "; ")
}

func TestFind(t *testing.T) {
	run := runtest.Sample(t)
	run.Settings.Language = "en"
	for expected, queries := range map[string][]string{
		"最大 扭矩: auto 1/2+2":   {"最大扭矩", "最大 扭矩", "最大　扭矩 "},
		"gps 导航: auto 3/60+0": {"GPS导航", "ｇｐｓ 导航"},
		// "red fuel cellar" contains the query as a substring, but not as a word sequence.
		"fuel cell: auto 2/3+0 health 0/4+0": {"fuel cell", "Fuel Cells", "“fuel–cell”"},
		"有限 公司: health 2/2+0 auto 0/1+0":     {"有限公司"},
		"最大 扭矩 转速: auto 0/400+0":             {"最大扭矩转速"},
		"lab mouse: health 1/1+0":            {"lab mice", "lab mouse"},
		"red fuel cellar: health 3/3+0":      {"red fuel cellars"},
		"扭矩: auto 0/0+3":                     {"扭矩"},

		"obj dependent: raise-tax cut-tax; amod head: tax-high":       {"tax", "Taxes"},
		"obj head: raise-tax raise-child; advmod head: raise-sharply": {"raise", "raised"},
		"obj pair: raise-child": {"raise a child", "raise child"},
		"amod pair: tax-high":   {"high tax", "higher taxes"},
		"obj pair: 解决-问题":       {"解决问题", "解决了问题"},

		"? lab mice":      {"lab mise"},
		"? 最大扭矩, 发动机最大扭矩": {"大扭矩"},
		"":                {"zebra", "\xff"},
	} {
		for _, query := range queries {
			if actual, err := Find(t.Context(), run, run.Corpus, query); err != nil || formatResult(actual) != expected {
				t.Errorf("%q: actual %q, %v; expected %q", query, formatResult(actual), err, expected)
			}
		}
	}
}

func TestFindInOneDomain(t *testing.T) {
	run := runtest.Sample(t)
	for query, expected := range map[string]string{
		"fuel cell": "fuel cell: health 0/4+0",
		"tax":       "obj dependent: raise-tax; amod head: tax-high",
	} {
		if actual, err := Find(t.Context(), run, run.Domains[2], query); err != nil || formatResult(actual) != expected {
			t.Errorf("%q: actual %q, %v; expected %q", query, formatResult(actual), err, expected)
		}
	}
}

func TestScanRowsInvertsTableWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	generateCell := func() (cell string) {
		for range random.IntN(6) {
			cell += []string{`"`, `""`, "\t", "\n", " ", "a", "词", strings.Repeat("x", 900)}[random.IntN(8)]
		}
		return cell
	}
	var terms []mining.Term
	var expected, actual [][3]string
	for range 500 {
		cells := [3]string{generateCell(), generateCell(), generateCell()}
		terms, expected = append(terms, mining.Term{Term: cells[0], Example: cells[1], Source: cells[2]}), append(expected, cells)
	}
	run := runtest.Write(t, []runtest.Domain{{Name: "d", Listed: terms}}, nil)
	err := results.ScanRows(t.Context(), run, run.Domains[0].TermsFile(), results.AllRows, func(row *results.Row) {
		actual = append(actual, [3]string{string(row.Cell("term")), string(row.Cell("example")), string(row.Cell("source"))})
	})
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("rows differ: read %d, wrote %d; error: %v", len(actual), len(expected), err)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, size := range [][2]int{{20, 10_000}, {1, 1_000_000}} {
		run := runtest.Large(b, size[0], size[1])
		for _, query := range []string{"a0 term", "head7", "nothing"} {
			b.Run(fmt.Sprintf("%d lists of %d rows/%s", size[0], size[1], query), func(b *testing.B) {
				for b.Loop() {
					if _, err := Find(b.Context(), run, run.Corpus, query); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
