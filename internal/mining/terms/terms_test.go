package terms

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/counts"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp/batch"
	"termsift/internal/testutil/batchtest"
	"termsift/internal/testutil/shuffletest"
)

var testStats = corpusstats.Compute(corpusstats.Sizes{"eyes": {}, "shops": {}},
	mining.Parameters{Language: "en", Pattern: candidate.Standard, MinWords: 2, MaxWords: 6, MinFreq: 2, Rank: lists.ByCValue})

func countTestCorpus(t *testing.T) (table shuffle.Table) {
	newPage := func(domain, sentence string, count int) batchtest.Page {
		return batchtest.Page{Page: batch.Page{Domain: domain}, Sentences: slices.Repeat([]string{sentence}, count)}
	}
	b := batchtest.New(
		newPage("eyes", "soft/ADJ contact/NOUN lens/NOUN", 6), newPage("shops", "contact/NOUN lens/NOUN", 3),
		newPage("eyes", "hard/ADJ contact/NOUN lens/NOUN", 2), newPage("eyes", "contact/NOUN lens/NOUN", 1),
		newPage("eyes", "blue/ADJ contact/NOUN lens/NOUN", 1), newPage("", "contact/NOUN lens/NOUN", 50),
	)
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		table = new(Counter).CountNGrams(b, corpusstats.NewPattern(testStats.Parameters), out)
		return nil
	})
	return table
}

func TestCountNGramsSkipsPagesWithoutDomain(t *testing.T) {
	expected := map[string]counts.Amount{
		"contact len": {N: 13}, "soft contact": {N: 6}, "soft contact len": {N: 6}, "hard contact": {N: 2}, "hard contact len": {N: 2},
		"blue contact": {N: 1}, "blue contact len": {N: 1},
		"contact": {N: 13}, "len": {N: 13}, "soft": {Extra: 6}, "hard": {Extra: 2}, "blue": {Extra: 1},
	}
	actual := map[string]counts.Amount{}
	err := counts.ForEachSum(shuffletest.MergeTables(t, countTestCorpus(t)), testStats, 1, func(sum *counts.Sum) {
		actual[lists.FormatKey(string(sum.Name))] = sum.Total
	})
	if err != nil || !maps.Equal(actual, expected) {
		t.Errorf("counts = %v, %v; expected %v", actual, err, expected)
	}
}

func TestNestedTermsGetCValuesAndPositions(t *testing.T) {
	combined := shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		return CombineByDomain(shuffletest.MergeTables(t, countTestCorpus(t)), testStats, out, shuffle.NewSorter(t.Context(), shuffle.SpillOptions{Memory: 1 << 20}))
	})
	var cvalues shuffle.Table
	var histograms [4]Histogram
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		err := ComputeCValues(combined, testStats, out, func(domain int, h Histogram) { histograms[domain] = histograms[domain].Add(h) })
		cvalues = out.EndTable()
		return err
	})
	rows := shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		var ranks []DomainRanks
		for _, h := range histograms {
			ranks = append(ranks, h.ComputeRanks())
		}
		return JoinRanks(shuffletest.MergeTables(t, cvalues), ranks, testStats, out)
	})
	var actual []mining.Term
	stream := lists.NewStream(rows)
	for _, list := range []lists.ID{lists.TermListID(0), lists.KeywordListID(0)} {
		for entry := range stream.ReadEntriesAfter(list, 0) {
			row := entry.DecodeTerm().ToRow()
			actual = append(actual, mining.Term{Key: row.Key, CValue: row.CValue, CValueRank: row.CValueRank})
		}
	}
	// "blue contact lens" is below MinFreq, so "contact lens" has two containers: 10 - (6+2)/2.
	expected := []mining.Term{
		{Key: "soft contact len", CValue: 6 * math.Log2(3), CValueRank: 1},
		{Key: "contact len", CValue: 6, CValueRank: 2},
		{Key: "hard contact len", CValue: 2 * math.Log2(3), CValueRank: 3},
		{Key: "hard contact", CValueRank: 4},
		{Key: "soft contact", CValueRank: 4},
		// Keywords have positions of their own.
		{Key: "contact", CValue: 0.5 * 24 / 5, CValueRank: 1},
		{Key: "len", CValue: 0.5 * 4, CValueRank: 2},
	}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("terms = %v, expected %v", actual, expected)
	}
}

func TestRepeatedNestedKeyIsListedOnce(t *testing.T) {
	var actual []string
	for _, key := range appendNestedKeys(nil, []byte("a\x01b\x01a\x01b"), 2) {
		actual = append(actual, lists.FormatKey(string(key)))
	}
	if expected := []string{"a", "a b", "a b a", "b", "b a", "b a b"}; !slices.Equal(actual, expected) {
		t.Errorf("nested keys = %q, expected %q", actual, expected)
	}
}

func TestPartialHistogramsSumToCompetitionRanks(t *testing.T) {
	var sum Histogram
	builder := histogramBuilder{counts: map[int]map[float64]int64{}, emit: func(_ int, h Histogram) {
		if len(h.CValues) > maxHistogramBins {
			t.Errorf("a partial histogram has %d bins", len(h.CValues))
		}
		sum = sum.Add(h)
	}}
	const valueCount = maxHistogramBins + 10
	for i := range 2 * valueCount {
		builder.add(0, float64(i%valueCount))
	}
	builder.flush()
	ranks := sum.ComputeRanks()
	actual := []int64{ranks.findPosition(valueCount - 1), ranks.findPosition(valueCount - 2), ranks.findPosition(0), ranks.Length}
	if expected := []int64{1, 3, 2*valueCount - 1, 2 * valueCount}; !slices.Equal(actual, expected) {
		t.Errorf("positions and length = %v, expected %v", actual, expected)
	}
}
