package evidence

import (
	"net/url"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/hashtable"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/glossary"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// scanState is the scanner's position in a batch.
type scanState struct {
	*batch.Batch
	finder      *candidate.Finder // nil until prepareForTerms, which also sets each type's key and cue
	types       []typeInfo
	lemmaHashes []phraseHash // by type, of the folded lemma; empty without triples
	forms       string       // of all types
	page        *batch.Page
	pageNumber  uint32 // pages scanned so far, which is the current page's sequence number
	site        uint16
	sentence    *sentence
	sentences   []sentence  // those of the pending queries
	wordQueries []wordQuery // by type; valid if its typeInfo.hasWordQuery

	// The cache of getText: a sentence, its text, and the offset of each of its tokens and of its end.
	textSentence batch.Span
	text         string
	textBuffer   []byte
	textOffsets  []int
}

// typeInfo caches the properties of a word type, in half a cache line.
type typeInfo struct {
	hash, key          uint64 // the hashes of its form, and of its term key (or its form, if it has none)
	formStart, formEnd uint32 // in scanState.forms
	surnamePage        uint32 // the sequence number of the last page that used it as a surname
	tag                nlp.Tag
	cue                glossary.Cue
	isCapitalized      bool
	hasWordQuery       bool
}

// Scan adds the evidence in a batch. A large job scans each batch once for each part of the shortlists that fits in
// memory, so whatever only terms or only pairs need is computed on demand.
func (s *Scanner) Scan(b *batch.Batch) {
	c := &s.scan
	c.Batch, c.finder, c.textSentence = b, nil, batch.Span{}
	c.types, c.lemmaHashes = slices.Grow(c.types[:0], len(b.Types)), c.lemmaHashes[:0]
	var forms strings.Builder
	forms.Grow(len(c.forms))
	for _, t := range b.Types {
		hash := hashPhrase(t.Form)
		forms.WriteString(t.Form)
		c.types = append(c.types, typeInfo{
			hash: hash.value, formStart: uint32(forms.Len() - len(t.Form)), formEnd: uint32(forms.Len()),
			tag: t.Tag, isCapitalized: startsWithCapital(t.Form),
		})
		if len(b.Triples) > 0 {
			if lemma := nlp.Fold(t.Lemma); lemma != t.Form && lemma != "" {
				hash = hashPhrase(lemma)
			}
			c.lemmaHashes = append(c.lemmaHashes, hash)
		}
	}
	c.forms = forms.String()
	for i := range b.Pages {
		s.scanPage(&b.Pages[i])
	}
}

// prepareForTerms sets the state that only terms need, once for each batch.
func (c *scanState) prepareForTerms(pattern candidate.Pattern) {
	if c.finder != nil {
		return
	}
	c.finder, c.wordQueries = pattern.NewFinder(c.Batch), slices.Grow(c.wordQueries[:0], len(c.Types))[:len(c.Types)]
	for i, key := range c.finder.Keys {
		info, form := &c.types[i], c.Types[i].Form
		if info.key, info.cue = info.hash, glossary.GetCue(form); key != "" && key != form {
			info.key = hashPhrase(key).value
		}
	}
}

func (s *Scanner) scanPage(page *batch.Page) {
	var domain, corpus targetIndex
	if lists := s.domains[""]; lists != nil {
		corpus = *lists
	}
	if lists := s.domains[page.Domain]; lists != nil && page.Domain != "" {
		if lists.terms != nil && lists.termFilter.IsZero() {
			lists.termFilter = lists.terms.NewFilter()
		}
		domain = *lists
	} else if !s.HasTargets("") {
		return
	}
	c := &s.scan
	c.pageNumber++
	c.page = page
	triples := c.Triples[page.Triples.Start:page.Triples.End]
	enqueuePairs := func(end uint32) {
		for ; len(triples) > 0 && triples[0].Tokens.Start < end; triples = triples[1:] {
			s.enqueuePair(&triples[0], [2]*hashtable.Table{domain.pairs[triples[0].Relation], corpus.pairs[triples[0].Relation]})
		}
	}
	if domain.terms != nil {
		c.prepareForTerms(s.pattern)
		if c.site = hashSite(page.Source); s.language.UsesBareSurnames {
			c.markSurnames()
		}
	}
	for start := page.Tokens.Start; start < page.Tokens.End; {
		if domain.terms != nil {
			c.readSentence(start)
			start = c.sentence.End + 1
			s.enqueueTerms(&domain)
		} else { // a sentence is read only if one of its pairs is a target
			c.sentence, start = nil, start+maxQueryCount
		}
		if enqueuePairs(start); max(len(s.queries), len(c.sentences)) >= maxQueryCount || start >= page.Tokens.End {
			s.flushQueries()
		}
	}
}

func hashSite(source string) uint16 {
	if !strings.Contains(source, "://") {
		return 0
	}
	address, err := url.Parse(source)
	if err != nil {
		return 0
	}
	return uint16(xxh3.HashString(strings.TrimPrefix(strings.ToLower(address.Hostname()), "www."))) | 1
}

func (c *scanState) getTypeInfo(token uint32) *typeInfo { return &c.types[c.Tokens[token].Type()] }
