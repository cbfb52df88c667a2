package analyzer

import (
	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
)

// tagValues is the number of tags plus one, noTag, for positions outside the sentence.
const (
	noTag     = uint32(nlp.TagCount)
	tagValues = noTag + 1
)

// paddingForm fills positions outside the sentence. It has the last rank, which no word uses.
var paddingForm = form{entry: rankedWords - 1}

// tagger is a greedy left-to-right tagger. Its context is two words on each side and the two previous tags.
type tagger struct {
	forms    []*form // the words of a batch, with taggerPadding paddings before and after each sentence
	words    []taggerWord
	contexts []uint32 // by word: its index in shortcuts.tags, and then its shortcut
	pending  []uint32 // the words that no shortcut decides
	pipeline neuralnet.Pipeline
}

const taggerPadding = 2

// taggerWord locates a word of the batch.
type taggerWord struct {
	position      uint32 // in tagger.forms
	sentenceStart uint32 // index of the first word of its sentence
	casing        uint32 // of its sentence
}

// A sentence's capitalization style, which determines how informative a capital letter is.
const (
	plainCasing = iota
	noCapitals
	titleCasing
	allCapitals
	casingCount
)

// startBatch reads sentences, which end at the given indexes of states.
func (t *tagger) startBatch(states []wordState, sentenceEnds []int) {
	forms := resize(&t.forms, len(states)+(len(sentenceEnds)+1)*taggerPadding)
	words, contexts := resize(&t.words, len(states)), resize(&t.contexts, len(states))
	forms[0], forms[1] = &paddingForm, &paddingForm
	start := 0
	for sentenceIndex, end := range sentenceEnds {
		offset := (sentenceIndex + 1) * taggerPadding
		for i := start; i < end; i++ {
			forms[i+offset] = states[i].form
		}
		forms[end+offset], forms[end+offset+1] = &paddingForm, &paddingForm
		casing := classifyCasing(forms[start+offset : end+offset])
		contextMask := -toBit(allowsShortcuts(casing)) // context 0 has no shortcut
		for i := start; i < end; i++ {
			words[i] = taggerWord{uint32(i + offset), uint32(start), casing}
			contexts[i] = getTagContext((*[3]*form)(forms[i+offset-1:])) & contextMask
		}
		start = end
	}
}

func classifyCasing(sentence []*form) uint32 {
	var count [shapeCount]uint32
	var longLowerCaseCount uint32
	for _, f := range sentence {
		if f.shape == uncased {
			return plainCasing
		}
		count[f.shape%shapeCount]++
		longLowerCaseCount += toBit(f.shape == lowerCase) & toBit(f.length > 4)
	}
	switch {
	case count[capitalized]+count[upperCase] == 0:
		return noCapitals
	case count[lowerCase]+count[capitalized] < count[upperCase]:
		return allCapitals
	case longLowerCaseCount == 0 && count[capitalized] > max(count[lowerCase], 1):
		return titleCasing
	}
	return plainCasing
}

// allowsShortcuts reports whether capital letters mean what they do in body text.
func allowsShortcuts(casing uint32) bool { return casing == plainCasing || casing == noCapitals }

// tagHistory holds the last two tags, and the last two that indicate clause structure. Each has a byte, the latest
// lowest.
type tagHistory struct{ tags, clauseTags uint32 }

var emptyTagHistory = tagHistory{noTag<<8 | noTag, noTag<<8 | noTag}

func (h tagHistory) advance(tag nlp.Tag) tagHistory {
	const clauseTags = 1<<nlp.VERB | 1<<nlp.AUX | 1<<nlp.SCONJ | 1<<nlp.CCONJ | 1<<nlp.ADP | 1<<nlp.PUNCT | 1<<nlp.PART
	isClauseTag := uint32(clauseTags) >> (tag % 32) & 1
	return tagHistory{h.tags<<8 | uint32(tag), h.clauseTags<<(8*isClauseTag%32) | uint32(tag)*isClauseTag}
}

