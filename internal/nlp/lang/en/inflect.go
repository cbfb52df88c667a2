package en

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/nlp"
)

// word is a lemma in one part of speech. A verb may have a particle, after a space.
type word struct {
	lemma string
	tag   nlp.Tag
}

//go:embed irregular.txt
var irregularText string

// irregular holds the inflections that spelling rules cannot derive: past forms, plurals and comparatives.
var irregular = func() map[word][]string {
	forms := map[word][]string{}
	for line := range strings.Lines(irregularText) {
		tag, entries, _ := strings.Cut(line, " ")
		for entry := range strings.SplitSeq(entries, ",") {
			fields := strings.Fields(entry)
			forms[word{fields[0], nlp.ParseTag(tag)}] = fields[1:]
		}
	}
	return forms
}()

var (
	sibilant    = regexp.MustCompile(`([sxz]|[cs]h|[^aeiou]o)$`)
	consonantY  = regexp.MustCompile(`[^aeiou]y$`)
	shortEnding = regexp.MustCompile(`(qu|[^aeiou]|^)[aeiou][bdfgklmnprstvz]$`) // may double, as in stopped
	oneSyllable = regexp.MustCompile(`^(s?qu|[^aeiou]*)[aeiouy]+[^aeiouy]*e?$`)
	gradable    = regexp.MustCompile(`([^l]y|ow|[^aeiou]le)$`) // of the longer adjectives
	verbPrefix  = regexp.MustCompile(`^(fore?|mis|out|over|re|under|un|up|with)`)
)

// inflect returns an English word's lemma and inflections. Where spelling rules allow two forms, as in "visited" and
// "admitted", it returns both: the incorrect one is not a word, and so matches nothing.
func inflect(w word) []string {
	lemma := w.lemma
	if verb, particle, ok := strings.Cut(lemma, " "); ok && w.tag == nlp.VERB {
		forms := inflect(word{verb, w.tag})
		for i := range forms {
			forms[i] += " " + particle
		}
		return forms
	}
	switch w.tag {
	case nlp.X:
		var forms []string
		for _, tag := range []nlp.Tag{nlp.NOUN, nlp.VERB, nlp.ADJ} {
			forms = append(forms, slices.DeleteFunc(inflect(word{lemma, tag}), func(form string) bool { return slices.Contains(forms, form) })...)
		}
		return forms
	case nlp.ADP:
		return inflectPrepositionalPhrase(lemma)
	}
	forms, isIrregular := irregular[w]
	switch {
	case w.tag == nlp.VERB:
		if !isIrregular {
			forms = append(addSuffix(lemma, "ed"), inflectPrefixedPast(lemma)...)
		}
		forms = slices.Concat(forms, addSuffixS(lemma), addSuffix(lemma, "ing"))
	case isIrregular:
	case w.tag == nlp.NOUN:
		forms = addSuffixS(lemma)
	case oneSyllable.MatchString(lemma), w.tag == nlp.ADJ && gradable.MatchString(lemma):
		forms = append(addSuffix(lemma, "er"), addSuffix(lemma, "est")...)
	}
	return append([]string{lemma}, forms...)
}

// inflectPrepositionalPhrase returns "of risk", "of the risk", "of risks" and so on for "of risk".
func inflectPrepositionalPhrase(phrase string) (forms []string) {
	nounStart := strings.LastIndexByte(phrase, ' ') + 1
	for _, noun := range inflect(word{phrase[nounStart:], nlp.NOUN}) {
		for _, article := range []string{"", "the ", "a ", "an "} {
			forms = append(forms, phrase[:nounStart]+article+noun)
		}
	}
	return forms
}

// inflectPrefixedPast returns "undertook" for "undertake".
func inflectPrefixedPast(verb string) (forms []string) {
	prefix := verbPrefix.FindString(verb)
	for _, form := range irregular[word{verb[len(prefix):], nlp.VERB}] {
		forms = append(forms, prefix+form)
	}
	return forms
}

func addSuffixS(lemma string) []string {
	switch {
	case consonantY.MatchString(lemma):
		return []string{lemma[:len(lemma)-1] + "ies"}
	case strings.HasSuffix(lemma, "sis"):
		return []string{lemma[:len(lemma)-2] + "es"}
	case strings.HasSuffix(lemma, "man"):
		return []string{lemma[:len(lemma)-2] + "en", lemma + "s"}
	case !sibilant.MatchString(lemma):
		return []string{lemma + "s"}
	case strings.HasSuffix(lemma, "o"), strings.HasSuffix(lemma, "ch"): // photos, stomachs
		return []string{lemma + "es", lemma + "s"}
	}
	return []string{lemma + "es"}
}

// addSuffix adds -ed, -ing, -er or -est.
func addSuffix(lemma, suffix string) []string {
	stem, endsInE := strings.CutSuffix(lemma, "e")
	ing := suffix == "ing"
	switch {
	case ing && strings.HasSuffix(lemma, "ie"):
		return []string{lemma[:len(lemma)-2] + "ying"}
	case ing && (lemma == "be" || strings.HasSuffix(lemma, "ee") || strings.HasSuffix(lemma, "ye") || strings.HasSuffix(lemma, "oe")):
		return []string{lemma + suffix}
	case endsInE:
		return []string{stem + suffix}
	case !ing && consonantY.MatchString(lemma):
		return []string{lemma[:len(lemma)-1] + "i" + suffix}
	case strings.HasSuffix(lemma, "ic"):
		return []string{lemma + "k" + suffix}
	case shortEnding.MatchString(lemma):
		doubled := lemma + lemma[len(lemma)-1:] + suffix
		if oneSyllable.MatchString(lemma) { // "hoped" belongs to "hope", not "hop"
			return []string{doubled}
		}
		return []string{lemma + suffix, doubled}
	}
	return []string{lemma + suffix}
}
