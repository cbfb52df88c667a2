// Package batchtest makes batches from tagged text, for tests.
package batchtest

import (
	"strconv"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// Page is a page with its sentences. A word is FORM/TAG or FORM/TAG/RELATION/HEAD, with a + at the end
// if no space follows. A noun's lemma is its form without a final s.
type Page struct {
	batch.Page
	Sentences []string
}

// New returns a batch of the pages, with hyphens joined and with triples.
func New(pages ...Page) *batch.Batch {
	var builder batch.Builder
	var vocabulary nlp.Vocabulary
	builder.Reset(batch.Options{JoinHyphens: true, Triples: true})
	for _, page := range pages {
		builder.StartPage(page.Page, &vocabulary)
		for _, text := range page.Sentences {
			var sentence []nlp.Word
			for word := range strings.FieldsSeq(text) {
				word, noSpaceAfter := strings.CutSuffix(word, "+")
				fields := append(strings.Split(word, "/"), "", "")
				t := nlp.WordType{Form: fields[0], Lemma: fields[0], Tag: nlp.ParseTag(fields[1])}
				switch t.Tag {
				case nlp.NOUN:
					t.Lemma = strings.TrimSuffix(t.Form, "s")
				case nlp.VERB:
					t.Lemma = strings.TrimSuffix(strings.TrimSuffix(t.Form, "ing"), "ed")
				}
				head, _ := strconv.Atoi(fields[3])
				sentence = append(sentence, nlp.Word{Type: vocabulary.Intern(t), Head: int32(head), DepRel: nlp.ParseDepRel(fields[2]), SpaceAfter: !noSpaceAfter})
			}
			builder.AddSentence(sentence)
		}
	}
	return &builder.Batch
}
