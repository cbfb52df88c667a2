package results

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"termsift/internal/mining"
)

func TestTermsRoundTrip(t *testing.T) {
	rows := []mining.Term{
		{
			Rank: 1, Term: "soft contact lenses", Key: "soft contact lens", Freq: 6, Pages: 2, CValue: 9.509775, CValueRank: 1, Ambiguity: 0.25, MCC: 2.5,
			Termhood: mining.Known(0), Variants: []string{"Soft Contact Lens", "soft contact lens"}, Example: "She said \"no\"\tto it.", Source: "a.txt",
		},
		{Rank: 2, Term: "最大扭矩", Key: "最大 扭矩", Freq: 12345678901, CValueRank: 2},
	}
	var text bytes.Buffer
	table := NewTableWriter(&text, TermColumns)
	for _, row := range rows {
		table.Write(&row)
	}
	if err := table.Flush(); err != nil {
		t.Fatal(err)
	}
	if expected := "2\t最大扭矩\t最大 扭矩\t12345678901\t\t0\t2\t0\t0\t\t\t\t\t\t\t\t\t\n"; !strings.HasSuffix(text.String(), expected) {
		t.Errorf("table = %q, expected it to end in %q", text.String(), expected)
	}
	var actual []mining.Term
	for row, err := range ReadTable(&text, TermColumns) {
		if err != nil {
			t.Fatal(err)
		}
		actual = append(actual, row)
	}
	if !reflect.DeepEqual(actual, rows) {
		t.Errorf("read %+v, expected %+v", actual, rows)
	}
}

func TestReadTableLocatesErrors(t *testing.T) {
	for rows, expected := range map[string]string{
		"lose\tmany\n":      "line 2, column freq",
		"\nlose\n":          "line 3: 1 cells, but the header has 2",
		"a\t1\n\"lose\t1\n": "line 3: a quoted cell has no closing quote",
	} {
		var lastErr error
		for _, err := range ReadTable(strings.NewReader("head\tfreq\n"+rows), PairColumns) {
			lastErr = err
		}
		if lastErr == nil || !strings.Contains(lastErr.Error(), expected) {
			t.Errorf("error = %v, expected %s", lastErr, expected)
		}
	}
}
