package en

import (
	"regexp"
	"strings"
	"unicode"

	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
)

// The word classes that resolveRole tests.
const (
	nominal       = lang.FirstClass << iota // a noun
	objectStart                             // a determiner, a pronoun or a numeral
	capitals                                // two or more letters, all upper-case
	acronym                                 // a function word in capitals: WHO, OR
	number                                  // a small integer: type 2
	gerund                                  // a verb in -ing
	attribute                               // an adjective, or a participle in -ed
	mannerAdverb                            // an adverb in -ly
	phraseEnd                               // a finite verb or an auxiliary, before which a subject ends
	ordinal                                 // last, next
	possessive                              // 's
	connective                              // a preposition or a conjunction that terms contain
	ofWord                                  // of
	theWord                                 // the
	latinParticle                           // the first word of a Latin phrase
	latinWord                               // the second
	citation                                // et, al
)

var (
	// determiners are tagged as adjectives, but are deictic or quantifying, and so do not denote a concept.
	determiners = lang.NewWordSet("other such same own many much more most few fewer less least several various certain next last former latter following said")
	connectives = lang.NewWordSet("and & with without on at in for to by per against")
	// verbalGerunds act as auxiliaries or prepositions.
	verbalGerunds = lang.NewWordSet("being having doing going getting using including according regarding concerning involving containing " +
		"saying trying coming looking resulting depending causing allowing seeking")
	// clauseAdverbs express degree, time or attitude, and so do not classify.
	clauseAdverbs = lang.NewWordSet("only really actually relatively particularly especially extremely fairly slightly nearly increasingly " +
		"usually generally typically probably possibly apparently certainly clearly simply merely recently currently previously mostly largely")
	latinParticles = lang.NewWordSet("in ex a ad de per post bona prima pro")
	latinWords     = lang.NewWordSet("situ vitro vivo silico utero ovo vacuo priori posteriori fortiori hoc hominem libitum valorem " +
		"novo facto jure minimis capita diem ante officio parte mortem fide facie rata bono forma camera absentia rem personam")
	smallInteger = regexp.MustCompile(`^\d{1,3}$`)
	romanNumeral = regexp.MustCompile(`^(?:[IVX]{1,4}[abAB]?|[Ⅰ-Ⅻ])$`)
)

func isFunctionWord(word string) bool { return determiners[word] }

func getRole(word nlp.WordType) lang.Role {
	form := strings.ToLower(word.Form)
	role := getRoleByTag(word, form)
	switch {
	case word.Form == "et" || word.Form == "al" || word.Form == "al.":
		return citation | lang.Contextual | role
	case latinParticles[form]:
		role |= latinParticle | lang.Contextual | lang.AffectsNext
	case latinWords[form]:
		role |= latinWord | lang.Contextual
	}
	if len(form) > 1 && nlp.IsSimple(form) && form != word.Form && word.Form == strings.ToUpper(form) {
		if role |= capitals; !role.Has(lang.Last) && len(form) <= 5 {
			role |= acronym | lang.Contextual
		}
	}
	return role
}

// getRoleByTag returns the role that a word has for its tag. form is its form in lower case.
func getRoleByTag(word nlp.WordType, form string) lang.Role {
	switch {
	case word.Tag == nlp.PART && (form == "'s" || form == "’s" || form == "'" || form == "’"):
		return possessive | lang.Contextual
	case form == "of":
		return ofWord | lang.Inner
	case form == "the":
		return theWord | objectStart | lang.Contextual
	case connectives[form] && (word.Tag == nlp.ADP || word.Tag == nlp.CCONJ):
		return connective | lang.Contextual
	case word.Tag == nlp.DET || word.Tag == nlp.PRON:
		return objectStart
	case word.Tag != nlp.NOUN && word.Tag != nlp.PROPN && form != word.Form && romanNumeral.MatchString(word.Form):
		return lang.Inner | lang.Last
	case !nlp.HasLetter(form):
		if word.Tag == nlp.NUM && smallInteger.MatchString(form) {
			return number | objectStart | lang.Contextual
		}
		return 0
	case !lang.IsPlainWord(word.Form):
		return 0
	}
	switch word.Tag {
	case nlp.NOUN, nlp.PROPN:
		return lang.Noun | nominal
	case nlp.ADJ:
		if !isFunctionWord(form) {
			return lang.Modifier | attribute | lang.Contextual
		} else if form == "last" || form == "next" {
			return ordinal | lang.Contextual
		}
	case nlp.ADV:
		if strings.HasSuffix(form, "ly") && !clauseAdverbs[form] {
			return mannerAdverb | lang.Contextual
		}
	case nlp.AUX:
		return phraseEnd
	case nlp.VERB: // a participle: extended trot, rotating blade
		switch {
		case form == nlp.Fold(word.Lemma) || isFunctionWord(form) || verbalGerunds[form]:
		case strings.HasSuffix(form, "ing"):
			return lang.Modifier | gerund | lang.Contextual
		case strings.HasSuffix(form, "ed"):
			return lang.Modifier | attribute | lang.Contextual
		case strings.HasSuffix(form, "s"):
			return phraseEnd
		}
	case nlp.NUM: // one that contains a letter: 3D, 5W
		if unicode.IsDigit(rune(form[0])) {
			return lang.Modifier
		}
		return objectStart
	}
	return 0
}

func resolveRole(previous, current, next lang.Role) lang.Role {
	switch {
	case current.Has(citation) && (previous | next).Has(citation):
		return 0
	case current.Has(latinParticle) && next.Has(latinWord):
		return lang.Modifier
	case current.Has(latinWord) && previous.Has(latinParticle):
		return lang.Inner | lang.Last
	case current.Has(acronym) && !(previous | next).Has(capitals): // not in a passage in capitals
		return lang.Modifier | lang.Last
	case current.Has(number|possessive) && previous.Has(nominal), current.Has(ordinal) && previous.Has(ofWord):
		return lang.Inner
	case current.Has(gerund) && !previous.Has(gerund) && !next.Has(objectStart):
		return current | lang.WeakLast
	case current.Has(attribute) && next.Has(phraseEnd|ofWord): // quantity demanded, or a mistagged noun: time constant
		return current | lang.WeakLast
	case current.Has(mannerAdverb) && next.Has(attribute): // selectively permeable membrane
		return lang.First
	case current.Has(connective) && previous.Has(nominal), current.Has(theWord) && previous.Has(ofWord):
		return lang.Link
	}
	return current
}
