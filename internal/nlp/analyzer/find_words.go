package analyzer

import (
	"strings"

	"termsift/internal/nlp/tokenizer"
)

// segmentedWord is a word of the current batch before its form is looked up.
type segmentedWord struct {
	text         string
	fingerprint  fingerprint
	tags         uint32 // set of tags from the user dictionary, or 0
	end          int32  // index just past its last token
	inDictionary bool
	spaceAfter   bool
	endsSentence bool
}

// findWords groups a.tokens into a.words.
func (a *Analyzer) findWords(text string) {
	m := a.model
	if m.Unspaced {
		a.segmenter.decideGaps(m, &a.hidden, a.tokens)
	}
	switch {
	case a.entries != nil:
		a.findEndsWithDictionary(text)
	case m.Unspaced:
		words, count := resize(&a.words, len(a.tokens)), uint32(0)
		clear(words)
		cells := a.segmenter.cells[cellPadding+1:][:len(words)]
		for i := range cells {
			words[count].end = int32(i + 1)
			count += toBit(cells[i].decision == cut)
		}
		a.words = words[:count]
	default:
		words := resize(&a.words, len(a.tokens))
		for i := range words {
			words[i].end, words[i].tags, words[i].inDictionary = int32(i+1), 0, false
		}
	}
	if m.compounds != nil {
		a.joinCompounds()
	}
	start := int32(0)
	for i := range a.words {
		word := &a.words[i]
		first, last := &a.tokens[start], &a.tokens[word.end-1]
		if word.inDictionary || a.segmenter.hasHardWrap {
			word.text = joinTokens(text, a.tokens[start:word.end])
			word.fingerprint = computeFingerprint(word.text, 0, len(word.text))
		} else {
			word.text, word.fingerprint = text[first.Start:last.End], computeFingerprint(text, first.Start, last.End)
		}
		word.spaceAfter, word.endsSentence, start = last.SpaceAfter, last.EndsSentence, word.end
	}
}

// findEndsWithDictionary sets the end of each word. A dictionary word overrules the segmenter.
func (a *Analyzer) findEndsWithDictionary(text string) {
	a.words = a.words[:0]
	for start := 0; start < len(a.tokens); {
		end, tags := a.matchDictionary(text, start)
		inDictionary := end > start
		if !inDictionary {
			end = start + 1
			for a.model.Unspaced && a.segmenter.cells[cellPadding+end].decision == join && !a.startsDictionaryWord(text, end) {
				end++
			}
		}
		a.words = append(a.words, segmentedWord{tags: uint32(tags), end: int32(end), inDictionary: inDictionary})
		start = end
	}
}

// joinTokens returns the tokens' text, dropping hard-wrap line breaks and collapsing repeated spaces.
func joinTokens(text string, tokens []tokenizer.Token) string {
	isContiguous := true
	for i := 1; i < len(tokens); i++ {
		isContiguous = isContiguous && tokens[i-1].End == tokens[i].Start
	}
	if isContiguous {
		return text[tokens[0].Start:tokens[len(tokens)-1].End]
	}
	var word strings.Builder
	for i, t := range tokens {
		if i > 0 && tokens[i-1].SpaceAfter {
			word.WriteByte(' ')
		}
		word.WriteString(text[t.Start:t.End])
	}
	return word.String()
}
