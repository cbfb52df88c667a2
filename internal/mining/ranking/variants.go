package ranking

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/hashtable"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
	"termsift/internal/nlp/lang"
)

// spellingIndex is the set of the shortlisted terms' normalized spellings.
type spellingIndex struct {
	language *lang.Language
	numbers  hashtable.Table   // by the hash of a spelling: 1 + the number of spellings before it
	words    map[string]string // cache of normalizeWord
	buffer   []byte
}

// maxCachedWords bounds spellingIndex.words, since the entries after the shortlist are unbounded.
const maxCachedWords = 1 << 16

// hasVariant reports whether text is a spelling of a shortlisted term.
func (s *spellingIndex) hasVariant(text string) bool { return s.numbers.Get(s.hashSpelling(text)) != 0 }

func (s *spellingIndex) hashSpelling(text string) uint64 {
	s.buffer = s.buffer[:0]
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '-' || r == '–' }) {
		if len(word) == len(text) && text[0] >= utf8.RuneSelf { // a whole Chinese phrase is unlikely to recur
			s.buffer = append(s.buffer, s.normalizeWord(word)...)
			break
		}
		normalized, ok := s.words[word]
		if !ok {
			if normalized = s.normalizeWord(word); len(s.words) < maxCachedWords {
				s.words[strings.Clone(word)] = strings.Clone(normalized) // the copies are adjacent in memory
			}
		}
		s.buffer = append(s.buffer, normalized...)
	}
	return xxh3.Hash(s.buffer)
}

func (s *spellingIndex) normalizeWord(word string) string {
	return nlp.NormalizeSpelling(s.language.NormalizeWord(nlp.Fold(word)))
}

// spelledTerm is a term with the numbers of its distinct spellings: those of its forms, and then that of its key.
type spelledTerm struct {
	*shortlistedTerm
	spellings []int32
}

// addTerms indexes the terms' spellings, and returns the terms that share one with another term.
func (s *spellingIndex) addTerms(terms []*shortlistedTerm) []spelledTerm {
	spelled, allSpellings, termCounts := make([]spelledTerm, len(terms)), make([]int32, 0, 2*len(terms)), []int32{0}
	for i, t := range terms {
		start := len(allSpellings)
		addSpelling := func(text string) {
			hash := s.hashSpelling(text)
			number := s.numbers.Get(hash)
			if number == 0 {
				number, termCounts = int32(len(termCounts)), append(termCounts, 0)
				s.numbers.Add(hash, number)
			}
			if !slices.Contains(allSpellings[start:], number) {
				allSpellings = append(allSpellings, number)
				termCounts[number]++
			}
		}
		for _, form := range t.forms {
			addSpelling(form.Text)
		}
		if key := lists.FormatKey(t.Key); key != t.forms[0].Text {
			addSpelling(key)
		}
		spelled[i] = spelledTerm{t, allSpellings[start:]}
	}
	return slices.DeleteFunc(spelled, func(t spelledTerm) bool {
		return !slices.ContainsFunc(t.spellings, func(number int32) bool { return termCounts[number] > 1 })
	})
}

// findVariants sets each term's canonical and groupFrequency. Terms are variants if a key or form of each has the same
// normalized spelling, which ignores case, number, hyphens, segmentation, script and regional spelling. The term with
// the most frequent form is canonical.
func findVariants(terms []*shortlistedTerm, language *lang.Language) *spellingIndex {
	for _, t := range terms {
		t.canonical, t.groupFrequency = t, t.Frequency
	}
	index := &spellingIndex{language: language, numbers: hashtable.New(), words: map[string]string{}}
	byForm := index.addTerms(terms)
	slices.SortFunc(byForm, func(a, b spelledTerm) int {
		return cmp.Or(evidence.CompareForms(a.forms[0], b.forms[0]), strings.Compare(a.Key, b.Key))
	})
	canonicalTerms := map[int32]*shortlistedTerm{} // by spelling
	for _, t := range byForm {
		if i := slices.IndexFunc(t.spellings, func(number int32) bool { return canonicalTerms[number] != nil }); i >= 0 {
			t.canonical = canonicalTerms[t.spellings[i]]
			t.canonical.groupFrequency.Freq += t.Freq
			t.canonical.groupFrequency.OutsideFreq += t.OutsideFreq
		}
		for _, number := range t.spellings {
			if canonicalTerms[number] == nil {
				canonicalTerms[number] = t.canonical
			}
		}
	}
	return index
}

// foldVariants adds the forms of each variant to its canonical term.
func foldVariants(terms []*shortlistedTerm) {
	for _, t := range terms {
		if canonical := t.canonical; canonical != t {
			canonical.abbreviation, canonical.definition = cmp.Or(canonical.abbreviation, t.abbreviation), cmp.Or(canonical.definition, t.definition)
			canonical.forms = append(canonical.forms, t.forms...)
			slices.SortFunc(canonical.forms[1:], evidence.CompareForms)
		}
	}
}
