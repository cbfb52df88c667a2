package analyzer

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"termsift/internal/nlp"
)

// ShortcutLimits holds, for each network, the highest estimated rate at which a shortcut may disagree with it.
type ShortcutLimits struct{ Gaps, Tags, Moves float64 }

// DistillShortcuts replaces the model's shortcuts with ones learned from its own analysis of raw texts, which it reads
// twice. The model must not be in use.
func (m *Model) DistillShortcuts(texts iter.Seq[string], limits ShortcutLimits) {
	m.shortcuts = shortcuts{}
	m.shortcuts.allocateMissing()
	m.learnWordClasses(texts)

	gaps, tags, moves := outcomeCounts{}, outcomeCounts{}, outcomeCounts{}
	a := New(m, Options{})
	var p parser
	a.forEachTaggedBatch(texts, func() {
		a.forEachJoinableGap(func(cells *[2]cell) { gaps.add(m.shortcuts.getGapContext(cells), cells[1].decision) })
		for i, word := range a.tagger.words {
			if allowsShortcuts(word.casing) && a.states[i].class != 0 {
				tags.add(getTagContext((*[3]*form)(a.tagger.forms[word.position-1:])), uint8(a.states[i].tag))
			}
		}
		for i := range a.sentenceEnds {
			for p.startSentence(a.getSentence(i)); p.advance(m); {
				context := p.getContext()
				moves.add(context, uint8(p.applyNetwork(m, &a.hidden, p.extractFeatures())))
			}
		}
	})
	m.shortcuts.gaps = gaps.buildTable(gapContexts, limits.Gaps)
	m.shortcuts.tags = tags.buildTable(tagContexts, limits.Tags)
	m.shortcuts.moves = moves.buildTable(moveContexts, limits.Moves)
	for context, shortcut := range m.shortcuts.moves {
		if hasNoHead := uint32(context)/tagValues%tagValues == noTag; hasNoHead && int(shortcut) > getRelationOffset(rightArc) {
			m.shortcuts.moves[context] = 0 // backing off gave an illegal transition
		}
	}
}

// forEachTaggedBatch calls visit with each batch in a.states.
func (a *Analyzer) forEachTaggedBatch(texts iter.Seq[string], visit func()) {
	for text := range texts {
		a.TrimVocabulary()
		scanner := a.model.newScanner(text)
		for a.tagNextBatch(&scanner) {
			visit()
		}
	}
}

func (a *Analyzer) forEachJoinableGap(visit func(cells *[2]cell)) {
	for i := 1; i < len(a.segmenter.cells); i++ {
		if cells := a.segmenter.cells; cells[i].joinable {
			visit((*[2]cell)(cells[i-1:]))
		}
	}
}

// learnWordClasses fills the gap bands and the word classes.
func (m *Model) learnWordClasses(texts iter.Seq[string]) {
	type gapCounts [gapPositionCount]struct{ total, overruled float64 }
	gapsByKey, tagsByKey := make([]gapCounts, gapKeyCount), make([][nlp.TagCount]int, wordKeyCount)
	a := New(m, Options{})
	a.forEachTaggedBatch(texts, func() {
		a.forEachJoinableGap(func(cells *[2]cell) {
			left, right := &cells[0], &cells[1]
			addGap := func(word entry, position int) {
				counts := &gapsByKey[getGapKey(word)][position]
				counts.total++
				counts.overruled += float64(toBit((right.offset > 0) != (right.decision == join)))
			}
			if right.offset > 0 {
				addGap(right.bestWord, gapInside)
			} else {
				addGap(left.bestWord, gapAfter)
				addGap(right.bestWord, gapBefore)
			}
		})
		for i, state := range a.states {
			if allowsShortcuts(a.tagger.words[i].casing) {
				tagsByKey[getWordKey(state.form)][state.tag]++
			}
		}
	})
	for gapKey, counts := range gapsByKey {
		for position, c := range counts {
			m.shortcuts.gapBands[gapKey] |= gapBands(computeBand(c.overruled, c.total, 1.5, bandCount)) << (4 * position)
		}
	}
	m.shortcuts.wordClasses = assignWordClasses(tagsByKey)
}

// computeBand quantizes the smoothed rate of exceptions logarithmically: a higher band has fewer.
func computeBand(exceptionCount, total, bandsPerBit float64, count int) int {
	const priorExceptions, priorTotal = 0.3, 2
	return min(int(-bandsPerBit*math.Log2((exceptionCount+priorExceptions)/(total+priorTotal))), count-1)
}

