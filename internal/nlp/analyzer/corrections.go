package analyzer

import "termsift/internal/nlp"

// Corrections are a language's rules for errors that its model makes, or learned from its treebank. Each may be unset.
type Corrections struct {
	// CorrectVerb returns the tag of a word that was tagged VERB, given the previous word's tag (X if there is none).
	// The parser reads the result.
	CorrectVerb func(previous nlp.Tag, word string) nlp.Tag
	// IsParticle reports whether an adverb that directly follows its verb forms a phrasal verb with it.
	IsParticle func(word string) bool
	// The segmenter never splits a word of the model's word list that has more than MaxSplitLength characters, and is on
	// the Viterbi path. 0 means no limit.
	MaxSplitLength uint8
}

// SetCorrections sets the rules that apply to the model's output. Call it before the model is shared.
func (m *Model) SetCorrections(c Corrections) { m.corrections = c }

// verbRule caches whether CorrectVerb can change a form's tag.
type verbRule uint8

const (
	unknownVerbRule verbRule = iota
	neverCorrected
	sometimesCorrected
)

func (c *Corrections) findVerbRule(word string) verbRule {
	for previous := range nlp.Tag(nlp.TagCount) {
		if c.CorrectVerb(previous, word) != nlp.VERB {
			return sometimesCorrected
		}
	}
	return neverCorrected
}

func (c *Corrections) correctTags(forms *formCache, states []wordState) {
	if c.CorrectVerb == nil {
		return
	}
	previous := nlp.X
	for i := range states {
		state := &states[i]
		if toBit(state.tag == nlp.VERB)&toBit(state.verbRule != neverCorrected) != 0 {
			if state.verbRule == unknownVerbRule {
				state.verbRule = c.findVerbRule(forms.getText(state.form))
			}
			state.tag = c.CorrectVerb(previous, forms.getText(state.form))
		}
		previous = state.tag
	}
}

func (c *Corrections) correctArcs(forms *formCache, states []wordState) {
	for i := 1; i < len(states) && c.IsParticle != nil; i++ {
		state := &states[i]
		if state.relation == nlp.Advmod && int(state.head) == i && states[i-1].tag == nlp.VERB && c.IsParticle(forms.getText(state.form)) {
			state.relation = nlp.CompoundPrt
		}
	}
}
