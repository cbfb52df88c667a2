package counts

import (
	"fmt"
	"slices"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/testutil/shuffletest"
)

// mergeTwoBatches returns the rows of two identical batches. Their bucket is 0, the value of the name terminator.
func mergeTwoBatches(t *testing.T) *shuffle.MergeIterator {
	var tables []shuffle.Table
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		for range 2 {
			AddRow(out, []byte("\x00tax"), "", Amount{N: 1})
			AddRow(out, []byte("\x00tax"), "law", Amount{N: 2, Extra: 100})
			AddRow(out, []byte("\x00tax"), "lawn", Amount{N: 3})
			AddRow(out, []byte("\x00taxi"), "law", Amount{N: 1})
			AddRow(out, []byte("\x00tea"), "lawn", Amount{N: 2})
			tables = append(tables, out.EndTable())
		}
		return nil
	})
	return shuffletest.MergeTables(t, tables...)
}

func TestForEachSumAddsBatchesAndAppliesMinTotal(t *testing.T) {
	stats := corpusstats.Compute(corpusstats.Sizes{"law": {}, "lawn": {}}, mining.Parameters{})
	var actual []string
	err := ForEachSum(mergeTwoBatches(t), stats, 4, func(sum *Sum) {
		actual = append(actual, fmt.Sprintf("%s %v %v", sum.Name, sum.Total, sum.ByDomain))
	})
	if expected := []string{"tax {12 200} [{0 {4 200}} {1 {6 0}}]", "tea {4 0} [{1 {4 0}}]"}; err != nil || !slices.Equal(actual, expected) {
		t.Errorf("sums = %q, %v; expected %q", actual, err, expected)
	}
}

func TestCompactSumsEqualKeys(t *testing.T) {
	var table shuffle.Table
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		err := Compact(mergeTwoBatches(t), out)
		table = out.EndTable()
		return err
	})
	var actual []Amount
	for rows := shuffletest.MergeTables(t, table); rows.Next(); {
		actual = append(actual, decodeAmount(rows.Value()))
	}
	if expected := []Amount{{2, 0}, {4, 200}, {6, 0}, {2, 0}, {4, 0}}; !slices.Equal(actual, expected) {
		t.Errorf("counts = %v, expected %v", actual, expected)
	}
}

func TestInternWordsOrdersWordsWithEqualPrefixes(t *testing.T) {
	words, ids := InternWords([]string{"internationalization", "", "internals", "a", "internals"})
	var sorted []string
	for id := range words.Len() {
		sorted = append(sorted, string(words.Append(nil, uint64(id))))
	}
	if !slices.Equal(sorted, []string{"", "a", "internals", "internationalization"}) || !slices.Equal(ids, []uint32{3, 0, 2, 1, 2}) {
		t.Errorf("sorted = %q, ids = %v", sorted, ids)
	}
}
