// Package zh is the built-in Chinese language.
package zh

import (
	_ "embed" // the model and the background frequencies
	"sync"

	"termsift/internal/nlp"
	"termsift/internal/nlp/background"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langid"
)

var (
	//go:embed zh.model
	modelFile []byte
	//go:embed zh.rates
	backgroundRates background.Table
)

// Language is Chinese.
var Language = &lang.Language{
	Code:                    "zh",
	Name:                    "Chinese",
	LoadModel:               sync.OnceValues(loadModel),
	PrepareTreebankSentence: prepareTreebankSentence,
	Background:              backgroundRates,
	GetRole:                 getRole,
	ResolveRole:             resolveRole,
	NormalizeWord:           Simplify,
	IsNonCollocate:          isNonCollocate,
	IsDictionaryWord:        IsDictionaryWord,
	SelectText:              langid.SelectChinese,
	UsesBareSurnames:        false, // a short form is usually a company's name
	Inflect:                 func(lemma string, _ nlp.Tag) []string { return []string{lemma} },
	PhraseOrders: map[string][]lang.PhraseOrder{
		"obj":      {{HeadFirst: true, Between: []string{"了", "过", "着", "過", "著"}}},
		"amod":     {{Between: []string{"的"}}},
		"advmod":   {{Between: []string{"地"}}},
		"nsubj":    {{Between: []string{"已", "正在"}}},
		"pred":     {{Between: []string{"很", "非常", "十分", "比较", "比較"}}},
		"compound": {{}},
		"degree":   {{}},
		"prep":     {{Between: []string{"上", "中", "下", "里", "裡"}}, {HeadFirst: true}},
		"conj":     lang.NewConjunctionOrders("和", "与", "與", "或", "及"), // not 、: a search index ignores punctuation
		"clf":      {{}},
	},
}
