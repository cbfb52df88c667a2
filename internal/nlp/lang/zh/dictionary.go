package zh

import (
	_ "embed" // the word list and the character table
	"strings"
	"sync"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
)

// scripts/training/cedict.py builds both from CC-CEDICT.
var (
	// wordList has a simplified word on each line, in byte order. A word that the analyzer keeps whole is followed by a
	// tab and a key of compoundTags.
	//go:embed words.txt
	wordList string
	// characterTable has a traditional character and its simplified form on each line.
	//go:embed characters.txt
	characterTable string
)

var compoundTags = map[string][]nlp.Tag{
	"*": nil,
	"i": {nlp.VERB, nlp.ADJ, nlp.ADV}, // an idiom
	"d": {nlp.ADV},
	"p": {nlp.ADP},
	"c": {nlp.SCONJ, nlp.CCONJ},
}

func loadModel() (*analyzer.Model, error) {
	model, err := analyzer.ReadModel(modelFile)
	if err != nil {
		return nil, err
	}
	// The listed words of four characters or more are idioms and names, which the treebank often splits: 引人注目.
	model.SetCorrections(analyzer.Corrections{CorrectVerb: correctVerb, MaxSplitLength: 3})
	model.SetCompounds(func(yield func(string, []nlp.Tag) bool) {
		for line := range strings.Lines(wordList) {
			if word, class, ok := strings.Cut(line[:len(line)-1], "\t"); ok && !yield(word, compoundTags[class]) {
				return
			}
		}
	})
	return model, nil
}

// IsDictionaryWord reports whether CC-CEDICT lists word, which has two characters or more, in either script.
func IsDictionaryWord(word string) bool {
	word = Simplify(word)
	for rest := wordList; rest != ""; { // binary search over the lines
		start := strings.LastIndexByte(rest[:len(rest)/2], '\n') + 1
		line, after, _ := strings.Cut(rest[start:], "\n")
		switch listed, _, _ := strings.Cut(line, "\t"); {
		case listed == word:
			return true
		case listed < word:
			rest = after
		default:
			rest = rest[:start]
		}
	}
	return false
}

var getSimplifiedCharacters = sync.OnceValue(func() map[rune]rune {
	simplified := map[rune]rune{}
	for line := range strings.Lines(characterTable) {
		pair := []rune(line)
		simplified[pair[0]] = pair[1]
	}
	return simplified
})

// Simplify replaces the traditional characters of text with simplified ones.
func Simplify(text string) string {
	simplified := getSimplifiedCharacters()
	return strings.Map(func(r rune) rune {
		if replacement, ok := simplified[r]; ok {
			return replacement
		}
		return r
	}, text)
}
