package evidence

import (
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// recordOccurrence adds one occurrence to each of its targets.
func (s *Scanner) recordOccurrence(q *query) {
	c, span := &s.scan, q.span
	c.sentence = q.sentence
	hash := mixHash(c.sentence.hash + uint64(span.Start-c.sentence.Start)<<20 + uint64(span.End-span.Start))
	rank := c.computeExamplePenalty(span, q.flags)<<48 | hash>>16
	var context Context
	for i, number := range q.targets {
		if number == 0 {
			continue
		}
		t, details := &s.targets[number-1], &s.details[number-1]
		if t.lastPage != c.pageNumber {
			if t.lastPage = c.pageNumber; c.page.ID == 0 {
				t.pageCount++
			} else {
				details.chunkedPageIDs = insertPageID(details.chunkedPageIDs, c.page.ID)
			}
		}
		form, texts := s.getForm(number-1, q.forms[i])
		form.count++
		if rank < form.exampleRank || rank == form.exampleRank && c.page.Source < texts.source {
			form.exampleRank, *texts = rank, formText{c.getText(span.Start, span.End), c.formatExample(span), c.page.Source}
			if len(c.text) > maxExampleBytes {
				texts.text = strings.Clone(texts.text) // releases the sentence
			}
		}
		if q.triple == nil && c.getTypeInfo(span.End).cue != 0 {
			c.recordNotes(details, span, hash)
		}
		if uint32(hash) > t.maxHash {
			continue
		}
		if context.Copies == 0 {
			if context = (Context{Hash: uint32(hash), Copies: 1, Flags: q.flags}); q.triple == nil {
				c.fillContext(span, &context)
			} else {
				c.fillPairContext(q.triple, &context)
			}
		}
		s.addContext(t, &context)
	}
}

// isContiguous reports whether at most two words, both closed-class, separate the words of a pair.
func (c *scanState) isContiguous(t *batch.Triple) bool {
	between := c.Tokens[t.Tokens.Start:t.Tokens.End]
	between = between[1:max(1, len(between)-1)]
	return len(between) <= 2 && !slices.ContainsFunc(between, func(token batch.Token) bool {
		const closedClassTags = 1<<nlp.DET | 1<<nlp.PRON | 1<<nlp.PART | 1<<nlp.AUX | 1<<nlp.ADP | 1<<nlp.SCONJ | 1<<nlp.CCONJ
		word := token.Type()
		return closedClassTags>>c.types[word].tag&1 == 0 && word != t.Particle && word != t.Head && word != t.Dependent
	})
}

// hashForm hashes the surface form of span. The hash is odd, unless it is discontinuousHash.
func (c *scanState) hashForm(span batch.Span, triple *batch.Triple) uint64 {
	if triple != nil && span.End-span.Start > 2 && !c.isContiguous(triple) {
		return discontinuousHash
	}
	hash := uint64(0)
	for _, token := range c.Tokens[span.Start : span.End-1] {
		hash = mixHash(hash+c.types[token.Type()].hash) + uint64(token&1)
	}
	return mixHash(hash+c.getTypeInfo(span.End-1).hash) | 1
}

// fillContext fills in the context of a term.
func (c *scanState) fillContext(span batch.Span, context *Context) {
	verbCount := 0
	for token := span.Start; token < span.End; token++ {
		switch c.getTypeInfo(token).tag {
		case nlp.VERB:
			verbCount++
			context.Flags |= HasVerb
		case nlp.ADP:
			context.Flags |= HasPreposition
		case nlp.PROPN:
			context.Flags |= HasProperNoun
		case nlp.NUM:
			context.Flags |= HasNumeral
		case nlp.NOUN, nlp.ADJ:
		default:
			context.Flags |= HasFunctionWord
		}
	}
	if c.sentence.verbCount > verbCount && c.sentence.isTerminated {
		context.Flags |= InProse
	}
	if c.isPerson(span) {
		context.Flags |= IsPerson
	}
	const edgeWordCount = 8 // words
	if page := c.page.Tokens; span.Start < page.Start+edgeWordCount || span.End+edgeWordCount >= page.End {
		context.Flags |= AtPageEdge
	}
	left, right := span.Start-1, span.End
	context.Site, context.LeftTag, context.RightTag, context.FirstTag = c.site, c.getTypeInfo(left).tag, c.getTypeInfo(right).tag, c.getTypeInfo(span.Start).tag
	context.LastTag = c.getTypeInfo(span.End - 1).tag
	if c.isNameConnector(left) {
		left, context.Flags = left-1, context.Flags|JoinedLeft
	}
	if c.isNameConnector(right) {
		right, context.Flags = right+1, context.Flags|JoinedRight
	}
	context.Left, context.Right = c.hashNeighbor(left, c.getTypeInfo(left).key), c.hashNeighbor(right, c.getTypeInfo(right).key)
}

// HashNeighbor returns the value of Context.Left or Context.Right for a word's key, or for its form if it has no key.
func HashNeighbor(word string) uint16 { return uint16(hashPhrase(word).value) | 1 }

// hashNeighbor returns the value of Context.Left or Context.Right for a token whose word has the given hash.
func (c *scanState) hashNeighbor(token uint32, wordHash uint64) uint16 {
	if token < c.sentence.Start || token >= c.sentence.End {
		return 0
	}
	return uint16(wordHash) | 1
}
