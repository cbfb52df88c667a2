package report

import (
	"cmp"
	"maps"
	"slices"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/langregistry"
)

// lemmaCounter counts how the analyzer lemmatized each form of a set of lemmas.
type lemmaCounter struct {
	lemmas map[string]bool
	counts map[formLemma]int64
}

type formLemma struct{ form, lemma string }

func newLemmaCounter(language string, lemmas map[string]bool) *lemmaCounter {
	if langregistry.Get(language).WordSeparator == "" { // as Chinese, which has no inflection
		lemmas = nil
	}
	return &lemmaCounter{lemmas, map[formLemma]int64{}}
}

func (c *lemmaCounter) scanBatch(b *batch.Batch) {
	if len(c.lemmas) == 0 {
		return
	}
	typeCounts := make([]int64, len(b.Types))
	for _, token := range b.Tokens {
		typeCounts[token.Type()]++
	}
	for i, word := range b.Types {
		if lemma := nlp.Fold(word.Lemma); c.lemmas[lemma] && typeCounts[i] > 0 {
			c.counts[formLemma{nlp.NormalizeSpelling(word.Form), lemma}] += typeCounts[i]
		}
	}
}

// listLemmasByForm returns each form's lemmas, the most frequent first. It omits a form that is its own only lemma.
func (c *lemmaCounter) listLemmasByForm() map[string][]string {
	lemmasByForm := map[string][]string{}
	for _, entry := range slices.SortedFunc(maps.Keys(c.counts), func(a, b formLemma) int {
		return cmp.Or(cmp.Compare(c.counts[b], c.counts[a]), cmp.Compare(a.lemma, b.lemma))
	}) {
		lemmasByForm[entry.form] = append(lemmasByForm[entry.form], entry.lemma)
	}
	maps.DeleteFunc(lemmasByForm, func(form string, lemmas []string) bool {
		return len(lemmas) == 1 && nlp.NormalizeSpelling(lemmas[0]) == form
	})
	return lemmasByForm
}
