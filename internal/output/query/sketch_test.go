package query

import (
	"fmt"
	"testing"

	"termsift/internal/mining"
	"termsift/internal/nlp/relations"
	"termsift/internal/testutil/runtest"
)

func TestSketchSeparatesWordClassesOfOneSpelling(t *testing.T) {
	for expected, pairs := range map[string][]mining.Pair{
		"[noun: with a preposition 3 verb: with a preposition 1]": {{POS: "NOUN", Freq: 90}, {POS: "VERB", Freq: 20}, {POS: "ADJ", Freq: 2}, {Freq: 2}},
		"[with a preposition 2]":                                  {{POS: "NOUN", Freq: 90}, {POS: "VERB", Freq: 3}},
		"[with a preposition 1]":                                  {{Freq: 90}}, // a run without the column
	} {
		var actual []any
		for _, group := range (Collocates{Relation: "prep", Role: "head", Pairs: pairs}).splitByPOS() {
			actual = append(actual, group.Title(), len(group.Pairs))
		}
		if fmt.Sprint(actual) != expected {
			t.Errorf("actual %v, expected %s", actual, expected)
		}
	}
}

func TestSketchFindsPairsWithPrepositions(t *testing.T) {
	run := runtest.Write(t, nil, map[string][]mining.Pair{"prep": {
		{Head: "put", Dependent: "at risk", Wording: "put at risk"},
		{Head: "spin", Dependent: "out of control", Wording: "spin out of control"},
		{Head: "fall", Dependent: "into black hole", Wording: "fall into a black hole"},
		{Head: "进军", Dependent: "向 市场", Wording: "向市场进军"},
		{Head: "毕业", Dependent: "于 大学", Wording: "毕业于大学"},
	}})
	for query, expected := range map[string]string{
		"risk": "put at", "control": "spin out of", "black hole": "fall into", "市场": "向…进军", "大学": "毕业 于",
		"spin": "out of control", "向市场进军": "pair", "spin out of control": "pair",
	} {
		sketch, err := buildSketch(t.Context(), run, run.Corpus, query)
		if err != nil || len(sketch) != 1 {
			t.Fatalf("%q: actual %v and %v, expected one group", query, sketch, err)
		}
		actual := sketch[0].Role
		if actual != "pair" {
			actual = sketch[0].GetCollocate(&sketch[0].Pairs[0])
		}
		if actual != expected {
			t.Errorf("%q: actual %q, expected %q", query, actual, expected)
		}
	}
}

func TestSketchDropsPairThatOnlySpellsTheWord(t *testing.T) {
	for pairFreq, expectedCount := range map[int64]int{10: 1, 500: 2} {
		groups := []Collocates{{Role: "dependent", Pairs: []mining.Pair{{Freq: 2500}}}, {Role: "pair", Pairs: []mining.Pair{{Freq: pairFreq}}}}
		if actual := dropRarePairReadings(groups); len(actual) != expectedCount || actual[0].Role != "dependent" {
			t.Errorf("pair frequency %d: actual %v, expected %d groups", pairFreq, actual, expectedCount)
		}
	}
}

func TestWordIsNotItsOwnConjunct(t *testing.T) {
	for dependent, expected := range map[string]bool{"fee": true, "tax": false} {
		if roles := spelling("tax").matchRoles(&relations.Table[relations.Conj], "tax", dependent, ""); roles[2] != expected {
			t.Errorf("tax and %s: roles %v, expected the head's to be %v", dependent, roles, expected)
		}
	}
}
