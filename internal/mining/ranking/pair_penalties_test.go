package ranking

import (
	"testing"

	"termsift/internal/mining"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/formula"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

const plainPairFlags = evidence.PairInProse | evidence.PairIsAdjacent

// testPair is a pair with 40 contexts that differ only in their neighbors.
type testPair struct {
	language        string
	relation        int
	head, dependent string
	flags           evidence.Flags
}

func (p testPair) describe(t *testing.T) (*pairScorer, *pairFacts) {
	t.Helper()
	relation := &relations.Table[p.relation]
	scorer, err := newPairScorer(p.language, relation)
	if err != nil {
		t.Fatal(err)
	}
	if relation.HeadFirst {
		p.flags |= evidence.PairHeadIsFirst
	}
	var sample []evidence.Context
	for i := range uint16(40) {
		sample = append(sample, evidence.Context{Left: i, Right: i, LeftTag: nlp.NOUN, RightTag: nlp.NOUN, FirstTag: relation.HeadTags[0], Flags: p.flags})
	}
	counts := formula.ContingencyTable{C: 40, X: 4000, Y: 4000, N: 1e6}
	return scorer, scorer.describePair(p.head, p.dependent, counts, 40, &evidence.Form{Count: 40}, sample)
}

func TestPenaltiesDemoteWhatIsNoCollocation(t *testing.T) {
	const plain = plainPairFlags
	for _, c := range []struct {
		pair      testPair
		change    func(*pairFacts)
		isDemoted bool
	}{
		{testPair{"en", relations.Obj, "make", "decision", plain}, nil, false},
		{testPair{"en", relations.Prep, "risk", "of cancer", plain}, nil, false},
		{testPair{"en", relations.Case, "risk", "at", plain}, nil, false},
		{testPair{"en", relations.Advmod, "ask", "why", plain}, nil, true},
		{testPair{"en", relations.Prep, "rise", "by percent", plain}, nil, true},
		{testPair{"en", relations.Obj, "meet", "press", plain | evidence.PairIsCapitalized}, nil, true},
		{testPair{"en", relations.Obj, "replay", "video", evidence.PairIsAdjacent}, nil, true},
		{testPair{"en", relations.Degree, "lipped", "tight", plain | evidence.PairSplitsWord}, nil, true},
		{testPair{"en", relations.Advmod, "veil", "thinly", plain}, func(f *pairFacts) { f.sourceCount = 4 }, true},
		{testPair{"en", relations.Compound, "magazine", "capacity", plain}, func(f *pairFacts) { f.contexts.sideModes[0].content = 39 }, true},
		{testPair{"zh", relations.Obj, "提高", "质量", plain}, nil, false},
		{testPair{"zh", relations.Clf, "汽车", "辆", plain | evidence.PairHasNumeral}, nil, false},
		{testPair{"zh", relations.Obj, "达到", "公里", plain | evidence.PairHasNumeral}, nil, true},
		{testPair{"zh", relations.Nsubj, "汹汹", "来势", plain}, nil, true},
		{testPair{"zh", relations.Amod, "公司", "有限", plain}, nil, true},
	} {
		scorer, facts := c.pair.describe(t)
		if c.change != nil {
			c.change(facts)
		}
		if bits := scorer.computePenalty(facts); (bits >= 2) != c.isDemoted || !c.isDemoted && bits > 0.5 {
			t.Errorf("%s, %s: %.2f bits; expected demotion: %t", c.pair.head, c.pair.dependent, bits, c.isDemoted)
		}
	}
}

func TestNeighborModesCountRepeatsByWordClass(t *testing.T) {
	encode := func(hash uint32, tag nlp.Tag) uint32 { return hash<<8 | uint32(tag) }
	noun, article, comma := encode(7, nlp.NOUN), encode(3, nlp.DET), encode(5, nlp.PUNCT)
	actual := findNeighborModes([]uint32{noun, comma, article, noun, comma, encode(9, nlp.NOUN), comma, article, noun, comma})
	if expected := (neighborModes{content: 2, function: 1}); actual != expected {
		t.Errorf("actual %+v, expected %+v", actual, expected)
	}
}

// The pairs of each case have equal counts and contexts, and none is among the training labels.
func TestPairModelPrefersCollocationsToFreeCombinations(t *testing.T) {
	for _, c := range []struct {
		language                     string
		relation                     int
		collocation, freeCombination [2]string
	}{
		{"en", relations.Advmod, [2]string{"condemn", "strongly"}, [2]string{"condemn", "usually"}},
		{"en", relations.Nsubj, [2]string{"flare", "temper"}, [2]string{"include", "catalog"}},
		{"zh", relations.Amod, [2]string{"打击", "沉重"}, [2]string{"杯子", "不同"}},
		{"zh", relations.Pred, [2]string{"严峻", "形势"}, [2]string{"不错", "杯子"}},
	} {
		var corrections [2]float64
		for i, words := range [][2]string{c.collocation, c.freeCombination} {
			scorer, facts := testPair{c.language, c.relation, words[0], words[1], plainPairFlags}.describe(t)
			corrections[i] = scorer.computeCorrection(facts)
		}
		if corrections[0] < corrections[1]+1 {
			t.Errorf("%v gains %.2f bits, and %v %.2f; expected a difference of 1 or more", c.collocation, corrections[0], c.freeCombination, corrections[1])
		}
	}
}

func TestPairModelsHaveAWeightForEachFeature(t *testing.T) {
	for language := range pairModelLoaders {
		scorer, facts := testPair{language, relations.Obj, "a", "b", plainPairFlags}.describe(t)
		pairCount, wordCount := len(appendPairFeatures(nil, facts)), len(appendWordFeatures(nil, facts.head))
		if m := scorer.model; len(m.Pair) != pairCount || len(m.Head.Numeric) != wordCount {
			t.Errorf("%s: %d and %d weights for %d and %d features; run scripts/pair-model/train", language, len(m.Pair), len(m.Head.Numeric), pairCount, wordCount)
		}
	}
}

func TestLongWordingsAreElided(t *testing.T) {
	for wording, expected := range map[string]bool{
		"weapons of mass destruction": false, "said the senator on Monday in a statement": true, "对华武器禁运": false, "向当地公安机关的值班人员报案": true,
	} {
		if isLongWording(wording) != expected {
			t.Errorf("isLongWording(%q) = %t", wording, !expected)
		}
	}
	_, facts := testPair{"en", relations.Prep, "say", "in statement", 0}.describe(t)
	if actual := elideWording(&mining.Pair{Head: "say", Dependent: "in statement"}, facts); actual != "say … in statement" {
		t.Errorf("actual %q", actual)
	}
	if actual := elideWording(&mining.Pair{Head: "报案", Dependent: "向 人员"}, &pairFacts{contexts: contextSummary{size: 1}}); actual != "向人员 … 报案" {
		t.Errorf("actual %q", actual)
	}
}
