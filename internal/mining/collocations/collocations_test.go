package collocations

import (
	"maps"
	"slices"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/formula"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
	"termsift/internal/testutil/batchtest"
	"termsift/internal/testutil/shuffletest"
)

func TestMarginalsIncludePairsBelowThreshold(t *testing.T) {
	newPage := func(domain, verb, noun string, count int) batchtest.Page {
		return batchtest.Page{Page: batch.Page{Domain: domain}, Sentences: slices.Repeat([]string{verb + "/VERB " + noun + "/NOUN/obj/1"}, count)}
	}
	b := batchtest.New(newPage("d", "make", "tea", 3), newPage("d", "make", "cake", 1), newPage("d", "pour", "tea", 2), newPage("", "make", "cake", 1))
	stats := corpusstats.Compute(corpusstats.Sizes{"d": {Triples: [relations.Count]int64{6}}, "": {Triples: [relations.Count]int64{1}}}, mining.Parameters{MinPairFreq: 2})
	var table shuffle.Table
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		table = new(Counter).CountTriples(b, out)
		return nil
	})
	byDependent := shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		return JoinHeadMarginals(shuffletest.MergeTables(t, table), stats, out)
	})
	stream := lists.NewStream(shuffletest.SortRows(t, func(out *shuffle.Sorter) error { return JoinDependentMarginals(byDependent, stats, out) }))
	for domain, expected := range []map[string]formula.ContingencyTable{
		{"make tea": {C: 3, X: 4, Y: 5, N: 6}, "pour tea": {C: 2, X: 2, Y: 5, N: 6}},
		// The whole corpus includes the page without a domain.
		{"make tea": {C: 3, X: 5, Y: 5, N: 7}, "pour tea": {C: 2, X: 2, Y: 5, N: 7}, "make cake": {C: 2, X: 5, Y: 2, N: 7}},
	} {
		list, actual := lists.PairListID(domain, 0), map[string]formula.ContingencyTable{}
		for entry := range stream.ReadEntriesAfter(list, 0) {
			actual[lists.FormatKey(entry.Key)] = entry.DecodePair(stats, list).ContingencyTable
		}
		if !maps.Equal(actual, expected) {
			t.Errorf("domain %d: tables = %v, expected %v", domain, actual, expected)
		}
	}
}
