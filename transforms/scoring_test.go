package transforms

import (
	"maps"
	"math"
	"slices"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/formula"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/terms"
)

func TestCombineByDomainCountsWordsInsideAndOutsideDomain(t *testing.T) {
	f := newFixture(t, nil)
	rows, _ := readRows(f, runAndCollect(f, f.buildStages().words))
	actual := map[string][2]int64{}
	for word, value := range lists.NewStream(rows).ReadSection(lists.TermListID(1), lists.WordSection) {
		actual[string(word)] = [2]int64{value.Int(), value.Int()}
	}
	if expected := map[string][2]int64{"lens": {2, 10}, "wide": {2, 0}}; !maps.Equal(actual, expected) {
		t.Errorf("word frequencies = %v", actual)
	}
}

func TestComputeCValueEmitsHistogramsByDomain(t *testing.T) {
	f := newFixture(t, nil)
	photo := runAndCollect(f, f.buildStages().histograms)[1][0]
	if !slices.Equal(photo.CValues, []float64{2}) || !slices.Equal(photo.Counts, []int64{1}) {
		t.Errorf("histogram = %+v", photo)
	}
}

func TestRankCValuesGivesTiesOnePosition(t *testing.T) {
	f := newFixture(t, nil)
	tables := runAndCollect(f, f.buildStages().ranks)[0]
	var eyes terms.DomainRanks
	index := slices.IndexFunc(tables, func(table RankTable) bool { return table.List == 0 })
	requireNoError(t, shuffle.Load(t.Context(), tables[index].Path, &eyes))
	// "soft contact" and "hard contact" both have the C-value 0.
	if !slices.Equal(eyes.Positions, []int64{1, 2, 3, 4}) || eyes.Length != 5 {
		t.Errorf("ranks = %+v", eyes)
	}
}

func TestJoinRanksScoresAndOrdersTerms(t *testing.T) {
	f := newFixture(t, nil)
	rows, _ := readRows(f, runAndCollect(f, f.buildStages().terms))
	entries := slices.Collect(func(yield func(lists.Term) bool) {
		for entry := range lists.NewStream(rows).ReadEntriesAfter(lists.TermListID(0), 0) {
			yield(entry.DecodeTerm())
		}
	})
	for i, expected := range []float64{6 * math.Log2(3), 10 - (6+2)/2, 2 * math.Log2(3)} {
		// The other list has the position 6, one past the longest list.
		ambiguity := formula.Ambiguity([]int64{int64(i + 1), 6}, 2, 5)
		if actual := entries[i]; math.Abs(actual.CValue-expected) > 1e-9 || math.Abs(actual.Ambiguity-ambiguity) > 1e-9 {
			t.Errorf("entry %d = %+v, expected C-value %g and ambiguity %g", i, actual, expected, ambiguity)
		}
	}
}

func TestScorePairsCompletesContingencyTables(t *testing.T) {
	f := newFixture(t, nil)
	rows, stats := readRows(f, runAndCollect(f, f.buildStages().pairs))
	amod := lists.PairListID(stats.CorpusIndex, 1)
	actual := map[string]formula.ContingencyTable{}
	for entry := range lists.NewStream(rows).ReadEntriesAfter(amod, 0) {
		actual[lists.FormatKey(entry.Key)] = entry.DecodePair(stats, amod).ContingencyTable
	}
	expected := map[string]formula.ContingencyTable{
		"lens soft": {C: 6, X: 10, Y: 6, N: 10}, "lens hard": {C: 2, X: 10, Y: 2, N: 10}, "lens wide": {C: 2, X: 10, Y: 2, N: 10},
	}
	if !maps.Equal(actual, expected) {
		t.Errorf("tables = %v", actual)
	}
}
