// Package pagecounts counts the pages that contain a collocation, and each of its words, in a collection
// far larger than the corpus: a crawl, which a Matcher scans, or a service, which FetchCounts queries.
package pagecounts

import (
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/relations"
)

// Pair is a candidate collocation. Its words are folded lemmas.
type Pair struct{ Relation, Head, Dependent string }

// word is a lemma in one part of speech. A verb may have a particle, after a space.
type word struct {
	lemma string
	tag   nlp.Tag
}

// getWords returns the head and the dependent.
func (p Pair) getWords() (head, dependent word) {
	relation := relations.MustParse(p.Relation)
	head, dependent = word{p.Head, getInflectionTag(relation.HeadTags)}, word{p.Dependent, getInflectionTag(relation.DependentTags)}
	if relation.HasPreposition {
		dependent.tag = nlp.ADP
	}
	return head, dependent
}

// getInflectionTag returns the only tag, or X if there are several: a list does not record which one a word had.
func getInflectionTag(tags []nlp.Tag) nlp.Tag {
	if len(tags) > 1 {
		return nlp.X
	}
	return tags[0]
}

// grammar generates a language's phrases.
type grammar struct{ *lang.Language }

// listForms returns the lemma, followed by its inflections.
func (g grammar) listForms(w word) []string {
	if w.tag == nlp.ADP {
		w.lemma = strings.ReplaceAll(w.lemma, " ", g.WordSeparator)
	}
	return g.Inflect(w.lemma, w.tag)
}

// listPhrases returns every wording of a pair. The simplest come first, for services that take only a few:
// the lemmas in each order, then with one inflection or with a word between them, and so on.
func (g grammar) listPhrases(p Pair) []string {
	var tiers [][]string
	for _, order := range g.PhraseOrders[p.Relation] {
		first, second := p.getWords()
		if !order.HeadFirst {
			first, second = second, first
		}
		for i, a := range g.listForms(first) {
			for j, b := range g.listForms(second) {
				for k, between := range append([]string{""}, order.Between...) {
					if k == 0 && order.RequiresBetween {
						continue
					}
					for len(tiers) <= i+j+k {
						tiers = append(tiers, nil)
					}
					if k > 0 {
						between += g.WordSeparator
					}
					tiers[i+j+k] = append(tiers[i+j+k], a+g.WordSeparator+between+b)
				}
			}
		}
	}
	return slices.Concat(tiers...)
}
