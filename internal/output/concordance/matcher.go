package concordance

import (
	"slices"
	"strings"

	"termsift/internal/mining/candidate"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
)

// The priorities of readings, best first.
const (
	priorityVerbalPair = iota // its head is no noun, so it is no noun phrase
	priorityWordOrTerm
	priorityNominalPair
	priorityReversedPair
	priorityPhrase
)

type readingID struct{ kind, key string }

// matcher finds a target in batches. It is not safe for concurrent use.
type matcher struct {
	*target
	pattern candidate.Pattern
	options Options
	found   map[readingID]*occurrences

	batch     *batch.Batch
	page      *batch.Page
	window    batch.Batch // for findTermKey
	roles     []role      // by word type
	spellings map[uint32]*typeSpellings
	sentences sentenceScorer
}

// role has a bit for each position that a word type can have in a match.
type role uint8

const (
	isPart role = 1 << iota
	isStart
	isWhole
	isHyphen
)

// typeSpellings are the normalized spellings of a word type that can be part of a match.
type typeSpellings struct {
	form, lemma string
	asWord      *occurrences // set when the type first matches the whole query
}

func newMatcher(t *target, pattern candidate.Pattern, options Options) *matcher {
	return &matcher{target: t, pattern: pattern, options: options, found: map[readingID]*occurrences{}, spellings: map[uint32]*typeSpellings{}}
}

// assignRoles fills m.roles and m.spellings, and reports whether any type can start a match.
func (m *matcher) assignRoles() (hasStart bool) {
	m.roles = append(m.roles[:0], make([]role, len(m.batch.Types))...)
	clear(m.spellings)
	for index := range m.batch.Types {
		word := &m.batch.Types[index]
		if !m.hasCharactersOf(word.Form) && !m.hasCharactersOf(word.Lemma) {
			continue
		}
		s := typeSpellings{form: nlp.NormalizeSpelling(word.Form), lemma: nlp.NormalizeSpelling(word.Lemma)}
		r := m.findRole(s.form) | m.findRole(s.lemma)
		if r != 0 {
			m.spellings[uint32(index)] = new(s)
		}
		if s.form == m.typed || slices.Contains(m.sequences, s.lemma) {
			r |= isWhole
		}
		if word.Form == "-" {
			r = isHyphen
		}
		m.roles[index], hasStart = r, hasStart || r&isStart != 0
	}
	return hasStart
}

func (m *matcher) scanBatch(b *batch.Batch) {
	if m.batch = b; !m.assignRoles() {
		return
	}
	m.sentences.reset(b)
	roles := m.roles
	for i := range b.Pages {
		if m.page = &b.Pages[i]; m.options.Domain != "" && m.page.Domain != m.options.Domain {
			continue
		}
		for offset, token := range b.Tokens[m.page.Tokens.Start:m.page.Tokens.End] {
			if roles[token.Type()]&isStart != 0 {
				m.matchSequence(m.page.Tokens.Start + uint32(offset))
			}
		}
		triples := b.Triples[m.page.Triples.Start:m.page.Triples.End]
		for i := range triples {
			if roles[triples[i].Head]&roles[triples[i].Dependent]&isPart != 0 {
				m.matchPair(triples[i])
			}
		}
	}
}