// assignWordClasses gives each of the most frequent ambiguous keys a class of its own, and groups the others by their
// two most frequent tags and the share of the first.
func assignWordClasses(tagsByKey [][nlp.TagCount]int) []wordClass {
	type profile struct{ wordKey, first, second, band, caseBit int }
	const ownClassCount, minTotal, minPureBand = 400, 5, 3
	ambiguousTags := []nlp.Tag{nlp.NOUN, nlp.VERB, nlp.ADJ, nlp.PROPN, nlp.ADP, nlp.PRON}
	profiles, exceptionCounts, totals := map[int]profile{}, map[int]int{}, map[int]int{}
	for wordKey, counts := range tagsByKey {
		for _, count := range counts {
			totals[wordKey] += count
		}
		first := slices.Index(counts[:], slices.Max(counts[:]))
		exceptionCounts[wordKey], counts[first] = totals[wordKey]-counts[first], 0
		band := computeBand(float64(exceptionCounts[wordKey]), float64(totals[wordKey]), 0.8, 7)
		profiles[wordKey] = profile{-1, first, slices.Index(counts[:], slices.Max(counts[:])), band, wordKey % 2}
	}
	for _, wordKey := range rankByCount(exceptionCounts, minTotal, ownClassCount) {
		p := profiles[wordKey]
		p.wordKey = wordKey
		profiles[wordKey] = p
	}
	classes, classByProfile := make([]wordClass, wordKeyCount), map[profile]int{}
	for _, wordKey := range rankByCount(totals, minTotal, len(totals)) {
		p := profiles[wordKey]
		if _, ok := classByProfile[p]; !ok && len(classByProfile) < wordClassCount-1 {
			classByProfile[p] = len(classByProfile) + 1
		}
		neighborClass := 1 + p.first
		if p.band < minPureBand {
			neighborClass = 1 + nlp.TagCount + 1 + slices.Index(ambiguousTags, nlp.Tag(p.first))
		}
		classes[wordKey] = wordClass(classByProfile[p]*32 + neighborClass)
	}
	return classes
}

// outcomeCounts counts a network's decisions by context.
type outcomeCounts map[uint32]*distribution

// distribution counts decisions.
type distribution struct {
	total  float64
	counts map[uint8]float64
}

func (o outcomeCounts) add(context uint32, outcome uint8) { o.addCount(context, outcome, 1) }

func (o outcomeCounts) addCount(context uint32, outcome uint8, count float64) {
	d := o[context]
	if d == nil {
		d = &distribution{counts: map[uint8]float64{}}
		o[context] = d
	}
	d.total += count
	d.counts[outcome] += count
}

// estimateProbability returns the outcome's share of d, which may be nil, smoothed towards prior.
func (d *distribution) estimateProbability(outcome uint8, prior float64) float64 {
	const priorWeight = 4
	if d == nil {
		return prior
	}
	return (d.counts[outcome] + float64(priorWeight*prior)) / (d.total + priorWeight)
}

func (d *distribution) findMode() (mode uint8) {
	bestCount := 0.0
	for outcome, count := range d.counts {
		if cmp.Or(cmp.Compare(count, bestCount), cmp.Compare(mode, outcome)) > 0 {
			mode, bestCount = outcome, count
		}
	}
	return mode
}

// buildTable returns the shortcuts whose estimated error rate is at most limit. The estimate for a context backs off
// to those with one minor value, and then to its major value.
func (o outcomeCounts) buildTable(shape contextShape, limit float64) []uint8 {
	n := shape.minorCount
	byMajor, byLeft, byRight := outcomeCounts{}, outcomeCounts{}, outcomeCounts{}
	for context, d := range o {
		for outcome, count := range d.counts {
			byMajor.addCount(context/n/n, outcome, count)
			byLeft.addCount(context/n, outcome, count)
			byRight.addCount(context/n/n*n+context%n, outcome, count)
		}
	}
	table := make([]uint8, shape.getSize())
	for context := range uint32(len(table)) {
		major := byMajor[context/n/n]
		if major == nil {
			continue
		}
		outcome := cmp.Or(o[context], major).findMode()
		prior := major.estimateProbability(outcome, 0.5)
		prior = (byLeft[context/n].estimateProbability(outcome, prior) + byRight[context/n/n*n+context%n].estimateProbability(outcome, prior)) / 2
		if 1-o[context].estimateProbability(outcome, prior) <= limit {
			table[context] = outcome + 1
		}
	}
	return table
}
