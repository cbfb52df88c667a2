package analyzer

import (
	"fmt"
	"strings"
	"testing"

	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

func TestEnglishIsSplitAsInTheTreebank(t *testing.T) {
	assertAnalysesContain(t, New(loadBuiltInModel(t, "en"), Options{}), formatForm, map[string]string{
		"I don't think John's dog can’t swim.":  "I do n't think John 's dog ca n’t swim .",
		"A well-known pre-primary school.":      "A well - known pre-primary school .",
		"Use 5W-30 oil and SK-II cream.":        "Use 5W - 30 oil and SK - II cream .",
		"The C++ compiler and the C# one.":      "The C++ compiler and the C# one .",
		"From June 2013–July 2014.":             "June 2013 – July 2014 .",
		"An I/O error, and/or 7:30pm.":          "An I/O error , and / or 7:30 pm .",
		"It is decent--let us go.":              "decent -- let",
		"Dr. Lee paid $3,000.50 in the U.S. to": "Dr. Lee paid $ 3,000.50 in the U.S. to",
	})
}

func TestEnglishLemmas(t *testing.T) {
	lemma := func(row conllu.Row) string { return row.Lemma }
	assertAnalysesContain(t, New(loadBuiltInModel(t, "en"), Options{}), lemma, map[string]string{
		"The data are stored here.":                   "the data be store here",
		"She wears soft contact lenses.":              "wear soft contact lens",
		"This lens is a good business.":               "lens be a good business",
		"Small businesses raised their taxes.":        "small business raise their tax",
		"The children bought batteries and knives.":   "the child buy battery and knife",
		"These viruses caused two diseases.":          "virus cause two disease",
		"The analysis of the species is in progress.": "the analysis of the species be in progress",
	})
}

func TestHeadlinesMergeWithBodyText(t *testing.T) {
	a := New(loadBuiltInModel(t, "en"), Options{})
	for _, phrase := range []string{"wind turbines", "interest rates", "renewable energy sources", "soft contact lenses", "heart failure"} {
		_, expected, _ := strings.Cut(formatAnalysis(a, "We read a book on the "+phrase+".", formatKeyAndTag), "the/DET ")
		expected = strings.TrimSuffix(expected, " ./PUNCT")
		var title []string
		for word := range strings.FieldsSeq(phrase) {
			title = append(title, strings.ToUpper(word[:1])+word[1:])
		}
		headline := "Why Experts Worry About " + strings.Join(title, " ")
		assertAnalysesContain(t, a, formatKeyAndTag, map[string]string{headline: expected, strings.ToUpper(headline): expected, strings.Join(title, " "): expected})
	}
	assertAnalysesContain(t, a, formatFormAndTag, map[string]string{"Obama Visits Germany After Trade Talks": "Germany/PROPN"})
}

func TestEnglishCollocations(t *testing.T) {
	a := New(loadBuiltInModel(t, "en"), Options{Parse: true})
	sentence := analyzeToRows(a, "Republicans strongly oppose the new plan, which would raise taxes.")[0]
	arcs := map[string]bool{}
	for _, row := range sentence {
		if row.Head > 0 {
			arcs[fmt.Sprint(sentence[row.Head-1].Lemma, " ", row.Relation, " ", row.Lemma)] = true
		}
	}
	for _, expected := range []string{"oppose advmod strongly", "oppose obj plan", "plan amod new", "raise obj tax"} {
		if !arcs[expected] {
			t.Errorf("%q is not in %v", expected, arcs)
		}
	}
}

func TestOnlyWordsAreContentWords(t *testing.T) {
	forEachLanguage(t, func(t *testing.T, m *Model) {
		a := New(m, Options{})
		for _, token := range []string{
			"https://example.com/a-b?c=d", "www.example.cn", "example.com", "me@example.org", "<br/>", `<a href="x">`, "[img]", "&nbsp;",
			"(", "]", "【", "》", "|", "→", "★", "©",
		} {
			for _, template := range []string{"The new %s engine works.", "%s", "新的 %s 发动机"} {
				text, found := fmt.Sprintf(template, token), false
				for _, sentence := range analyzeToRows(a, text) {
					for _, row := range sentence {
						found = found || row.Form == token && newTagSet(row.Tag)&(contentTags|newTagSet(nlp.ADP)) == 0
					}
				}
				if !found {
					t.Errorf("%q: actual %s", text, formatAnalysis(a, text, formatFormAndTag))
				}
			}
		}
	})
}
