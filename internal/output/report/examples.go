package report

import (
	"cmp"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/output/results"
)

const (
	additionalExampleCount = 2  // besides the one in the term's row
	maxExampleWords        = 60 // longer sentences are not used
	samePagePenalty        = 30 // for a sentence from the page of another example
	longerTermPenalty      = 12 // for an occurrence that continues as a longer candidate
)

type example struct {
	Text    string `json:"text"`
	Source  string `json:"source"`
	penalty uint64
}

// exampleTarget holds a term's best additional examples so far, in ascending order of penalty.
type exampleTarget struct {
	term     *mining.Term
	examples []example
}

// exampleCollector finds additional example sentences for terms in analyzed text.
type exampleCollector struct {
	pattern candidate.Pattern
	targets map[string]map[string]*exampleTarget // by domain and key
	// firstWords has the first word of every key, which rejects most tokens without building a key.
	firstWords  map[string]bool
	tokenCounts map[string]int // scanned, by domain
}

func newExampleCollector(settings results.Settings) *exampleCollector {
	return &exampleCollector{corpusstats.NewPattern(mining.Parameters(settings)), map[string]map[string]*exampleTarget{}, map[string]bool{}, map[string]int{}}
}

// addTarget returns the slice that scanBatch fills with the term's examples.
func (c *exampleCollector) addTarget(domain string, term *mining.Term) *[]example {
	if c.targets[domain] == nil {
		c.targets[domain] = map[string]*exampleTarget{}
	}
	firstWord, _, _ := strings.Cut(term.Key, " ")
	target := &exampleTarget{term: term}
	c.targets[domain][term.Key], c.firstWords[firstWord] = target, true
	return &target.examples
}

// truncateBatch returns b with only the pages that are within their domain's share of maxSampleWords.
func (c *exampleCollector) truncateBatch(b *batch.Batch) *batch.Batch {
	const minTokensPerDomain = 400_000
	truncated := batch.Batch{Types: b.Types}
	for _, page := range b.Pages {
		if len(c.targets[page.Domain]) > 0 && c.tokenCounts[page.Domain] < max(maxSampleWords/len(c.targets), minTokensPerDomain) {
			c.tokenCounts[page.Domain] += int(page.Tokens.End - page.Tokens.Start)
			truncated.Pages, truncated.Tokens = append(truncated.Pages, page), b.Tokens[:page.Tokens.End]
		}
	}
	return &truncated
}

func (c *exampleCollector) scanBatch(b *batch.Batch) {
	if b = c.truncateBatch(b); len(b.Pages) == 0 {
		return
	}
	finder := c.pattern.NewFinder(b)
	isFirstWord := make([]bool, len(b.Types))
	for i, word := range finder.Keys {
		isFirstWord[i] = word != "" && c.firstWords[word]
	}
	var key []byte
	for _, page := range b.Pages {
		targets, sentenceStart := c.targets[page.Domain], page.Tokens.Start
		for start := page.Tokens.Start; start < page.Tokens.End && len(targets) > 0; start++ {
			if b.Tokens[start] == batch.Boundary {
				sentenceStart = start + 1
			}
			if !isFirstWord[b.Tokens[start].Type()] {
				continue
			}
			lengths := finder.FindLengths(start)
			key = key[:0]
			for length := 1; lengths.HasLongerThan(length - 1); length++ {
				key = append(key, finder.Keys[b.Tokens[int(start)+length-1].Type()]...)
				if target := targets[string(key)]; target != nil && lengths.Has(length) {
					if target.offerSentence(b, b.Tokens[sentenceStart:], page.Source, lengths.Has(length+1)) {
						delete(targets, string(key))
					}
				}
				key = append(key, ' ')
			}
		}
	}
}

// offerSentence keeps the first sentence of tokens if it is among the best, and reports whether no later one can be better.
func (t *exampleTarget) offerSentence(b *batch.Batch, tokens []batch.Token, source string, isInLongerTerm bool) (isComplete bool) {
	length := slices.Index(tokens[:min(len(tokens), maxExampleWords+1)], batch.Boundary)
	if length < 0 {
		return false
	}
	var tagCounts [nlp.TagCount]int
	for _, token := range tokens[:length] {
		tagCounts[b.Types[token.Type()].Tag]++
	}
	penalty := evidence.ComputeSentencePenalty(&tagCounts, length, b.Types[tokens[0].Type()].Form, b.Types[tokens[length-1].Type()].Form)
	if isInLongerTerm {
		penalty += longerTermPenalty
	}
	if source == t.term.Source || slices.ContainsFunc(t.examples, func(e example) bool { return e.Source == source }) {
		penalty += samePagePenalty
	}
	if len(t.examples) == additionalExampleCount && penalty >= t.examples[additionalExampleCount-1].penalty {
		return false
	}
	text := b.Text(tokens[:length])
	isDuplicate := func(other string) bool { return other != "" && strings.Contains(text, strings.Trim(other, "…")) }
	if isDuplicate(t.term.Example) || isDuplicate(t.term.Definition) || slices.ContainsFunc(t.examples, func(e example) bool { return isDuplicate(e.Text) }) {
		return false
	}
	t.examples = append(t.examples, example{text, source, penalty})
	slices.SortStableFunc(t.examples, func(a, b example) int { return cmp.Compare(a.penalty, b.penalty) })
	t.examples = t.examples[:min(len(t.examples), additionalExampleCount)]
	return len(t.examples) == additionalExampleCount && t.examples[additionalExampleCount-1].penalty == 0
}
