package en

import (
	"regexp"
	"strings"

	"termsift/internal/nlp/lang"
)

// spellingRule rewrites a word that contains hint. The result only has to be the same for all variants of a word.
type spellingRule struct {
	hint        string
	pattern     *regexp.Regexp
	replacement string
}

func newSpellingRule(hint, pattern, replacement string) spellingRule {
	return spellingRule{hint, regexp.MustCompile(pattern), replacement}
}

var spellingRules = []spellingRule{
	// British to American.
	newSpellingRule("our", `([a-z]{3}|^od)our(s|ed|ing|al|ally|ite|ites|able|less|ful|hood|hoods|ism|ist|y)?$`, "${1}or$2"),
	newSpellingRule("is", `([a-z]{3})is(e|es|ed|er|ers|ing|able|ation|ations|ational)$`, "${1}iz$2"),
	newSpellingRule("lys", `([a-z]{3})lys(e|ed|er|ers|ing)$`, "${1}lyz$2"),
	newSpellingRule("re", `(cent|met|lit|theat|fib|calib|spect|lust|tit|sab|goit)re(s?)$`, "${1}er$2"),
	newSpellingRule("ae", `(h|p|an|c|gyn|arch|pal|f|k|chim|^)ae(m|d|sth|s[ai]|c|o|ra|ti)`, "${1}e$2"),
	newSpellingRule("aemi", `aemi`, "emi"),
	newSpellingRule("oe", `(^|f|c|rrh|pn|hom)oe(str|dem|soph|t[aiu]|li|a$|op)`, "${1}e$2"),
	newSpellingRule("logue", `logue(s?)$`, "log$1"),
	newSpellingRule("enc", `(def|off|lic|pret)enc(e|es|ed|ing)$`, "${1}ens$2"),
	newSpellingRule("ll", `(mode|labe|trave|signa|cance|counse|channe|tunne|fue|leve|pane|dia|tota|jewe)ll(ed|ing|er|ers|or|ors)$`, "${1}l$2"),
	newSpellingRule("sulph", `sulph`, "sulf"),
	newSpellingRule("mme", `gramme(s?)$`, "gram$1"),
	newSpellingRule("ment", `dgement`, "dgment"),
	newSpellingRule("oul", `^moul([dt])`, "mol$1"),
	// Latin and Greek singulars to their plurals, and the plural -ae to its singular.
	newSpellingRule("um", `([a-z]{3}|^ov)um$`, "${1}a"),
	newSpellingRule("us", `([a-z]{4}|^foc|^loc)us$`, "${1}i"),
	newSpellingRule("ae", `([a-z]{3})ae$`, "${1}a"),
	newSpellingRule("on", `(criteri|phenomen|chondri|gangli|^tax|automat|zo|hedr)on$`, "${1}a"),
	newSpellingRule("x", `(ind|vert|vort|cort|^ap|^cod|matr|append|hel|cerv)[ei]x$`, "${1}ices"),
	newSpellingRule("sis", `([a-z]{3})sis$`, "${1}ses"),
	newSpellingRule("mata", `([a-z]{3}ma)ta$`, "$1"),
}

var irregularVariants = map[string]string{
	"aluminium": "aluminum", "grey": "gray", "tyre": "tire", "tyres": "tires", "ageing": "aging", "plough": "plow", "artefact": "artifact",
	"manoeuvre": "maneuver", "aeroplane": "airplane", "sceptic": "skeptic", "enrolment": "enrollment", "instalment": "installment",
	"fulfilment": "fulfillment", "jewellery": "jewelry", "kerb": "curb", "corpora": "corpus", "genera": "genus",
}

// invariantWords end like Latin singulars, but the word in -a is another substance or a place.
var invariantWords = lang.NewWordSet("ammonium aluminum magnesium zirconium thorium cerium yttrium indium gallium californium americium corpus genus")

// hasHint reports whether word contains the hint: at its end, if the pattern ends with it.
func (r spellingRule) hasHint(word string) bool {
	if pattern, isAnchored := strings.CutSuffix(r.pattern.String(), "$"); isAnchored && strings.HasSuffix(pattern, r.hint) {
		return strings.HasSuffix(word, r.hint)
	}
	return strings.Contains(word, r.hint)
}

// normalizeWord returns the same string for the British and American spellings of a folded word, and for a Latin
// singular and its plural.
func normalizeWord(word string) string {
	if variant, ok := irregularVariants[word]; ok {
		word = variant
	}
	if len(word) < 4 || invariantWords[word] {
		return word
	}
	for _, rule := range spellingRules {
		if rule.hasHint(word) && rule.pattern.MatchString(word) {
			word = rule.pattern.ReplaceAllString(word, rule.replacement)
		}
	}
	return word
}
