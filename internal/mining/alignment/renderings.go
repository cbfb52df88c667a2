package alignment

import (
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// renderingCounter finds the rendering of each occurrence of an entry in a group's segments.
type renderingCounter struct {
	*group
	model  *wordModel
	counts map[string]*entryCounts // by Entry.key

	segmentIndex int
	segment      segment
	positions    [2][]uint8
	links        *linkMatrix
	equalRows    []int // the buffer of listEqualRows
}

func (g *group) countRenderings() {
	c := renderingCounter{group: g, model: trainWordModel(g.vocabulary, g.segments), counts: map[string]*entryCounts{}}
	for i, s := range g.segments {
		c.segmentIndex, c.segment, c.positions, c.links = i, s, c.model.segments[i].positions, c.model.computeLinks(i)
		c.countTerms()
		c.countPairs()
	}
	for entry, counts := range c.counts {
		g.addRows(entry, counts)
	}
}

// addOccurrence counts the current segment for an entry, and for its rendering unless tokens is nil.
func (c *renderingCounter) addOccurrence(kind byte, entry string, quality float32, tokens []batch.Token, extensions ...[]batch.Token) {
	counts := c.counts[entry]
	if counts == nil {
		counts = &entryCounts{kind: kind}
		c.counts[entry] = counts
	}
	o := occurrence{segmentNumber: c.segmentIndex + 1, quality: int64(quality * qualityScale)}
	if counts.total.add(o); tokens != nil {
		o.exampleScore = scoreExample(o.quality, c.segment)
		c.addRendering(counts, o, tokens, extensions...)
	}
}

func (c *renderingCounter) countTerms() {
	tokens := c.segment[english].tokens
	for start, first := range tokens {
		var spelling strings.Builder
		for end := start + 1; end <= len(tokens) && c.getWord(english, first).isLetter; end++ {
			last := c.getWord(english, tokens[end-1])
			if !last.isLetter && c.getType(english, tokens[end-1]).Form != "-" {
				break
			}
			spelling.WriteString(last.matchKey)
			entry, isPrefix := c.index.keys[spelling.String()]
			if !isPrefix {
				break
			}
			if entry != "" && last.isLetter && !isFiniteVerb(c.getType(english, tokens[end-1])) {
				c.countTerm(entry, start, end)
			}
		}
	}
}

func isFiniteVerb(wordType *nlp.WordType) bool {
	return wordType.Tag == nlp.VERB && !strings.HasSuffix(wordType.Form, "ing")
}

// findRow returns the index of the first content word of language at or after a token position.
func (c *renderingCounter) findRow(language, position int) int {
	row, _ := slices.BinarySearch(c.positions[language], uint8(position))
	return row
}

// computeShare returns the probability that the Chinese word in column translates any occurrence of the English words in rows.
func (c *renderingCounter) computeShare(rows []int, column int) (share float32) {
	for _, row := range rows {
		share += c.links.byChinese[row*c.links.width+column]
	}
	return share
}

// listEqualRows returns the English content words that equal one of those from firstRow to before endRow.
func (c *renderingCounter) listEqualRows(firstRow, endRow int) []int {
	rows := c.equalRows[:0]
	pairs, width := c.model.segments[c.segmentIndex].pairs, c.links.width
	for row := range c.positions[english] {
		for other := firstRow; other < endRow && width > 0; other++ {
			if pairs[row*width] == pairs[other*width] {
				rows = append(rows, row)
				break
			}
		}
	}
	c.equalRows = rows
	return rows
}

// countTerm counts the Chinese phrase that best translates the English tokens from start to before end.
// Each word of the phrase should translate the term, and each word of the term should be translated.
func (c *renderingCounter) countTerm(entry string, start, end int) {
	const minShare, minQuality = 0.45, 0.45
	firstRow, endRow, width := c.findRow(english, start), c.findRow(english, end), c.links.width
	equalRows, tokens, positions := c.listEqualRows(firstRow, endRow), c.segment[chinese].tokens, c.positions[chinese]
	var shareBuffer [maxSegmentTokens]float32
	shares := shareBuffer[:width]
	for column := range shares {
		shares[column] = c.computeShare(equalRows, column)
	}
	var bestScore, quality float32
	var bestFirst, bestLast int
	for first := range shares {
		var shareSum float32
		for last := first; shares[first] > minShare/2 && last < min(width, first+2*(endRow-firstRow)+2); last++ {
			if last > first && !c.canExtend(first, last) {
				break
			}
			shareSum += shares[last]
			coverage, minCoverage := c.computeCoverage(firstRow, endRow, first, last)
			length := float32(last - first + 1)
			score := shareSum - float32(minShare*length) + coverage
			if score > bestScore && !c.isGloss(start, int(positions[first]), int(positions[last])+1) {
				bestScore, bestFirst, bestLast = score, first, last
				quality = float32(shareSum/length*(minCoverage+coverage/float32(endRow-firstRow))) / 2
			}
		}
	}
	if quality < minQuality {
		c.addOccurrence(termRow, entry, 0, nil)
		return
	}
	from, to := positions[bestFirst], positions[bestLast]+1
	extensions := make([][]batch.Token, 0, 2)
	if bestFirst > 0 && positions[bestFirst-1] == from-1 && c.isUnclaimed(bestFirst-1, firstRow, endRow) {
		extensions = append(extensions, tokens[from-1:to])
	}
	if bestLast+1 < width && positions[bestLast+1] == to && c.isUnclaimed(bestLast+1, firstRow, endRow) {
		extensions = append(extensions, tokens[from:to+1])
	}
	c.addOccurrence(termRow, entry, min(quality, 1), tokens[from:to], extensions...)
}

// isUnclaimed reports whether the Chinese word in column may be part of a term, and translates no English word
// outside the rows from firstRow to before endRow.
func (c *renderingCounter) isUnclaimed(column, firstRow, endRow int) bool {
	const maxLink = 0.3
	if !c.getWord(chinese, c.segment[chinese].tokens[c.positions[chinese][column]]).mayExtendTerm {
		return false
	}
	for row := range c.positions[english] {
		if cell := row*c.links.width + column; (row < firstRow || row >= endRow) && min(c.links.byEnglish[cell], c.links.byChinese[cell]) > maxLink {
			return false
		}
	}
	return true
}

// canExtend reports whether the phrase from column first may include column last: it is a new word, and no punctuation precedes it.
func (c *renderingCounter) canExtend(first, last int) bool {
	tokens, positions := c.segment[chinese].tokens, c.positions[chinese]
	for _, token := range tokens[positions[last-1]+1 : positions[last]] {
		if form := c.getType(chinese, token).Form; !slices.Contains([]string{"的", "之", "和", "与", "或", "-", "/"}, form) {
			return false
		}
	}
	return !slices.ContainsFunc(tokens[positions[first]:positions[last]], func(token batch.Token) bool {
		return token.Type() == tokens[positions[last]].Type()
	})
}

// computeCoverage returns the sum and the minimum, over the English words in the rows, of how well the columns translate
// the word, relative to its best translation in the segment.
func (c *renderingCounter) computeCoverage(firstRow, endRow, firstColumn, lastColumn int) (sum, minimum float32) {
	minimum = 1
	for row := firstRow; row < endRow; row++ {
		links := c.links.byEnglish[row*c.links.width:][:c.links.width]
		coverage := slices.Max(links[firstColumn:lastColumn+1]) / max(0.2, slices.Max(links))
		sum, minimum = sum+coverage, min(minimum, coverage)
	}
	return sum, minimum
}

// isGloss reports whether the Chinese tokens from start to before end repeat, in parentheses, the English term at englishStart.
func (c *renderingCounter) isGloss(englishStart, start, end int) bool {
	tokens := c.segment[chinese].tokens
	for ; start > 0 && c.getWord(chinese, tokens[start-1]).isLetter && !c.getWord(chinese, tokens[start-1]).isHan; start-- {
		englishStart--
	}
	return start > 0 && isOpeningParenthesis(c.getType(chinese, tokens[start-1]).Form) &&
		!slices.ContainsFunc(tokens[start:end], func(token batch.Token) bool { return c.getWord(chinese, token).isHan }) &&
		(englishStart <= 0 || !isOpeningParenthesis(c.getType(english, c.segment[english].tokens[englishStart-1]).Form))
}
