package analyzer

import "termsift/internal/nlp"

// Lemmatize returns the lemma that the analyzer gives a form with that tag.
func (m *Model) Lemmatize(form string, tag nlp.Tag) string { return m.Lemmas.lemmatize(form, tag) }
