package alignment

import (
	"cmp"
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// entryCounts has the occurrences of one entry in a group's segments.
type entryCounts struct {
	kind       byte
	total      phraseCount
	renderings []*phraseCount // in order of first occurrence, so the frequent ones are found early
}

// phraseCount has the occurrences of one Chinese phrase as the rendering of an entry.
type phraseCount struct {
	tokens                              []batch.Token
	hash                                uint64 // from hashPhrase
	segmentCount, quality, exampleScore int64
	lastSegment, exampleSegment         int // 1-based
	// extensions has the occurrences that are next to a word that translates nothing else, with that word.
	extensions []*phraseCount
}

// occurrence is an entry's rendering in one segment.
type occurrence struct {
	segmentNumber         int // 1-based
	quality, exampleScore int64
}

// These bound the linear searches. A phrase that many occurrences have is among the first.
const maxEntryRenderings, maxExtensions = 500, 12

// add counts at most one occurrence for each segment.
func (p *phraseCount) add(o occurrence) {
	if p.lastSegment == o.segmentNumber {
		return
	}
	p.lastSegment, p.segmentCount, p.quality = o.segmentNumber, p.segmentCount+1, p.quality+o.quality
	if o.exampleScore > p.exampleScore {
		p.exampleScore, p.exampleSegment = o.exampleScore, o.segmentNumber
	}
}

func (v *vocabulary) hashPhrase(tokens []batch.Token) (hash uint64) {
	for _, token := range tokens {
		hash = (hash ^ uint64(v.getWord(chinese, token).id+2)) * 0x9E3779B97F4A7C15
		hash ^= hash >> 29
	}
	return hash
}

func (v *vocabulary) addRendering(counts *entryCounts, o occurrence, tokens []batch.Token, extensions ...[]batch.Token) {
	hash := v.hashPhrase(tokens)
	index := slices.IndexFunc(counts.renderings, func(other *phraseCount) bool { return other.hash == hash })
	if index < 0 && len(counts.renderings) == maxEntryRenderings {
		return
	} else if index < 0 {
		index, counts.renderings = len(counts.renderings), append(counts.renderings, &phraseCount{tokens: tokens, hash: hash})
	}
	count := counts.renderings[index]
	if count.lastSegment == o.segmentNumber {
		return
	}
	count.add(o)
	for _, extended := range extensions {
		hash = v.hashPhrase(extended)
		i := slices.IndexFunc(count.extensions, func(other *phraseCount) bool { return other.hash == hash })
		if i < 0 && len(count.extensions) < maxExtensions {
			i, count.extensions = len(count.extensions), append(count.extensions, &phraseCount{tokens: extended, hash: hash})
		}
		if i >= 0 {
			count.extensions[i].add(o)
		}
	}
}

// resolveExtension returns the phrase's regular extension, or else the phrase. A word model tends to link a word to
// only one word, but "docstring" is 文档字符串, and 文档 alone is not an alternative.
func (p *phraseCount) resolveExtension() *phraseCount {
	const minCount, minPercent = 2, 60
	best := p
	for _, extension := range p.extensions {
		if extension.segmentCount >= minCount && extension.segmentCount*100 >= p.segmentCount*minPercent &&
			(best == p || extension.segmentCount > best.segmentCount) {
			best = extension
		}
	}
	return best
}

// maxGroupRenderings is the number of an entry's best renderings that one group reports.
const maxGroupRenderings = 20

// addRows adds the rows of an entry for SelectEquivalents.
func (g *group) addRows(entry string, counts *entryCounts) {
	addRow(g.out, g.domain, counts.kind, entry, rendering{segmentCount: counts.total.segmentCount})
	phrases := make([]*phraseCount, 0, len(counts.renderings))
	for _, count := range counts.renderings {
		phrases = append(phrases, count.resolveExtension())
	}
	slices.SortFunc(phrases, func(a, b *phraseCount) int {
		return cmp.Or(cmp.Compare(b.quality, a.quality), slices.Compare(a.tokens, b.tokens), cmp.Compare(a.exampleSegment, b.exampleSegment))
	})
	for i, count := range phrases[:min(len(phrases), maxGroupRenderings)] {
		forms := make([]string, len(count.tokens))
		for i, token := range count.tokens {
			forms[i] = g.getType(chinese, token).Form
		}
		text := nlp.SpellKey(strings.Join(forms, nlp.KeySeparator)) // the words of a collocation are not adjacent in the text
		if counts.kind == termRow {
			text = g.texts[chinese].Text(count.tokens)
		}
		r := rendering{chinese: text, segmentCount: count.segmentCount, quality: count.quality, exampleScore: count.exampleScore}
		if i > 0 && count.segmentCount == 1 { // it is unlikely to be chosen, and examples are most of the rows' bytes
			r.exampleScore = 0
		} else {
			for language, s := range g.segments[count.exampleSegment-1] {
				r.examples[language] = g.texts[language].Text(s.tokens)
			}
		}
		addRow(g.out, g.domain, counts.kind, entry, r)
	}
}

// scoreExample prefers a clear rendering, in a sentence of moderate length whose translation is as long.
func scoreExample(quality int64, s segment) int64 {
	const idealLength = 16
	englishLength, chineseLength := len(s[english].tokens), len(s[chinese].tokens)
	deviation := max(englishLength-idealLength, idealLength-englishLength) + max(englishLength-chineseLength, chineseLength-englishLength)
	return 1 + quality*100/int64(20+deviation)
}
