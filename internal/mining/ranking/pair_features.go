package ranking

import (
	"strconv"
	"unicode/utf8"

	"termsift/internal/mining/classifier"
	"termsift/internal/nlp"
	"termsift/internal/nlp/background"
)

// This file defines the inputs of the pair model. Training reads them from a dump, so there is no second extractor.
// After any change here, run scripts/pair-model/train.

// featureUnit is a share of 1, a set flag, or four bits of a logarithm.
const featureUnit = 64

// neighborGroups maps a tag to one of neighborGroupCount groups. Group 0 has punctuation and the sentence's edge.
var neighborGroups = [nlp.TagCount]uint8{
	nlp.NOUN: 1, nlp.PROPN: 2, nlp.ADJ: 3, nlp.VERB: 4, nlp.NUM: 5, nlp.ADP: 6, nlp.DET: 7, nlp.PRON: 7,
	nlp.AUX: 8, nlp.ADV: 8, nlp.PART: 9, nlp.CCONJ: 10, nlp.SCONJ: 10,
}

const neighborGroupCount = 11

// maxRarity is the rarity of a key that the background table lacks, in sixteenths of a bit.
const maxRarity = 25 * 16

// lookUpRarity returns -log2 of a key's rate in general text, in sixteenths of a bit.
func lookUpRarity(table background.Table, key string) int32 {
	if rarity, found := table.LookUpRarity(key); found {
		return min(int32(rarity)*16/background.StepsPerDoubling, maxRarity)
	}
	return maxRarity
}

func scaleFlag(isSet bool) int32 {
	if isSet {
		return featureUnit
	}
	return 0
}

// clampBits limits a logarithm to [low, high] bits, so that a crawl's values stay in the range seen in training.
func clampBits(x, low, high int32) int32 { return min(max(x, 16*low), 16*high) }

// appendPairFeatures appends the numeric features of a pair.
func appendPairFeatures(features []int32, f *pairFacts) []int32 {
	c := &f.contexts
	reciprocal := (featureUnit<<16 + int32(c.size) - 1) / int32(c.size)
	appendShares := func(counts ...uint8) {
		for _, count := range counts {
			features = append(features, int32(count)*reciprocal>>16)
		}
	}
	appendShares(c.flags[:]...)
	appendShares(c.headTags[nlp.VERB], c.headTags[nlp.ADJ], c.headTags[nlp.ADV])
	for side := range c.sideTags {
		var groups [neighborGroupCount]uint8
		for tag, count := range c.sideTags[side] {
			groups[neighborGroups[tag]] += count
		}
		appendShares(groups[:]...)
		appendShares(c.sideModes[side].content, c.sideModes[side].function)
	}
	count, sources := classifier.ScaleLog(f.counts.C), classifier.ScaleLog(f.sourceCount)
	headCount, dependentCount := classifier.ScaleLog(f.counts.X), classifier.ScaleLog(f.counts.Y)
	isInBackground := f.phraseRarity < maxRarity
	features = append(features,
		clampBits(sources, 0, 7), clampBits(count-sources, 0, 4), clampBits(headCount-count, 0, 8), clampBits(dependentCount-count, 0, 8),
		clampBits(count+classifier.ScaleLog(f.counts.N)-headCount-dependentCount, -2, 10), clampBits(max(headCount, dependentCount)-count, 0, 3),
		int32(f.form.Count*featureUnit/f.counts.C), scaleFlag(f.form.Count == 0),
		scaleFlag(isInBackground), clampBits(maxRarity-f.phraseRarity, 0, 10),
		scaleFlag(f.phrase.Flags != 0), scaleFlag(f.phrase.Class != 0), scaleFlag(f.phrase.Vector != ""),
		scaleFlag(f.head.length == f.dependent.length), scaleFlag(f.head.length == 2 && f.dependent.length == 2),
		scaleFlag(f.head.lastRune == f.dependent.lastRune), computeCosine(f.head.entry.Vector, f.dependent.entry.Vector))
	return features
}

// computeCosine returns the cosine between two lexicon vectors in multiples of 1/(2·featureUnit), or 0 if one is empty.
func computeCosine(first, second string) (product int32) {
	if first == "" || second == "" {
		return 0
	}
	first, second = first[:classifier.ComponentCount], second[:classifier.ComponentCount]
	for i := range classifier.ComponentCount {
		product += int32(int8(first[i])) * int32(int8(second[i]))
	}
	return product >> 9 // each vector's norm is 2^8
}

// appendWordFeatures appends the numeric features of a word: its vector, and then its other properties.
func appendWordFeatures(features []int32, w *pairWord) []int32 {
	for i := range len(w.entry.Vector) {
		features = append(features, int32(int8(w.entry.Vector[i])))
	}
	features = append(features, make([]int32, classifier.VectorSize-len(w.entry.Vector))...)
	for bit := range 8 {
		features = append(features, scaleFlag(w.entry.Flags>>bit&1 != 0))
	}
	return append(features, scaleFlag(w.entry.Vector == ""), scaleFlag(w.isNonCollocate),
		clampBits(w.rarity, 8, 13), clampBits(w.rarity, 13, 17), clampBits(w.rarity, 17, 22),
		scaleFlag(w.length == 1), scaleFlag(w.length == 2), scaleFlag(w.length == 3), scaleFlag(w.length == 4))
}

// listWordCategories returns the categorical features of a word, by kind. An empty one does not apply.
func listWordCategories(w *pairWord) [wordCategoryCount]string {
	_, size := utf8.DecodeLastRuneInString(w.text)
	if size == 1 {
		size = min(len(w.text), 3)
	}
	return [...]string{w.text, byteNames[w.entry.Class], w.text[len(w.text)-size:], w.preposition}
}

// wordCategoryCount is the number of kinds: the word itself, its class, its suffix and its preposition.
const wordCategoryCount = 4

// byteNames has the decimal representation of each byte.
var byteNames = func() (names [256]string) {
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}()
