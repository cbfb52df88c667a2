package batch_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
	"termsift/internal/testutil/batchtest"
)

func TestHyphensJoinAndDashesDoNot(t *testing.T) {
	for tagged, expected := range map[string]string{
		"pre/X+ -/PUNCT+ primary/ADJ education/NOUN":             "pre-primary/ADJ education/NOUN",
		"COVID/PROPN+ -/PUNCT+ 19/NUM vaccine/NOUN":              "COVID-19/PROPN vaccine/NOUN",
		"state/NOUN+ -/PUNCT+ of/ADP+ -/PUNCT+ art/NOUN":         "state-of-art/NOUN",
		"2013/NUM+ -/SYM+ 14/NUM":                                "2013-14/NUM",
		"2013/NUM+ –/PUNCT+ July/PROPN":                          "2013/NUM –/PUNCT July/PROPN",
		"decent/ADJ+ --/PUNCT+ let/VERB":                         "decent/ADJ --/PUNCT let/VERB",
		"wind/NOUN -/PUNCT farm/NOUN":                            "wind/NOUN -/PUNCT farm/NOUN",
		"short/ADJ+ -/PUNCT and/CCONJ long/ADJ+ -/PUNCT+ term/X": "short/ADJ -/PUNCT and/CCONJ long-term/ADJ",
	} {
		b := batchtest.New(batchtest.Page{Sentences: []string{tagged}})
		var actual []string
		for _, token := range b.Tokens[1 : len(b.Tokens)-1] {
			actual = append(actual, b.Types[token.Type()].Form+"/"+b.Types[token.Type()].Tag.String())
		}
		if strings.Join(actual, " ") != expected {
			t.Errorf("%s gives %v, expected %s", tagged, actual, expected)
		}
	}
}

func TestTripleIncludesVerbParticle(t *testing.T) {
	b := batchtest.New(batchtest.Page{Sentences: []string{"They/PRON Carry/VERB plans/NOUN/obj/2 out/ADP/compound:prt/2 ./PUNCT"}})
	if len(b.Triples) != 1 {
		t.Fatalf("triples: %v", b.Triples)
	}
	head, dependent := b.PairLemmas(b.Triples[0])
	actual := []string{head, dependent, b.Text(b.Tokens[b.Triples[0].Tokens.Start:b.Triples[0].Tokens.End])}
	if expected := []string{"carry out", "plan", "Carry plans out"}; !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestEncodingRoundTrip(t *testing.T) {
	b := batchtest.New(
		batchtest.Page{Page: batch.Page{Domain: "a", Source: "一", ID: 1 << 63}, Sentences: []string{"brew/VERB strong/ADJ/amod/3 teas/NOUN/obj/1"}},
		batchtest.Page{},
		batchtest.Page{Sentences: []string{"最大/ADJ/amod/2+ 扭矩/NOUN", "teas/NOUN"}},
	)
	var decoded batch.Batch
	if decoded.Decode(b.AppendEncoding(nil)); !reflect.DeepEqual(&decoded, b) {
		t.Errorf("actual %+v, expected %+v", decoded, b)
	}
	decoded.DecodeRelations(b.AppendEncoding(nil), 1<<relations.Amod)
	if expected := []batch.Triple{b.Triples[0], b.Triples[2]}; !slices.Equal(decoded.Triples, expected) || decoded.Pages[2].Triples != (batch.Span{Start: 1, End: 2}) {
		t.Errorf("only amod: actual %+v, expected the triples %+v, one on each of two pages", decoded, expected)
	}
}
