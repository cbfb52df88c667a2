package analyzer

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

// learnSpelling derives word-splitting rules from the treebanks by majority vote.
func (t *Training) learnSpelling() spelling {
	type fusion struct {
		word       string
		splitIndex int
	}
	abbreviations, prefixes, clitics := map[string]int{}, map[string]int{}, map[string]int{}
	wordCounts, fusions := map[string]int{}, map[fusion]int{}
	for i, sentence := range slices.Concat(t.gold, t.silver) {
		for j, row := range sentence {
			var next string
			if !row.SpaceAfter && j+1 < len(sentence) {
				next = sentence[j+1].Form
			}
			if stem, ok := strings.CutSuffix(row.Form, "."); ok && isLetters(stem) {
				abbreviations[row.Form]++
			} else if next == "." {
				abbreviations[row.Form+next]--
			}
			if i >= len(t.gold) {
				continue
			}
			word, next := foldString(row.Form), foldString(next)
			wordCounts[word]++
			switch prefix, _, hyphenated := strings.Cut(word, "-"); {
			case hyphenated && isLetters(prefix):
				prefixes[prefix]++
			case next == "-":
				prefixes[word]--
			case isLetters(word) && isLetters(next):
				fusions[fusion{word + next, utf8.RuneCountInString(word)}]++
			case isLetters(word) && strings.Contains(next, "'") && nlp.HasLetter(next):
				clitics[next]++
			case isLetters(next) && strings.HasSuffix(word, "'") && nlp.HasLetter(word):
				clitics[word]++
			}
		}
	}
	s := spelling{selectFrequent(abbreviations, 2), selectFrequent(prefixes, 2), selectFrequent(clitics, 5), map[string]int{}}
	for f, count := range fusions {
		if count >= 2 && count > wordCounts[f.word] {
			s.Fused[f.word] = max(s.Fused[f.word], f.splitIndex)
		}
	}
	return s
}

func isLetters(text string) bool { return text != "" && strings.TrimFunc(text, unicode.IsLetter) == "" }

func selectFrequent(counts map[string]int, minCount int) map[string]bool {
	set := map[string]bool{}
	for _, word := range rankByCount(counts, minCount, len(counts)) {
		set[word] = true
	}
	return set
}

// editCounts counts the edits observed for one word or suffix.
type editCounts map[edit]int

func (v editCounts) getMostFrequent() edit {
	return slices.MaxFunc(slices.Collect(maps.Keys(v)), func(a, b edit) int {
		return cmp.Or(v[a]-v[b], b.Cut-a.Cut, strings.Compare(b.Add, a.Add))
	})
}

func addEditCount(countsByText map[string]editCounts, text string, e edit, weight int) {
	if countsByText[text] == nil {
		countsByText[text] = editCounts{}
	}
	countsByText[text][e] += weight
}

// learnLemmas assigns each word its most frequent edit, and each suffix the majority edit of the words that have it.
// A suffix is kept only if it overrides a shorter one.
func (t *Training) learnLemmas() (l lemmas) {
	counts := map[nlp.WordType]int{}
	for _, word := range t.lemmas {
		counts[word] = 1
	}
	for _, sentence := range t.gold {
		for _, row := range sentence {
			counts[row.WordType] += 2
		}
	}
	for tag := range nlp.Tag(nlp.TagCount) {
		known, suffixes := map[string]editCounts{}, map[string]editCounts{}
		for word, count := range counts {
			if word.Tag == tag && nlp.HasLetter(word.Form) {
				form := foldString(word.Form)
				addEditCount(known, wordStart+form, computeEdit(form, foldString(word.Lemma)), count)
			}
		}
		for word, v := range known {
			e, characters := v.getMostFrequent(), []rune(word)
			for n := max(e.Cut, 1); n < min(len(characters), 8); n++ {
				addEditCount(suffixes, string(characters[len(characters)-n:]), e, 1)
			}
		}
		maps.DeleteFunc(suffixes, func(_ string, v editCounts) bool { return v[v.getMostFrequent()] < 3 })
		maps.Copy(suffixes, known)
		l[tag] = map[string]edit{}
		for _, suffix := range slices.SortedFunc(maps.Keys(suffixes), func(a, b string) int { return len(a) - len(b) }) {
			if e := suffixes[suffix].getMostFrequent(); e != l.findEdit(suffix, tag) && len(suffix) <= maxSuffixBytes {
				l[tag][suffix] = e
			}
		}
	}
	return l
}

func computeEdit(form, lemma string) edit {
	from, to := []rune(form), []rune(lemma)
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return edit{len(from), string(to)}
}

// isUnspaced reports whether most of the words have no space after them.
func isUnspaced(sentences [][]conllu.Row) bool {
	balance := 0
	for _, sentence := range sentences {
		for _, row := range sentence {
			if balance++; row.SpaceAfter {
				balance -= 2
			}
		}
	}
	return balance > 0
}
