package ranking

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"termsift/internal/mining/classifier"
)

// maxDumpedPairs is the number of a list's first entries that a dump has.
const maxDumpedPairs = 5000

// pairDump has the model's inputs for one list. scripts/pair-model/train requests it, and train_pairs.py reads it.
type pairDump struct {
	Relation, Domain string
	Pairs            []dumpedPair
}

type dumpedPair struct {
	Wording         string
	Freq            int64
	Prior           float64 // the "best" measure without the correction
	Numeric         []int32
	PhraseClass     uint8
	Head, Dependent dumpedWord
}

type dumpedWord struct {
	Key        string
	Numeric    []int32
	Categories [wordCategoryCount]string
}

func (d *pairDump) addPair(p *shortlistedPair, f *pairFacts) {
	dumpWord := func(key string, w *pairWord) dumpedWord {
		return dumpedWord{key, appendWordFeatures(nil, w), listWordCategories(w)}
	}
	d.Pairs = append(d.Pairs, dumpedPair{
		p.Wording, p.Freq, p.bestScore, appendPairFeatures(nil, f), f.phrase.Class, dumpWord(p.Head, f.head), dumpWord(p.Dependent, f.dependent),
	})
}

// writeFile writes the dump to a new JSON file in directory.
func (d *pairDump) writeFile(directory string) error {
	file, err := os.CreateTemp(directory, "*.json")
	if err != nil {
		return fmt.Errorf("%s: %w", classifier.DumpDirectoryVariable, err)
	}
	return errors.Join(json.NewEncoder(file).Encode(d), file.Close())
}
