package evidence

import (
	"termsift/internal/engine/hashtable"
	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp/batch"
)

// query is a pending lookup of a candidate or pair.
type query struct {
	lists         [2]*hashtable.Table // of the domain and of the corpus; either may be nil
	targets       [2]int32            // the value in each
	forms         [2]int32            // the result of findOrAddForm for each target
	key, formHash uint64
	triple        *batch.Triple // nil for a term
	sentence      *sentence     // nil if it has not been read
	span          batch.Span
	flags         Flags
}

// wordQuery is the result of a query for a frequent word. Its target stays in the CPU cache, so that later
// occurrences are recorded without being queued.
type wordQuery struct {
	list         *hashtable.Table
	target, form int32
}

const (
	minFrequentWordCount = 16
	maxQueryCount        = 512 // few enough to stay in the CPU cache
	prefetchDistance     = 6   // in queries or targets: about the duration of one cache miss
	prefetchTokenCount   = 24
)

func (s *Scanner) enqueueTerms(domain *targetIndex) {
	c, filter := &s.scan, domain.termFilter
	direct := query{sentence: c.sentence}
	for start := c.sentence.Start; start < c.sentence.End; start++ {
		lengths, key := c.finder.FindLengths(start), uint64(0)
		getFlags := func(n int) Flags { return Flags(lengths>>(n+1)&1) * ExtendsRight }
		if word := c.Tokens[start].Type(); lengths.Has(1) && c.types[word].hasWordQuery && c.wordQueries[word].list == domain.terms {
			direct.targets[0], direct.forms[0] = c.wordQueries[word].target, c.wordQueries[word].form
			direct.span, direct.flags = batch.Span{Start: start, End: start + 1}, getFlags(1)
			s.recordOccurrence(&direct)
			lengths &^= 1 << 1
		}
		for n := 1; lengths.HasLongerThan(n - 1); n++ {
			if key = mixHash(key + c.getTypeInfo(start+uint32(n)-1).key); lengths.Has(n) && filter.MayContain(key) {
				q := s.addQuery(key, batch.Span{Start: start, End: start + uint32(n)})
				q.lists[0], q.flags = domain.terms, getFlags(n)
			}
		}
	}
}

func (s *Scanner) cacheWordQuery(q *query) {
	if q.triple != nil || q.span.End > q.span.Start+1 {
		return
	}
	if form, _ := s.getForm(q.targets[0]-1, q.forms[0]); form.count >= minFrequentWordCount {
		word := s.scan.Tokens[q.span.Start].Type()
		s.scan.types[word].hasWordQuery, s.scan.wordQueries[word] = true, wordQuery{q.lists[0], q.targets[0], q.forms[0]}
	}
}

func (s *Scanner) enqueuePair(t *batch.Triple, lists [2]*hashtable.Table) {
	if lists == [2]*hashtable.Table{} {
		return
	}
	c := &s.scan
	head, dependent := c.lemmaHashes[t.Head].value, c.lemmaHashes[t.Dependent].value
	if t.Particle != 0 {
		head = c.lemmaHashes[t.Head].join(c.lemmaHashes[t.Particle]).value
	}
	if t.Preposition != 0 {
		dependent = c.lemmaHashes[t.Preposition].join(c.lemmaHashes[t.Dependent]).value
	}
	q := s.addQuery(mixHash(mixHash(head)+dependent), t.Tokens)
	q.lists, q.triple = lists, t
}

func (s *Scanner) addQuery(key uint64, span batch.Span) *query {
	s.queries = append(s.queries, query{})
	q := &s.queries[len(s.queries)-1]
	q.key, q.span, q.sentence = key, span, s.scan.sentence
	return q
}

// flushQueries records the queries that match a target. Each is a chain of up to four cache misses: the list's table,
// the target, the table of forms, and the form. So the steps are pipelined: each prefetches what the next one reads.
func (s *Scanner) flushQueries() {
	queries := s.queries
	getQuery := func(index int) *query {
		if index < 0 || index >= len(queries) {
			return nil
		}
		return &queries[index]
	}
	for i := range len(queries) + 4*prefetchDistance {
		if q := getQuery(i); q != nil {
			for _, list := range q.lists {
				if list != nil {
					list.Prefetch(q.key)
				}
			}
		}
		if q := getQuery(i - prefetchDistance); q != nil {
			s.findTargets(q)
		}
		if q := getQuery(i - 2*prefetchDistance); q != nil && q.targets != [2]int32{} {
			s.hashQueryForm(q)
		}
		if q := getQuery(i - 3*prefetchDistance); q != nil && q.targets != [2]int32{} {
			s.findForms(q)
		}
		if q := getQuery(i - 4*prefetchDistance); q != nil && q.targets != [2]int32{} {
			s.recordOccurrence(q)
			s.cacheWordQuery(q)
		}
	}
	s.queries, s.scan.sentences = queries[:0], s.scan.sentences[:0]
}

func (s *Scanner) findTargets(q *query) {
	for i, list := range q.lists {
		if list == nil {
			continue
		}
		if q.targets[i] = list.Get(q.key); q.targets[i] != 0 {
			prefetch.Line(&s.targets[q.targets[i]-1])
		}
	}
}

func (s *Scanner) hashQueryForm(q *query) {
	if q.sentence == nil {
		q.sentence = s.scan.findSentence(q.span.Start)
	}
	q.formHash = s.scan.hashForm(q.span, q.triple)
	for _, number := range q.targets {
		if number == 0 {
			continue
		}
		const rareCount = 8 // below it, an occurrence is likely to become the example
		t := &s.targets[number-1]
		if t.firstForm.hash != q.formHash && t.firstForm.hash != 0 {
			s.formIndexes.Prefetch(getFormKey(number-1, q.formHash))
		} else if t.firstForm.count < rareCount {
			prefetch.Line(&s.firstTexts[number-1])
		}
		if t.maxHash >= 1<<29 { // an eighth of the occurrences or more enter the sample
			prefetch.End(t.sample)
		}
	}
}

func (s *Scanner) findForms(q *query) {
	for i, number := range q.targets {
		if number == 0 {
			continue
		}
		if q.forms[i] = s.findOrAddForm(number-1, q.formHash); q.forms[i] != 0 {
			form := &s.otherForms[q.forms[i]-1]
			prefetch.Line(form)
			prefetch.Line(&form.source)
		}
	}
}
