package alignment

import (
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// MaxListEntries is the number of leading rows of each English list that get equivalents.
const MaxListEntries = 50_000

// Entry is a row of an English list.
type Entry struct {
	text   string
	key    string  // entries with the same key have the same equivalent
	weight float64 // from 0 to 1: orders the rows, together with the equivalent's confidence
}

// Index has a domain's English terms, keywords and collocations. The zero value is empty.
type Index struct {
	terms, pairs []Entry
	keys         map[string]string // from a spelling's match key to an Entry's key; "" for a proper prefix of a spelling
}

// computeMatchKey returns a word's part of a key, which is the same for most singulars and plurals whatever their tags.
func computeMatchKey(word string) string {
	const minPluralLength = 4 // so that DNS and IFS keep their last letter
	if word = nlp.NormalizeSpelling(word); len(word) >= minPluralLength {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

func computePhraseKey(phrase string) (key string) {
	for word := range strings.FieldsSeq(phrase) {
		key += computeMatchKey(word)
	}
	return key
}

func computePairKey(relation uint8, head, dependent string) string {
	return relations.Names[relation] + " " + head + nlp.KeySeparator + dependent
}

func computeRankWeight(rank int64) float64 { return 500 / float64(1000+rank) }

// AddTerm adds a row of a list of terms or keywords.
func (x *Index) AddTerm(term mining.Term) {
	entry := Entry{term.Term, computePhraseKey(term.Key), computeRankWeight(term.Rank)}
	if term.Confidence.Known {
		entry.weight = term.Confidence.Value
	}
	for _, spelling := range append([]string{term.Key, term.Term}, term.Variants...) {
		var prefix strings.Builder
		for word := range strings.FieldsSeq(spelling) {
			prefix.WriteString(computeMatchKey(word))
			x.addKey(prefix.String(), "")
		}
		x.addKey(prefix.String(), entry.key)
	}
	entry.key = x.keys[entry.key]
	x.terms = append(x.terms, entry)
}

// AddPair adds a row of the collocation list of a relation in ListRelations.
func (x *Index) AddPair(relation int, pair mining.Pair) {
	entry := Entry{pair.Wording, computePairKey(uint8(relation), pair.Head, pair.Dependent), computeRankWeight(pair.Rank)}
	// The equivalent has only the pair's two words, so a wording with others, as in "delete the storage media", is not shown.
	words := slices.DeleteFunc(strings.Fields(nlp.Fold(pair.Wording)), func(word string) bool { return stopWords[word] })
	if len(words) != len(strings.Fields(pair.Head+" "+pair.Dependent)) {
		first, second := relations.Table[relation].OrderWords(pair.Head, pair.Dependent)
		entry.text = first + " " + second
	}
	x.addKey(entry.key, entry.key)
	x.pairs = append(x.pairs, entry)
}

// ListRelations returns the indexes of the relations whose collocations get equivalents.
func ListRelations() []int { return alignedRelations }

func (x *Index) addKey(spelling, key string) {
	if x.keys == nil {
		x.keys = map[string]string{}
	}
	if x.keys[spelling] == "" {
		x.keys[spelling] = key
	}
}
