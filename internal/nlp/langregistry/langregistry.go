// Package langregistry is the registry of the built-in languages.
package langregistry

import (
	"fmt"
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/lang/en"
	"termsift/internal/nlp/lang/zh"
)

// BuiltIn lists the languages that have an embedded model.
var BuiltIn = []*lang.Language{zh.Language, en.Language}

// ListCodes returns the codes of the built-in languages.
func ListCodes() (codes []string) {
	for _, language := range BuiltIn {
		codes = append(codes, language.Code)
	}
	return codes
}

// Get returns the built-in language with that code, or generic rules for any other code.
func Get(code string) *lang.Language {
	for _, language := range BuiltIn {
		if language.Code == code {
			return language
		}
	}
	return &lang.Language{
		Code: code, Name: code, GetRole: getGenericRole, UsesBareSurnames: true, WordSeparator: " ",
		NormalizeWord:  func(word string) string { return word },
		IsNonCollocate: func(string) bool { return false },
		SelectText:     func(page string) string { return page },
	}
}

// LoadModel returns the embedded model of a built-in language.
func LoadModel(code string) (*analyzer.Model, error) {
	load := Get(code).LoadModel
	if load == nil {
		return nil, fmt.Errorf("there is no built-in model for %q, only for %s; 'termsift train' makes one", code, strings.Join(ListCodes(), " and "))
	}
	return load()
}

// IsNonCollocate reports whether a folded word is a non-collocate of any built-in language.
func IsNonCollocate(word string) bool {
	return slices.ContainsFunc(BuiltIn, func(language *lang.Language) bool { return language.IsNonCollocate(word) })
}

// getGenericRole allows adjectives after their noun, and prepositions inside a term.
func getGenericRole(word nlp.WordType) lang.Role {
	if !nlp.HasLetter(word.Form) || !lang.IsPlainWord(word.Form) {
		return 0
	}
	switch word.Tag {
	case nlp.NOUN, nlp.PROPN, nlp.ADJ:
		return lang.Noun
	case nlp.ADP:
		return lang.Inner
	}
	return 0
}
