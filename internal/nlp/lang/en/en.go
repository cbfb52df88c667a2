// Package en is the built-in English language.
package en

import (
	_ "embed" // the model and the background frequencies
	"strings"
	"sync"

	"termsift/internal/nlp"
	"termsift/internal/nlp/background"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langid"
)

var (
	//go:embed en.model
	modelFile []byte
	//go:embed en.rates
	backgroundRates background.Table
)

// Language is English.
var Language = &lang.Language{
	Code:             "en",
	Name:             "English",
	LoadModel:        sync.OnceValues(loadModel),
	Background:       backgroundRates,
	GetRole:          getRole,
	ResolveRole:      resolveRole,
	NormalizeWord:    normalizeWord,
	IsNonCollocate:   isNonCollocate,
	SelectText:       langid.SelectEnglish,
	UsesBareSurnames: true,
	WordSeparator:    " ",
	Inflect:          func(lemma string, tag nlp.Tag) []string { return inflect(word{lemma, tag}) },
	PhraseOrders: map[string][]lang.PhraseOrder{
		"obj":      {{HeadFirst: true, Between: strings.Fields("the a an this that these those my your his her its our their some any no each every another")}},
		"amod":     {{}},
		"advmod":   {{}, {HeadFirst: true}},
		"nsubj":    {{Between: strings.Fields("has have had will")}},
		"pred":     {{Between: strings.Fields("is are was were"), RequiresBetween: true}},
		"compound": {{}},
		"degree":   {{}},
		"prep":     {{HeadFirst: true}},
		"conj":     lang.NewConjunctionOrders("and", "or"),
	},
}
