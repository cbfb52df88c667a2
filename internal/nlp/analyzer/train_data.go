package analyzer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
	"termsift/internal/nlp/conllu"
)

// Training holds the data and hyperparameters for training a model. Only one treebank is required.
type Training struct {
	Language    string
	Epochs      int             // passes over the treebanks
	Width       int             // hidden layer size of the tagger: 16, 32, 64 or 128
	ParserWidth int             // that of the parser, up to 256; 0 means twice Width
	Progress    func(epoch int) // called after each epoch; may be nil

	// PrepareSentence, if not nil, is applied to each sentence as it is added. It may modify its argument.
	PrepareSentence func([]conllu.Row) []conllu.Row

	gold     [][]conllu.Row      // sentences in the target annotation scheme
	silver   [][]conllu.Row      // sentences labeled by a model
	wordList []wordListEntry     // the word list
	lemmas   []nlp.WordType      // lemmas in addition to those of the treebanks
	variants map[rune]rune       // maps a character to its canonical variant
	classes  [3]map[string]entry // for each class column of the word list, class name to ID
}

// AddTreebank adds gold CoNLL-U data, which defines the model's annotation scheme.
func (t *Training) AddTreebank(text string) error { return t.appendSentences(&t.gold, text) }

// AddSilver adds lower-quality CoNLL-U data, whose lemmas are ignored. Sentences without a tree train only the
// segmenter and the tagger; sentences whose tags are all unknown train only the segmenter.
func (t *Training) AddSilver(text string) error { return t.appendSentences(&t.silver, text) }

func (t *Training) appendSentences(to *[][]conllu.Row, text string) error {
	return conllu.ReadRows(text, func(rows []conllu.Row) {
		rows = slices.Clone(rows)
		if t.PrepareSentence != nil {
			rows = t.PrepareSentence(rows)
		}
		*to = append(*to, rows)
	})
}

type wordListEntry struct {
	word    string
	count   float64
	classes entry
}

// AddWordList adds lines of tab-separated fields: a word, its count, and up to three arbitrarily named classes, such
// as a dictionary tag and two cluster IDs. A count of 0 excludes the word from lexicon matching in unspaced text.
func (t *Training) AddWordList(text string) error {
	units, limits := [...]entry{categoryUnit, topicUnit, usageUnit}, [...]int{categoryCount, clusterCount, clusterCount}
	return forEachLine(text, func(fields []string) error {
		if len(fields) < 2 || len(fields) > 2+len(units) || fields[0] == "" {
			return fmt.Errorf("expected a word, a count and up to %d classes, separated by tabs", len(units))
		}
		count, err := strconv.ParseUint(fields[1], 10, 64)
		if err != nil {
			return fmt.Errorf("the count is %.20q, not a non-negative integer", fields[1])
		}
		line := wordListEntry{word: fields[0], count: float64(count)}
		for i, name := range fields[2:] {
			if t.classes[i] == nil {
				t.classes[i] = map[string]entry{"": 0}
			}
			if _, ok := t.classes[i][name]; !ok {
				if len(t.classes[i]) == limits[i] {
					return fmt.Errorf("column %d has more than %d classes", i+3, limits[i]-1)
				}
				t.classes[i][name] = entry(len(t.classes[i]))
			}
			line.classes += t.classes[i][name] * units[i]
		}
		t.wordList = append(t.wordList, line)
		return nil
	})
}

// AddLemmas adds lines of three tab-separated fields: a word, its tag and its lemma. A treebank's lemma for the same
// word and tag takes precedence.
func (t *Training) AddLemmas(text string) error {
	return forEachLine(text, func(fields []string) error {
		if len(fields) != 3 || slices.Contains(fields, "") || nlp.ParseTag(fields[1]).String() != fields[1] {
			return errors.New("expected a word, a universal tag such as NOUN and a lemma, separated by tabs")
		}
		t.lemmas = append(t.lemmas, nlp.WordType{Form: fields[0], Tag: nlp.ParseTag(fields[1]), Lemma: fields[2]})
		return nil
	})
}

