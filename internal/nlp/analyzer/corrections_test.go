package analyzer

import (
	"testing"

	"termsift/internal/nlp"
)

func TestCorrectionsChangeOnlyVerbsAndAdjacentParticles(t *testing.T) {
	corrections := Corrections{
		CorrectVerb: func(previous nlp.Tag, _ string) nlp.Tag {
			if previous == nlp.NUM {
				return nlp.NOUN
			}
			return nlp.VERB
		},
		IsParticle: func(word string) bool { return word == "up" },
	}
	model, forms := loadBuiltInModel(t, "en"), &formCache{}
	newState := func(text string, tag nlp.Tag, head int32, relation nlp.DepRel) wordState {
		return wordState{form: forms.getForm(model, text), tag: tag, head: head, relation: relation}
	}
	states := []wordState{
		newState("come", nlp.VERB, 0, nlp.Root), newState("up", nlp.ADV, 1, nlp.Advmod), newState("2", nlp.NUM, 4, nlp.Nummod),
		newState("升", nlp.VERB, 1, nlp.Obl), newState("up", nlp.ADV, 1, nlp.Advmod),
	}
	corrections.correctTags(forms, states)
	corrections.correctArcs(forms, states)
	if states[0].tag != nlp.VERB || states[3].tag != nlp.NOUN || states[1].relation != nlp.CompoundPrt || states[4].relation != nlp.Advmod {
		t.Errorf("corrected states: %+v", states)
	}
}
