package analyzer

import (
	"slices"
	"strings"
)

// numberedNouns are the English nouns after which "I" is a Roman numeral.
var numberedNouns = strings.Fields("type class phase stage grade level group part category tier factor complex " +
	"war title article section chapter schedule division mode photosystem meiosis prophase metaphase anaphase telophase " +
	"polymerase angiotensin collagen troponin population")

// label is a word "A" or "I" that names a kind, as in "vitamin A" and "type I", at an index of Analyzer.states.
type label struct {
	index int
	form  *form
}

// substituteLabels replaces each label with the next of its series, "B" or "II". The models fold case and have seen few
// labels, so they would tag an article or a pronoun, and then mistag the following word as well.
func (a *Analyzer) substituteLabels() {
	a.labels = a.labels[:0]
	for i := 1; i < len(a.states) && !a.model.Unspaced; i++ {
		if a.states[i].fingerprint.low|('A'^'I') != 'I' || slices.Contains(a.sentenceEnds, i) {
			continue
		}
		state, previous := &a.states[i], a.states[i-1]
		text := a.forms.getText(state.form)
		var substitute string
		switch {
		case text == "A" && previous.shape == lowerCase && previous.length > 3 && (slices.Contains(a.sentenceEnds, i+1) || a.states[i+1].shape != capitalized):
			substitute = "B"
		case text == "I" && slices.Contains(numberedNouns, strings.ToLower(a.forms.getText(previous.form))):
			substitute = "II"
		default:
			continue
		}
		a.labels = append(a.labels, label{i, state.form})
		state.form, state.allowed = a.forms.getForm(a.model, substitute), uint32(nounTags)
	}
}

// restoreLabels undoes substituteLabels.
func (a *Analyzer) restoreLabels() {
	for _, l := range a.labels {
		a.states[l.index].form = l.form
	}
}
