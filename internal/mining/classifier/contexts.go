package classifier

import (
	"strings"

	"termsift/internal/mining/evidence"
	"termsift/internal/nlp"
)

// cueClasses are classes of neighboring words that say something of a phrase, such as the article before it.
var cueClasses = [...]string{
	"a an A An 一种 一个 种 个", "the The 该", "of 的", "called termed known as 称为 叫做 所谓 即 简称", "is are refers means 是 是指 指",
	"( （", ") ）", "“ ” \" ‘ ’ 「 」", "《 》", "and or 和 与 及 或 以及", "、 等", ", ，", ": ： | [ ] 【 】 -",
	"said says told say Mr. Ms. Mrs. Dr. who 说 表示 认为 先生 介绍 告诉", "in at In from near 在 位于 到 从", "'s ’s",
	"this these This These such other their its his her our your 这 这些 这种 其 各",
	"款 台 部 套 项 家 名 位 条 架 辆 艘 座", "对 向 由 给 被 同 by with",
	codeSymbols,
}

// codeSymbols, the last cue class, occur beside identifiers in source code, and rarely in prose.
const codeSymbols = "` `` ``` = == := != => -> { } _ \\ () (); ::"

// cueByHash has 1 + the index in cueClasses, by the value of evidence.Context.Left or Right.
var cueByHash = func() (table [1 << 16]uint8) {
	for class, words := range cueClasses {
		for word := range strings.FieldsSeq(words) {
			table[evidence.HashNeighbor(word)] = uint8(class + 1)
		}
	}
	return table
}()

// tagGroups maps a tag to one of tagGroupCount groups.
var tagGroups = [nlp.TagCount]uint8{
	nlp.NOUN: 1, nlp.PROPN: 2, nlp.ADJ: 3, nlp.VERB: 4, nlp.NUM: 5, nlp.ADP: 6, nlp.DET: 7, nlp.PUNCT: 8,
	nlp.AUX: 9, nlp.ADV: 9, nlp.PART: 10, nlp.CCONJ: 10, nlp.SCONJ: 10, nlp.PRON: 10,
}

const (
	tagGroupCount     = 11
	contentGroupCount = 6 // the first groups: other, and the content words
)

// side counts the sampled contexts by the neighbor on one side.
type side struct {
	tags             [tagGroupCount]uint8
	cues             [1 + len(cueClasses)]uint8
	usages           [usageCount]uint8
	atEdge           uint8 // of the sentence
	distinct         uint8 // neighbors
	modeCount        uint8 // repeats of the most frequent neighbor
	contentModeCount uint8 // the same among the content words
	entropy          uint8 // of the neighbors, in 1/logUnit bits
}

// Contexts summarizes the evidence of a candidate. Its byte fields count sampled contexts.
type Contexts struct {
	sentences, pages    int64 // distinct ones
	size                uint8
	sides               [2]side
	firstTags, lastTags [contentGroupCount]uint8
	flags               [evidence.FlagCount]uint8
	neighborPairs       uint8 // distinct ones
	siteRepeats         uint8 // of the most frequent site, which is site
	site                uint16
}

// If a domain's pages average over maxPageWords, as a book in one file does, their count says nothing of a candidate's
// dispersion. It is then estimated for pages of typicalPageWords.
const maxPageWords, typicalPageWords = 5000, 1000

// SummarizeContexts summarizes the evidence of a candidate that occurs freq times.
func (d *Domain) SummarizeContexts(e *evidence.Evidence, freq int64) Contexts {
	c := Contexts{sentences: max(1, int64(e.CountDistinct(freq))), pages: e.CountPages(), size: uint8(len(e.Sample))}
	if d.size.Freq > maxPageWords*d.pageCount {
		c.pages = max(c.pages, min(c.sentences*2/3, d.size.Freq/typicalPageWords))
	}
	var buffers [6][evidence.SampleSize]uint32
	neighbors, contentWords := [2][]uint32{buffers[0][:0], buffers[1][:0]}, [2][]uint32{buffers[2][:0], buffers[3][:0]}
	pairs, sites := buffers[4][:0], buffers[5][:0]
	for _, context := range e.Sample {
		addNeighbor := func(index int, word uint16, tag nlp.Tag, joined evidence.Flags) {
			s, group := &c.sides[index], tagGroups[tag]
			if word == 0 {
				s.atEdge++
			} else {
				s.tags[group]++
				s.cues[cueByHash[word]]++
				s.usages[d.usageByHash[word]]++
			}
			neighbors[index] = append(neighbors[index], uint32(word))
			switch {
			case tag == nlp.NUM: // all numerals count as one word
				contentWords[index] = append(contentWords[index], 0)
			case context.Flags&joined != 0, group > 0 && group < contentGroupCount, tag == nlp.ADV:
				contentWords[index] = append(contentWords[index], uint32(word))
			}
		}
		addNeighbor(0, context.Left, context.LeftTag, evidence.JoinedLeft)
		addNeighbor(1, context.Right, context.RightTag, evidence.JoinedRight)
		c.firstTags[getContentGroup(context.FirstTag)]++
		c.lastTags[getContentGroup(context.LastTag)]++
		for bit := range c.flags {
			c.flags[bit] += uint8(context.Flags >> bit & 1)
		}
		pairs = append(pairs, uint32(context.Left)<<16|uint32(context.Right))
		if context.Site != 0 {
			sites = append(sites, uint32(context.Site))
			d.siteCounts[context.Site]++
		}
	}
	d.contextCount += int64(c.size)
	for i := range c.sides {
		s, all := &c.sides[i], measureDistribution(neighbors[i])
		s.distinct, s.modeCount, s.entropy = all.distinct, all.repeats, all.entropy
		s.contentModeCount = measureDistribution(contentWords[i]).repeats
	}
	c.neighborPairs = measureDistribution(pairs).distinct
	siteDistribution := measureDistribution(sites)
	c.site, c.siteRepeats = uint16(siteDistribution.mode), siteDistribution.repeats
	return c
}

func getContentGroup(tag nlp.Tag) uint8 {
	if group := tagGroups[tag]; group < contentGroupCount {
		return group
	}
	return 0
}

type distribution struct {
	mode                       uint32
	distinct, repeats, entropy uint8 // repeats excludes the mode's first occurrence
}

// measureDistribution describes the distribution of at most evidence.SampleSize values, which it overwrites.
func measureDistribution(values []uint32) (d distribution) {
	const slotBits = 8
	var slots [1 << slotBits]uint8 // a hash table of 1 + the index of each distinct value
	var counts [evidence.SampleSize]uint8
	for _, value := range values {
		slot := uint8(value * 0x9E3779B1 >> (32 - slotBits))
		for slots[slot] != 0 && values[slots[slot]-1] != value {
			slot++
		}
		if slots[slot] == 0 {
			values[d.distinct] = value
			d.distinct++
			slots[slot] = d.distinct
		}
		counts[slots[slot]-1]++
	}
	var logSum int32
	for i, count := range counts[:d.distinct] {
		if count > 1 {
			logSum += int32(count) * scaleLog(int64(count))
			if count-1 > d.repeats || count-1 == d.repeats && values[i] < d.mode {
				d.mode, d.repeats = values[i], count-1
			}
		}
	}
	d.entropy = uint8(scaleLog(int64(len(values))) - logSum/int32(max(len(values), 1)))
	return d
}
