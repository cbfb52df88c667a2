package zh

import (
	"slices"
	"testing"

	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

func TestPrepareTreebankSentence(t *testing.T) {
	newRow := func(form, lemma string, tag nlp.Tag, fineTag string, head int32, relation string) conllu.Row {
		return conllu.Row{WordType: nlp.WordType{Form: form, Lemma: lemma, Tag: tag}, FineTag: fineTag, Head: head, Relation: nlp.ParseDepRel(relation)}
	}
	actual := Language.PrepareTreebankSentence([]conllu.Row{
		newRow("发动", "发动", nlp.VERB, "VV", 2, "compound"),
		newRow("机", "机", nlp.PART, "SFN", 3, "nsubj"),
		newRow("称为", "为", nlp.VERB, "VV", 0, "root"),
		newRow("VTEC", "VTEC", nlp.X, "FW", 3, "obj"),
	})
	expected := []conllu.Row{
		newRow("发动机", "发动机", nlp.NOUN, "SFN", 2, "nsubj"),
		newRow("称为", "称为", nlp.VERB, "VV", 0, "root"),
		newRow("VTEC", "VTEC", nlp.PROPN, "FW", 2, "obj"),
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}
