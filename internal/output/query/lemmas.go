package query

import (
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/lang"
)

// lemmatizeQuery returns query with its last word lemmatized, and then with all words lemmatized.
// It omits a form with the same normalized spelling as query, and returns nil for a language that has no
// embedded model, or that is written without spaces, as the uninflected Chinese is.
func lemmatizeQuery(language *lang.Language, query string) ([]string, error) {
	if language.LoadModel == nil || language.WordSeparator == "" {
		return nil, nil
	}
	model, err := language.LoadModel()
	if err != nil {
		return nil, err
	}
	analyzer := analyzer.New(model, analyzer.Options{})
	var forms, lemmas []string
	analyzer.Analyze(strings.ToValidUTF8(nlp.Fold(query), ""), func(sentence []nlp.Word) {
		for _, word := range sentence {
			wordType := analyzer.Vocabulary().Types[word.Type]
			forms, lemmas = append(forms, wordType.Form), append(lemmas, wordType.Lemma)
		}
	})
	if len(forms) == 0 {
		return nil, nil
	}
	forms[len(forms)-1] = lemmas[len(forms)-1]
	lemmatized := slices.Compact([]string{strings.Join(forms, " "), strings.Join(lemmas, " ")})
	return slices.DeleteFunc(lemmatized, func(form string) bool { return nlp.NormalizeSpelling(form) == nlp.NormalizeSpelling(query) }), nil
}