// matchSequence records the words, terms and phrases that start at a token.
func (m *matcher) matchSequence(start uint32) {
	tokens := m.batch.Tokens
	if index := tokens[start].Type(); m.roles[index]&isWhole != 0 {
		s := m.spellings[index]
		if s.asWord == nil {
			s.asWord = m.getOrAddReading(readingID{KindWord, nlp.Fold(m.batch.Types[index].Lemma)}, priorityWordOrTerm)
		}
		m.record(s.asWord, batch.Span{Start: start, End: start + 1}, s.form == m.typed)
	}
	if m.roles[tokens[start+1].Type()] == 0 {
		return
	}
	var forms, lemmas, keys string
	for end := start + 1; ; end++ {
		index := tokens[end-1].Type()
		if m.roles[index] == isHyphen { // --pattern paper does not join hyphenated words
			continue
		}
		if m.roles[index] == 0 {
			return
		}
		s := m.spellings[index]
		key := s.form
		if m.batch.Types[index].Tag == nlp.NOUN {
			key = s.lemma
		}
		if forms, lemmas, keys = forms+s.form, lemmas+s.lemma, keys+key; end > start+1 {
			m.matchWords(batch.Span{Start: start, End: end}, forms, lemmas, keys)
		}
		if !slices.ContainsFunc(m.sequences, func(spelling string) bool {
			return strings.HasPrefix(spelling, forms) || strings.HasPrefix(spelling, lemmas) || strings.HasPrefix(spelling, keys)
		}) {
			return
		}
	}
}

// matchWords records a span of several words, given as the concatenations of their forms, lemmas and keys.
func (m *matcher) matchWords(span batch.Span, forms, lemmas, keys string) {
	isExact, matchesKey := forms == m.typed, slices.Contains(m.sequences, keys)
	if isExact || matchesKey || slices.Contains(m.sequences, lemmas) {
		m.record(m.getOrAddReading(readingID{KindPhrase, m.options.Query}, priorityPhrase), span, isExact)
	}
	if !matchesKey {
		return
	}
	if key := m.findTermKey(span); key != "" {
		m.record(m.getOrAddReading(readingID{KindTerm, key}, priorityWordOrTerm), span, isExact)
	}
}

// findTermKey returns the key of span if the run's pattern accepts it, and otherwise "". A word's role depends only on
// its neighbors, so the pattern is applied to a batch that has just the span and one token on either side.
func (m *matcher) findTermKey(span batch.Span) string {
	w := &m.window
	w.Types, w.Tokens = append(w.Types[:0], nlp.WordType{}), append(w.Tokens[:0], batch.Boundary)
	for _, token := range m.batch.Tokens[span.Start-1 : span.End+1] {
		if token != batch.Boundary {
			w.Types = append(w.Types, m.batch.Types[token.Type()])
			token = batch.Token(len(w.Types)-1)<<1 | token&1
		}
		w.Tokens = append(w.Tokens, token)
	}
	w.Tokens = append(w.Tokens, batch.Boundary)
	const start = 2 // after the Boundary and the left neighbor
	finder, length := m.pattern.NewFinder(w), int(span.End-span.Start)
	if !finder.FindLengths(start).Has(length) {
		return ""
	}
	return strings.Join(finder.Keys[w.Tokens[start].Type():][:length], " ")
}

func (m *matcher) matchPair(triple batch.Triple) {
	relation := &relations.Table[triple.Relation]
	head, dependent := m.batch.PairLemmas(triple)
	first, second := relation.OrderWords(nlp.NormalizeSpelling(head), nlp.NormalizeSpelling(dependent))
	priority := priorityVerbalPair
	switch {
	case slices.Contains(m.pairs, first+second):
		if relation.HeadTags[0] == nlp.NOUN {
			priority = priorityNominalPair
		}
	case slices.Contains(m.pairs, second+first):
		priority = priorityReversedPair
	default:
		return
	}
	m.record(m.getOrAddReading(readingID{relation.Name, head + " " + dependent}, priority), triple.Tokens, false)
}

func (m *matcher) getOrAddReading(id readingID, priority int) *occurrences {
	found := m.found[id]
	if found == nil {
		found = newOccurrences(id, priority, m.options.Limit)
		m.found[id] = found
	}
	return found
}

func (m *matcher) record(found *occurrences, span batch.Span, isExact bool) {
	if found.Total++; isExact {
		found.exactCount++
	}
	if sentence, score := m.sentences.scoreMatch(span, found.maxScore); score <= found.maxScore {
		found.addLine(newLine(m.batch, m.page, sentence, span, score))
	}
}
