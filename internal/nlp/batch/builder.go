package batch

import (
	"termsift/internal/nlp"
)

// Options configures a Builder.
type Options struct {
	JoinHyphens bool // rejoin words that a treebank splits at hyphens and other connectors
	Triples     bool
	// Triples are extracted only from sentences whose word count is in this range; 0 means no limit.
	MinSentenceWords, MaxSentenceWords int
}

// Builder makes batches, reusing its memory from one to the next.
type Builder struct {
	Batch
	options      Options
	mappings     map[*nlp.Vocabulary]*typeMapping
	page         *typeMapping   // mapping for the current page
	joined       nlp.Vocabulary // hyphenated words, and other types that span several words
	tokenIndexes []uint32       // for each word of the sentence, its index in Tokens
	markers      []markers      // for each word of the sentence, by its 1-based position
	traits       []typeTraits   // likewise
}

// typeMapping maps one vocabulary's type indexes to the batch's, so that a batch contains only the types that it
// uses, in an order that does not depend on the analyzer's earlier input.
type typeMapping struct {
	*nlp.Vocabulary
	batchIndexes []uint32
	connectors   []connector  // by type
	traits       []typeTraits // by type
}

// syncTypes extends the mapping to types added to the vocabulary since the last call.
func (s *typeMapping) syncTypes() {
	for t := len(s.batchIndexes); t < len(s.Types); t++ {
		s.batchIndexes, s.connectors = append(s.batchIndexes, 0), append(s.connectors, classifyConnector(s.Types[t].Form))
		s.traits = append(s.traits, describeType(&s.Types[t]))
	}
}

// Reset starts a new batch.
func (b *Builder) Reset(options Options) {
	b.options, b.mappings, b.joined = options, map[*nlp.Vocabulary]*typeMapping{}, nlp.Vocabulary{}
	b.Batch = Batch{append(b.Types[:0], nlp.WordType{}), append(b.Tokens[:0], Boundary), b.Triples[:0], b.Pages[:0]}
}

// StartPage starts a page whose words index into vocabulary.
func (b *Builder) StartPage(page Page, vocabulary *nlp.Vocabulary) {
	tokens, triples := uint32(len(b.Tokens)), uint32(len(b.Triples))
	page.Tokens, page.Triples = Span{tokens, tokens}, Span{triples, triples}
	b.Pages, b.page = append(b.Pages, page), b.getMapping(vocabulary)
}

// AddSentence appends a sentence to the current page.
func (b *Builder) AddSentence(sentence []nlp.Word) {
	b.tokenIndexes = b.tokenIndexes[:0]
	b.page.syncTypes()
	for rest := sentence; len(rest) > 0; {
		n := 1
		if b.options.JoinHyphens && len(rest) > 1 && b.page.connectors[rest[0].Type]|b.page.connectors[rest[1].Type] != 0 {
			n = b.page.countCompoundParts(sentence, len(sentence)-len(rest))
		}
		var token Token
		if n == 1 {
			token = Token(b.mapType(b.page, rest[0].Type) << 1)
		} else {
			token = Token(b.mapType(b.getMapping(&b.joined), b.joined.Intern(joinParts(b.page.Types, rest[:n]))) << 1)
		}
		if rest[n-1].SpaceAfter {
			token |= 1
		}
		for range n {
			b.tokenIndexes = append(b.tokenIndexes, uint32(len(b.Tokens)))
		}
		b.Tokens, rest = append(b.Tokens, token), rest[n:]
	}
	b.Tokens = append(b.Tokens, Boundary)
	if o := b.options; o.Triples && len(sentence) >= o.MinSentenceWords && (o.MaxSentenceWords == 0 || len(sentence) <= o.MaxSentenceWords) {
		b.addTriples(sentence)
	}
	page := &b.Pages[len(b.Pages)-1]
	page.Tokens.End, page.Triples.End = uint32(len(b.Tokens)), uint32(len(b.Triples))
}

func (b *Builder) getMapping(vocabulary *nlp.Vocabulary) *typeMapping {
	if b.mappings[vocabulary] == nil {
		b.mappings[vocabulary] = &typeMapping{Vocabulary: vocabulary}
	}
	return b.mappings[vocabulary]
}

// mapType returns the batch's index for type t of a vocabulary.
func (b *Builder) mapType(from *typeMapping, t uint32) uint32 {
	if int(t) >= len(from.batchIndexes) {
		from.syncTypes()
	}
	if from.batchIndexes[t] == 0 {
		from.batchIndexes[t] = uint32(len(b.Types))
		b.Types = append(b.Types, from.Types[t])
	}
	return from.batchIndexes[t]
}
