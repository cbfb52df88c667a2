package alignment

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for dictionaryFile
	"io"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// dictionaryFile is written by scripts/training/bilingual_dictionary.py.
//
//go:embed dictionary.txt.gz
var dictionaryFile []byte

const maxDictionaryWordLength = 4 // characters

// loadDictionary returns the sorted lines of dictionaryFile.
var loadDictionary = sync.OnceValue(func() []string {
	var text strings.Builder
	reader, err := gzip.NewReader(bytes.NewReader(dictionaryFile))
	if err == nil {
		_, err = io.Copy(&text, reader)
	}
	if err != nil {
		panic(err) // the embedded file is corrupt
	}
	return strings.Split(strings.TrimSpace(text.String()), "\n")
})

func lookUpWord(word string) []string {
	lines, prefix := loadDictionary(), word+"\t"
	if i := sort.SearchStrings(lines, prefix); i < len(lines) && strings.HasPrefix(lines[i], prefix) {
		return strings.Fields(lines[i][len(prefix):])
	}
	return nil
}

// listTranslationStems returns the stems of the English words that a folded word of Chinese text may translate.
// A word that the dictionary lacks is split into its longest known parts. A Latin word translates itself.
func listTranslationStems(word string) (stems []string) {
	if !hasHan(word) {
		return listStems(word)
	}
	for characters := []rune(word); len(characters) > 0; {
		length := min(len(characters), maxDictionaryWordLength)
		translations := lookUpWord(string(characters[:length]))
		for ; translations == nil && length > 1; translations = lookUpWord(string(characters[:length])) {
			length--
		}
		for _, translation := range translations {
			stems = append(stems, computeStem(translation))
		}
		characters = characters[length:]
	}
	return stems
}

// listStems returns the stem of each alphanumeric part of a folded word.
func listStems(word string) (stems []string) {
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return !isAlphanumeric(r) }) {
		stems = append(stems, computeStem(part))
	}
	return stems
}

var stemSuffixes = []string{"ations", "ation", "ions", "ion", "ings", "ing", "ies", "ers", "er", "or", "ed", "es", "ly", "al", "s", "e", "y"}

// computeStem conflates the inflected and derived forms of a lower-case English word.
func computeStem(word string) string {
	const minStemLength, maxStemLength = 3, 7
	for _, suffix := range stemSuffixes {
		if stem, ok := strings.CutSuffix(word, suffix); ok && len(stem) >= minStemLength && !strings.HasSuffix(word, "ss") {
			word = stem
			break
		}
	}
	return word[:min(len(word), maxStemLength)]
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isHan(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }

func hasHan(text string) bool { return strings.ContainsFunc(text, isHan) }
