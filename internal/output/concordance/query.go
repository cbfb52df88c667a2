package concordance

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langregistry"
)

// maxLemmatizedWords bounds the combinations of lemmas: only the last words of a longer query are lemmatized.
const maxLemmatizedWords = 4

// target is a parsed query. Its strings are normalized spellings, so they do not depend on segmentation.
type target struct {
	typed     string
	sequences []string  // typed, and with any of its words replaced by a possible lemma
	pairs     []string  // sequences, and those without the function words that may separate a pair's words
	hasByte   [256]bool // whether pairs, or their decompositions, contain the byte
}

func parseQuery(languageCode, query string) (*target, error) {
	language := langregistry.Get(languageCode)
	listLemmas, err := newLemmaLister(language)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(nlp.Fold(query))
	t := &target{typed: nlp.NormalizeSpelling(query), sequences: combineLemmas(words, listLemmas)}
	t.pairs = slices.Concat(t.sequences, combineLemmas(removeConnectors(language, words), listLemmas))
	for _, b := range []byte(norm.NFD.String(strings.Join(t.pairs, ""))) {
		t.hasByte[b] = true
	}
	return t, nil
}

// newLemmaLister returns a function that lists a word, followed by its lemma in each open word class.
func newLemmaLister(language *lang.Language) (func(word string) []string, error) {
	if language.LoadModel == nil || language.WordSeparator == "" {
		return func(word string) []string { return []string{word} }, nil
	}
	model, err := language.LoadModel()
	return func(word string) []string {
		lemmas := []string{word}
		for _, tag := range []nlp.Tag{nlp.NOUN, nlp.VERB, nlp.ADJ} {
			if lemma := model.Lemmatize(word, tag); !slices.Contains(lemmas, lemma) {
				lemmas = append(lemmas, lemma)
			}
		}
		return lemmas
	}, err
}

func combineLemmas(words []string, listLemmas func(string) []string) []string {
	fixedCount := max(0, len(words)-maxLemmatizedWords)
	spellings := []string{nlp.NormalizeSpelling(strings.Join(words[:fixedCount], ""))}
	for _, word := range words[fixedCount:] {
		var longer []string
		for _, lemma := range listLemmas(word) {
			for _, prefix := range spellings {
				longer = append(longer, prefix+nlp.NormalizeSpelling(lemma))
			}
		}
		spellings = longer
	}
	return spellings
}

// removeConnectors drops the words that may occur between the two words of a pair: "make a decision", 严重的问题.
func removeConnectors(language *lang.Language, words []string) []string {
	words = slices.Clone(words)
	for _, orders := range language.PhraseOrders {
		for _, order := range orders {
			if language.WordSeparator != "" {
				words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(order.Between, word) })
				continue
			}
			for i := range words {
				for _, connector := range order.Between {
					words[i] = strings.ReplaceAll(words[i], connector, "")
				}
			}
		}
	}
	return words
}

// hasCharactersOf returns false if text cannot be part of a match, since it has an ASCII letter or an ideograph that the
// query lacks. That spares the normalization of nearly every word.
func (t *target) hasCharactersOf(text string) bool {
	for i, r := range text {
		if 'a' <= r|0x20 && r|0x20 <= 'z' && !t.hasByte[r|0x20] || 0x4E00 <= r && r <= 0x9FFF && (!t.hasByte[text[i+1]] || !t.hasByte[text[i+2]]) {
			return false
		}
	}
	return true
}

// findRole returns the positions that a normalized spelling can have in a match, other than the whole of it.
func (t *target) findRole(spelling string) (r role) {
	for _, pair := range t.pairs {
		if index := strings.Index(pair, spelling); index == 0 && spelling != "" {
			return isPart | isStart
		} else if index > 0 {
			r = isPart
		}
	}
	return r
}
