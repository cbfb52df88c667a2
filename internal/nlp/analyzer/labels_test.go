package analyzer

import "testing"

func TestLettersThatNameKinds(t *testing.T) {
	a := New(loadBuiltInModel(t, "en"), Options{})
	assertAnalysesContain(t, a, formatFormAndTag, map[string]string{
		"They ran a phase I trial last year.":  "trial/NOUN",
		"She has a hepatitis A infection now.": "infection/NOUN",
		"Yesterday I left early.":              "I/PRON left/VERB",
	})
	assertAnalysesContain(t, a, formatForm, map[string]string{
		"They ran a phase I trial last year.":      "phase I trial",
		"It binds to protein C. Clots then form.":  "protein C .",
		"The line meets B. The angle is small.":    "B .",
		"It was written by J. Smith in 1990.":      "J. Smith",
		"The strain E. coli grows in the culture.": "E. coli",
	})
}
