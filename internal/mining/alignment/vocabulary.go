package alignment

import (
	"slices"
	"strings"

	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/lang/zh"
)

// The indexes of the two languages.
const (
	english = iota
	chinese
)

// stopWords have no counterpart in the other language, whatever their tag.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq("a an the be of to and or that which it this 's 的 地 得 了 着 是 和 与 或 个 一个 这 该 此 其 之 被 把 也 都 就 而 请 将 会 在 然后 你 您 我们 它") {
		set[word] = true
	}
	return set
}()

// word has the properties of a word type that alignment uses.
type word struct {
	id            int32   // of its folded lemma, shared by both languages; -1 for punctuation and stop words
	stems         []int32 // sorted; its own in English, and those of its translations in Chinese
	length        int     // in letters; a Han character counts as hanLength
	matchKey      string  // English only: its part of an Entry's key
	isHan         bool
	mayExtendTerm bool // Chinese only
	isLetter      bool // it has a letter or a digit
}

const hanLength = 3

// localizers are postpositions that are tagged as nouns.
const localizers = "上下中内里时后前"

// vocabulary interns the word types of both languages.
type vocabulary struct {
	texts       [2]batch.Batch // only Types is set
	words       [2][]word
	typeIndexes [2]map[string]uint32 // by encoding
	ids, stems  map[string]int32
}

func newVocabulary() *vocabulary {
	return &vocabulary{typeIndexes: [2]map[string]uint32{{}, {}}, ids: map[string]int32{}, stems: map[string]int32{}}
}

func internString(ids map[string]int32, text string) int32 {
	id, exists := ids[text]
	if !exists {
		id = int32(len(ids))
		ids[text] = id
	}
	return id
}

func encodeWordType(wordType nlp.WordType) string {
	out := shuffle.Fields{byte(wordType.Tag)}.AddText(wordType.Form)
	if wordType.Lemma != wordType.Form {
		out = append(out, wordType.Lemma...)
	}
	return string(out)
}

// internType returns the index of the type that encodeWordType encoded.
func (v *vocabulary) internType(language int, encoded shuffle.Fields) uint32 {
	index, exists := v.typeIndexes[language][string(encoded)]
	if exists {
		return index
	}
	index = uint32(len(v.words[language]))
	v.typeIndexes[language][string(encoded)] = index
	wordType := nlp.WordType{Tag: nlp.Tag(encoded.Int()), Form: encoded.Text()}
	if wordType.Lemma = wordType.Form; len(encoded) > 0 {
		wordType.Lemma = string(encoded)
	}
	v.texts[language].Types = append(v.texts[language].Types, wordType)
	v.words[language] = append(v.words[language], v.newWord(language, wordType))
	return index
}

func (v *vocabulary) newWord(language int, wordType nlp.WordType) word {
	lemma := nlp.Fold(wordType.Lemma)
	w := word{id: -1, isHan: hasHan(lemma), isLetter: strings.ContainsFunc(lemma, isAlphanumeric)}
	for _, r := range wordType.Form {
		if w.length++; isHan(r) {
			w.length += hanLength - 1
		}
	}
	isGrammatical := false
	if language == english {
		w.matchKey = computeMatchKey(wordType.Key())
		isGrammatical = wordType.Tag == nlp.AUX || wordType.Tag == nlp.PRON
	} else {
		w.mayExtendTerm = slices.Contains(termTags, wordType.Tag) && !zh.Language.IsNonCollocate(lemma) && !strings.Contains(localizers, lemma)
	}
	if !w.isLetter || isGrammatical || stopWords[lemma] {
		return w
	}
	w.id = internString(v.ids, computeMatchKey(lemma))
	for _, stem := range listTranslationStems(lemma) {
		w.stems = append(w.stems, internString(v.stems, stem))
	}
	slices.Sort(w.stems)
	w.stems = slices.Compact(w.stems)
	return w
}

func (v *vocabulary) getWord(language int, token batch.Token) *word {
	return &v.words[language][token.Type()]
}

func (v *vocabulary) getType(language int, token batch.Token) *nlp.WordType {
	return &v.texts[language].Types[token.Type()]
}
