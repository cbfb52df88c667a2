package evidence

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// The preferred length range of an example in words, and the approximate size in bytes at which it is truncated.
const (
	minExampleWords, maxExampleWords = 9, 28
	maxExampleBytes                  = 360
)

// trimFormulaPrefixes removes the leading characters that make a spreadsheet interpret text as a formula.
func trimFormulaPrefixes(text string) string {
	if text == "" || text[0] > '@' {
		return text
	}
	return strings.TrimLeft(text, "=+-@ ")
}

// sentence caches the properties of a sentence.
type sentence struct {
	batch.Span
	hash         uint64
	verbCount    int
	isTerminated bool   // by terminal punctuation
	penalty      uint64 // as an example
}

// readSentence makes the sentence that starts at a token the current one.
func (c *scanState) readSentence(start uint32) {
	var (
		tags [nlp.TagCount]int
		hash uint64
	)
	end, tokens, types := start, c.Tokens, c.types
	for ; tokens[end] != batch.Boundary; end++ {
		prefetch.Line(&types[tokens[min(int(end)+prefetchTokenCount, len(tokens)-1)].Type()])
		info := &types[tokens[end].Type()]
		hash = mixHash(hash+info.hash) + uint64(info.tag)<<1 + uint64(tokens[end]&1)
		tags[info.tag]++
	}
	c.sentences = append(c.sentences, sentence{Span: batch.Span{Start: start, End: end}, hash: hash})
	s := &c.sentences[len(c.sentences)-1]
	c.sentence = s
	s.verbCount, s.isTerminated = tags[nlp.VERB]+tags[nlp.AUX], isTerminal(c.getForm(s.End-1))
	s.penalty = ComputeSentencePenalty(&tags, int(s.End-s.Start), c.getForm(s.Start), c.getForm(s.End-1))
}

// findSentence returns the sentence of a token, and reads it unless it is the last one read.
func (c *scanState) findSentence(token uint32) *sentence {
	if last := len(c.sentences) - 1; last >= 0 && c.sentences[last].Start <= token && token < c.sentences[last].End {
		return &c.sentences[last]
	}
	for c.Tokens[token-1] != batch.Boundary {
		token--
	}
	c.readSentence(token)
	return c.sentence
}

func isTerminal(form string) bool {
	last, _ := utf8.DecodeLastRuneInString(form)
	return last == '.' || last == '。' || last == '!' || last == '?' || last == '！' || last == '？'
}

// ComputeSentencePenalty scores a sentence as an example, from its number of words with each tag. Lower is clearer.
func ComputeSentencePenalty(tags *[nlp.TagCount]int, length int, firstForm, lastForm string) uint64 {
	first, _ := utf8.DecodeRuneInString(firstForm)
	penalty := 3*max(0, minExampleWords-length) + max(0, length-maxExampleWords)
	penalty += 6*(tags[nlp.X]+tags[nlp.SYM]) + 2*max(0, tags[nlp.NUM]-1) + 2*max(0, tags[nlp.PUNCT]-3) + tags[nlp.PRON]
	if tags[nlp.VERB]+tags[nlp.AUX] == 0 {
		penalty += 20
	}
	if !isTerminal(lastForm) {
		penalty += 20
	}
	if !nlp.IsIdeograph(first) && (!unicode.IsLetter(first) || unicode.IsLower(first)) {
		penalty += 10
	}
	return uint64(penalty)
}

func (c *scanState) getForm(token uint32) string {
	info := c.getTypeInfo(token)
	return c.forms[info.formStart:info.formEnd]
}

// getText returns the tokens from start to end, which are in the current sentence, as a substring of its text.
func (c *scanState) getText(start, end uint32) string {
	s := c.sentence
	if c.textSentence != s.Span {
		text, offsets := c.textBuffer[:0], c.textOffsets[:0]
		offsets = append(offsets, 0)
		for token := s.Start; token < s.End; token++ {
			if text = append(text, c.getForm(token)...); c.Tokens[token].SpaceAfter() {
				text = append(text, ' ')
			}
			offsets = append(offsets, len(text))
		}
		c.text, c.textSentence, c.textBuffer, c.textOffsets = string(text), s.Span, text, offsets
	}
	return c.text[c.textOffsets[start-s.Start] : c.textOffsets[end-s.Start]-int(c.Tokens[end-1]&1)]
}

// computeExamplePenalty scores the sentence as an example of span, in 16 bits. Lower is better.
func (c *scanState) computeExamplePenalty(span batch.Span, flags Flags) uint64 {
	penalty := c.sentence.penalty
	if before := c.getTypeInfo(span.Start - 1).tag; flags&ExtendsRight != 0 || before == nlp.NOUN || before == nlp.PROPN {
		penalty += 12
	}
	return min(uint64(span.End-span.Start), 63)<<10 | min(penalty, 1023) // prefers the shortest discontinuous wording
}

// formatExample returns the sentence or, if it exceeds maxExampleBytes, the words around span.
func (c *scanState) formatExample(span batch.Span) string {
	s := c.sentence
	if text := c.getText(s.Start, s.End); len(text) <= maxExampleBytes {
		return trimFormulaPrefixes(text)
	}
	before, after := "", ""
	for remainingBytes := maxExampleBytes / 3; span.Start > s.Start; span.Start-- {
		if remainingBytes -= len(c.getForm(span.Start - 1)); remainingBytes < 0 {
			before = "…"
			break
		}
	}
	for remainingBytes := maxExampleBytes / 3; span.End < s.End; span.End++ {
		if remainingBytes -= len(c.getForm(span.End)); remainingBytes < 0 {
			after = "…"
			break
		}
	}
	return trimFormulaPrefixes(before + c.getText(span.Start, span.End) + after)
}
