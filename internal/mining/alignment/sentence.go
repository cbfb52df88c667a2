package alignment

import (
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
)

// sentence is one sentence, or several adjacent ones.
type sentence struct {
	tokens  []batch.Token // their types index a vocabulary
	triples []triple
}

// triple is an occurrence of a collocation. Its positions index sentence.tokens.
type triple struct {
	relation        uint8
	head, dependent int32
	particle        int32 // -1 if there is none
}

// alignedRelations are the relations whose pairs are translated as a unit.
var alignedRelations = []int{relations.Obj, relations.Amod, relations.Advmod, relations.Degree}

// excludedRelations can be neither side of an equivalent: their pairs are coordinated, or include a function word.
var excludedRelations = []uint8{relations.Prep, relations.Conj, relations.Clf, relations.Case, relations.Complement}

// sentenceEncoder encodes the sentences of a batch so that each can be decoded alone.
type sentenceEncoder struct {
	*batch.Batch
	encodedTypes []string // filled on first use
}

// appendSentence appends the encoding of the tokens in span, whose collocations are triples.
func (e *sentenceEncoder) appendSentence(out shuffle.Fields, span batch.Span, triples []batch.Triple) shuffle.Fields {
	out = out.AddInt(int64(span.End - span.Start))
	for _, token := range e.Tokens[span.Start:span.End] {
		if e.encodedTypes[token.Type()] == "" {
			e.encodedTypes[token.Type()] = encodeWordType(e.Types[token.Type()])
		}
		out = out.AddText(e.encodedTypes[token.Type()]).AddInt(int64(token & 1))
	}
	for _, t := range triples {
		findPosition := func(typeIndex uint32) int64 { // 1-based; 0 for a word that is now part of a hyphenated token
			i := slices.IndexFunc(e.Tokens[t.Tokens.Start:t.Tokens.End], func(token batch.Token) bool { return token.Type() == typeIndex })
			if i < 0 {
				return 0
			}
			return int64(t.Tokens.Start-span.Start) + int64(i) + 1
		}
		head, dependent := findPosition(t.Head), findPosition(t.Dependent)
		if head > 0 && dependent > 0 && !slices.Contains(excludedRelations, t.Relation) {
			out = out.AddInt(int64(t.Relation)).AddInt(head).AddInt(dependent).AddInt(findPosition(t.Particle))
		}
	}
	return out
}

func (v *vocabulary) decodeSentence(language int, in shuffle.Fields) sentence {
	s := sentence{tokens: make([]batch.Token, in.Int())}
	for i := range s.tokens {
		s.tokens[i] = batch.Token(v.internType(language, in.Bytes())<<1) | batch.Token(in.Int())
	}
	for len(in) > 0 {
		s.triples = append(s.triples, triple{uint8(in.Int()), int32(in.Int() - 1), int32(in.Int() - 1), int32(in.Int() - 1)})
	}
	return s
}

func joinSentences(sentences []sentence) (joined sentence) {
	if len(sentences) == 1 {
		return sentences[0]
	}
	for _, s := range sentences {
		offset := int32(len(joined.tokens))
		for _, t := range s.triples {
			if t.head, t.dependent = t.head+offset, t.dependent+offset; t.particle >= 0 {
				t.particle += offset
			}
			joined.triples = append(joined.triples, t)
		}
		joined.tokens = append(joined.tokens, s.tokens...)
	}
	return joined
}

// forEachSentence calls visit with the token range and the triples of each sentence of a page.
func forEachSentence(b *batch.Batch, page batch.Page, visit func(batch.Span, []batch.Triple)) {
	triples := b.Triples[page.Triples.Start:page.Triples.End]
	for start := page.Tokens.Start; start < page.Tokens.End; {
		end := start + uint32(slices.Index(b.Tokens[start:], batch.Boundary))
		tripleCount := 0
		for tripleCount < len(triples) && triples[tripleCount].Tokens.Start < end {
			tripleCount++
		}
		visit(batch.Span{Start: start, End: end}, triples[:tripleCount])
		start, triples = end+1, triples[tripleCount:]
	}
}
