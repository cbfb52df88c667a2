package export

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"termsift/internal/mining"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/output/results"
)

const (
	// A new word contains none of the domain's most frequent nouns, which must stay tokens for a search to find them.
	protectedWordCount = 150
	// A compound is tight if it accounts for at least 1/maxComponentRatio of the occurrences of one of its words.
	maxComponentRatio = 3
	minConfidence     = 0.5
	// A word of two characters needs more confidence, since most wrong cuts have that length.
	minShortWordConfidence = 0.7
)

var newWordPattern = regexp.MustCompile(`^\p{Han}{2,5}$`)

// newWordFilter selects the Chinese words and tight compounds that CC-CEDICT lacks.
type newWordFilter struct {
	isDictionaryWord func(text string) bool
	frequencies      map[string]int64 // of the domain's keywords
	protectedWords   []string
}

func loadNewWordFilter(ctx context.Context, run *results.Run, domain results.Domain) (*newWordFilter, error) {
	f := &newWordFilter{isDictionaryWord: langregistry.Get("zh").IsDictionaryWord, frequencies: map[string]int64{}}
	var words []string
	for keyword, err := range run.ReadKeywords(ctx, domain) {
		if err != nil {
			return nil, err
		}
		if f.frequencies[keyword.Key] = keyword.Freq; newWordPattern.MatchString(keyword.Key) {
			words = append(words, keyword.Key)
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(f.frequencies[b], f.frequencies[a]) })
	f.protectedWords = words[:min(len(words)/10, protectedWordCount)]
	return f, nil
}

func (f *newWordFilter) accepts(term *mining.Term) bool {
	if !newWordPattern.MatchString(term.Term) || term.Confidence.Value < minConfidence || f.isDictionaryWord(term.Term) {
		return false
	}
	isShort, isPlural := utf8.RuneCountInString(term.Term) == 2, strings.HasSuffix(term.Term, "们") || strings.HasSuffix(term.Term, "們")
	if isShort && term.Confidence.Value < minShortWordConfidence || isPlural {
		return false
	}
	if slices.ContainsFunc(f.protectedWords, func(word string) bool { return word != term.Key && strings.Contains(term.Term, word) }) {
		return false
	}
	return slices.ContainsFunc(strings.Fields(term.Key), func(word string) bool {
		return f.frequencies[word] > 0 && f.frequencies[word] <= maxComponentRatio*term.Freq
	})
}
