package en

import (
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/lang"
)

// particles are the adverbs that the treebank labels now as part of a phrasal verb and now as its modifier.
var particles = lang.NewWordSet("up out off down in on over")

func loadModel() (*analyzer.Model, error) {
	model, err := analyzer.ReadModel(modelFile)
	if err == nil {
		model.SetCorrections(analyzer.Corrections{IsParticle: func(word string) bool { return particles[word] }})
	}
	return model, err
}

// nonCollocates combine with any word of their class, so that their pairs say nothing about that word.
var nonCollocates = lang.NewWordSet(
	// Question words and deictics.
	"how why when where whenever wherever however whereby therein here there now then today tomorrow yesterday tonight ago else " +
		// Focus, aspect, comparison and connectives.
		"also just only even still yet already again ever never always too so as very quite rather about almost no not " +
		"maybe perhaps therefore thus instead otherwise anyway indeed actually really once twice first second third " +
		// The particles of phrasal verbs.
		"up out off down in on over away back around along by through before after above below aside apart forth across ahead forward behind alone " +
		// Copulas, adjectives that act as modals, and quantities.
		"be able unable likely willing lot plenty percent ten hundred thousand million billion trillion dozen one")

func isNonCollocate(word string) bool { return nonCollocates[word] || isFunctionWord(word) }