// AddVariants adds lines of two tab-separated characters; the first is normalized to the second.
func (t *Training) AddVariants(text string) error {
	if t.variants == nil {
		t.variants = map[rune]rune{}
	}
	return forEachLine(text, func(fields []string) error {
		pair := []rune(strings.Join(fields, "\t"))
		if len(pair) != 3 || pair[1] != '\t' || max(pair[0], pair[2]) > math.MaxUint16 {
			return fmt.Errorf("expected two characters up to U+%X, separated by a tab", math.MaxUint16)
		}
		t.variants[pair[0]] = pair[2]
		return nil
	})
}

func forEachLine(text string, visit func(fields []string) error) error {
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		if line = strings.TrimRight(line, "\r"); strings.TrimSpace(line) != "" {
			if err := visit(strings.Split(line, "\t")); err != nil {
				return fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	return nil
}

// goldWeight is the weight of a treebank word relative to a word of silver data.
const goldWeight = 8

// forEachRow calls visit with every word of the training data and its weight.
func (t *Training) forEachRow(visit func(row *conllu.Row, weight int)) {
	for i, sentence := range slices.Concat(t.gold, t.silver) {
		weight := 1
		if i < len(t.gold) {
			weight = goldWeight
		}
		for j := range sentence {
			visit(&sentence[j], weight)
		}
	}
}

// rankByCount returns at most n keys whose count is at least minCount, in descending order of count.
func rankByCount[K cmp.Ordered](counts map[K]int, minCount, n int) []K {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	keys = slices.DeleteFunc(keys, func(k K) bool { return counts[k] < minCount })
	return keys[:min(n, len(keys))]
}

// A word with a weighted count of at least minTagFilterCount is restricted to the tags that it has in at least 1 of
// rareTagRatio occurrences.
const minTagFilterCount, rareTagRatio = 400, 500

// learnLexicon builds the model's character and word tables.
func (t *Training) learnLexicon(m *Model) {
	m.folded = make([]uint16, math.MaxUint16+1)
	for r := range m.folded {
		m.folded[r] = uint16(cmp.Or(t.variants[rune(r)], foldRune(rune(r))))
	}
	wordCounts, characterCounts := map[key]int{}, map[rune]int{longToken: math.MaxInt32}
	tagCounts := map[key]*[nlp.TagCount]int{}
	var folded []rune
	t.forEachRow(func(row *conllu.Row, weight int) {
		folded = m.appendFolded(folded[:0], row.Form)
		k := hashRunes(folded)
		if wordCounts[k] += weight; tagCounts[k] == nil {
			tagCounts[k] = new([nlp.TagCount]int)
		}
		tagCounts[k][row.Tag] += weight
		for _, r := range folded {
			if m.Unspaced && r <= math.MaxUint16 {
				characterCounts[r] += weight
			}
		}
	})
	if m.Unspaced {
		m.characters = make([]uint16, len(m.folded))
		for rank, r := range rankByCount(characterCounts, 2, rankedCharacters-1) {
			m.characters[r] = uint16(rank + 1)
		}
	}

	entries := t.buildWordListEntries(m)
	m.allowedTags = make([]uint64, rankedWords)
	for rank, k := range rankByCount(wordCounts, 2*goldWeight, rankedWords-2) {
		entries[k] |= entry(rank+1) * wordUnit
		if wordCounts[k] >= minTagFilterCount {
			for tag, count := range tagCounts[k] {
				if count*rareTagRatio >= wordCounts[k] {
					m.allowedTags[rank+1] |= uint64(neuralnet.NewSingleton(tag))
				}
			}
		}
	}
	m.lexicon = newLexicon(entries)
	m.indexCharacters()
}

// buildWordListEntries returns the word list's lexicon entries. If words fold to the same key, the first wins.
func (t *Training) buildWordListEntries(m *Model) map[key]entry {
	var total float64
	for _, line := range t.wordList {
		total += line.count
	}
	entries := map[key]entry{}
	for _, line := range slices.Backward(t.wordList) {
		folded := m.appendFolded(nil, line.word)
		e := line.classes
		if line.count > 0 && m.Unspaced {
			e += entry(min(1+1.5*math.Log2(total/line.count), costCount-1)) * costUnit
			for end := 2; end < len(folded); end++ {
				entries[hashRunes(folded[:end])] |= prefixFlag
			}
		}
		entries[hashRunes(folded)] = entries[hashRunes(folded)]&prefixFlag | e
	}
	return entries
}