// addTo completes the features of a word with the history.
func (h tagHistory) addTo(f neuralnet.Features) neuralnet.Features {
	const lastTagIndex, tagPairIndex, clauseIndex = 10, 11, 25
	encodePair := func(tags uint32) uint32 { return tags>>8&0xFF*tagValues + tags&0xFF }
	return f.Increase(lastTagIndex, h.tags&0xFF).Increase(tagPairIndex, encodePair(h.tags)).Increase(clauseIndex, encodePair(h.clauseTags))
}

// tagBatch first tags the words that are unambiguous or have a shortcut, and then the others from left to right.
func (t *tagger) tagBatch(m *Model, hidden *neuralnet.Hidden, states []wordState, sentenceEnds []int) {
	t.startBatch(states, sentenceEnds)
	prefetch.Gather(m.shortcuts.tags, t.contexts)
	pending, count := resize(&t.pending, len(states)), uint32(0)
	for i, shortcut := range t.contexts {
		state := &states[i]
		shortcutTags := state.allowed & (1 << (shortcut % 32) >> 1)
		tags := neuralnet.Classes(shortcutTags | state.allowed*toBit(shortcutTags == 0))
		state.tag, pending[count] = nlp.Tag(tags.First()), uint32(i)
		count += toBit(!tags.IsUnambiguous())
	}
	history, next := emptyTagHistory, 0 // history covers the words before next
	t.pipeline.Run(&m.tagger, pending[:count], t.extractFeatures, func(i int, features neuralnet.Features) {
		if start := int(t.words[i].sentenceStart); next <= start {
			history, next = emptyTagHistory, start
		}
		for ; next < i; next++ {
			history = history.advance(states[next].tag)
		}
		m.tagger.Activate(hidden, history.addTo(features))
		states[i].tag = nlp.Tag(m.tagger.Predict(hidden, 0, neuralnet.Classes(states[i].allowed)))
	})
}

// extractFeatures encodes word i, with zeros for the features that tagHistory.addTo completes.
func (t *tagger) extractFeatures(rows *neuralnet.Rows, i int) neuralnet.Features {
	w := (*[5]*form)(t.forms[t.words[i].position-taggerPadding:])
	farLeft, left, word, right, farRight := w[0], w[1], w[2], w[3], w[4]
	const affixes, frequentWordCount, topWordCount = 4096, 4096, 512
	return rows.Start().
		Add(word.entry.rank(), rankedWords).
		Add(word.entry.category(), categoryCount).
		Add(word.entry.topic(), clusterCount).
		Add(word.entry.usage(), clusterCount).
		Add(uint32(word.affixes[0]), affixes).
		Add(uint32(word.affixes[1]), affixes).
		Add(uint32(word.affixes[2]), affixes).
		Add(uint32(word.affixes[3]), affixes).
		Add((uint32(word.shape)*(maxLengthFeature+1)+uint32(word.length))*casingCount+t.words[i].casing, shapeCount*(maxLengthFeature+1)*casingCount).
		Add((uint32(left.shape)*shapeCount+uint32(word.shape))*shapeCount+uint32(right.shape), shapeCount*shapeCount*shapeCount).
		Add(0, tagValues).
		Add(0, tagValues*tagValues).
		Add(left.entry.rankBelow(frequentWordCount), frequentWordCount).
		Add(uint32(left.affixes[0]), affixes).
		Add(left.entry.topic(), clusterCount).
		Add(left.entry.usage(), clusterCount).
		Add(right.entry.rankBelow(frequentWordCount), frequentWordCount).
		Add(right.entry.category(), categoryCount).
		Add(right.entry.topic(), clusterCount).
		Add(right.entry.usage(), clusterCount).
		Add(uint32(right.affixes[0]), affixes).
		Add(farLeft.entry.rankBelow(topWordCount), topWordCount).
		Add(farLeft.entry.usage(), clusterCount).
		Add(farRight.entry.rankBelow(topWordCount), topWordCount).
		Add(farRight.entry.usage(), clusterCount).
		Add(0, tagValues*tagValues)
}
