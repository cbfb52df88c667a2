// Package glossary has the rules for a term's headword, abbreviation and definition. They work on text alone.
package glossary

import (
	"slices"
	"strings"
	"unicode"

	"termsift/internal/nlp"
)

// Form is a surface form of a term, with its number of occurrences.
type Form struct {
	Text  string
	Count int64
}

// A form is ignored if another is more than this many times as frequent.
const (
	maxPluralRatio  = 20 // "civil right" beside "civil rights"
	maxCapitalRatio = 4  // "dutch oven" beside "Dutch oven"
)

// ChooseHeadword returns a term's dictionary form: of its forms, which are sorted by descending count,
// the singular with the fewest capitals. key has the term's nouns as lemmas.
func ChooseHeadword(key string, forms []Form) string {
	commonest := forms[0]
	spelling := nlp.NormalizeSpelling(key)
	lastWord := nlp.NormalizeSpelling(key[strings.LastIndexByte(key, ' ')+1:])
	for _, suffix := range []string{spelling, lastWord} { // "sales tax" is singular, although its key is "sale tax"
		singular := slices.DeleteFunc(slices.Clone(forms), func(form Form) bool {
			return form.Count*maxPluralRatio < commonest.Count || !strings.HasSuffix(nlp.NormalizeSpelling(form.Text), suffix)
		})
		if len(singular) > 0 {
			forms = singular
			break
		}
	}
	headword := forms[0].Text
	for _, form := range forms[1:] {
		if form.Count*maxCapitalRatio >= forms[0].Count && strings.EqualFold(form.Text, headword) && countCapitals(form.Text) < countCapitals(headword) {
			headword = form.Text
		}
	}
	if countCapitals(commonest.Text) == 0 {
		return strings.ToLower(headword)
	}
	return headword
}

func countCapitals(text string) (count int) {
	for _, r := range text {
		if unicode.IsUpper(r) {
			count++
		}
	}
	return count
}
