package alignment

import (
	"math"
	"math/bits"
	"slices"
)

// bead is a range of sentences in each language that translate each other.
type bead struct {
	start, end [2]int
	score      int
}

// A score is a log-likelihood ratio of "translation" to "unrelated", in units of 1/bitScore of a bit.
const (
	bitScore           = 16
	unmatchedStemScore = -bitScore * 3 / 4
	lengthMatchScore   = 2 * bitScore
	gapOpeningScore    = -2 * bitScore // a missing passage costs the same whatever its length
	maxSentenceStems   = 64            // the width of a match mask
)

// beadShapes are the sentence counts of a bead, by language, with their prior scores.
var beadShapes = []struct {
	counts [2]int
	score  int
}{{[2]int{1, 1}, 0}, {[2]int{2, 1}, -3 * bitScore}, {[2]int{1, 2}, -3 * bitScore}, {[2]int{3, 1}, -6 * bitScore}, {[2]int{1, 3}, -6 * bitScore}, {[2]int{2, 2}, -7 * bitScore}}

// sentenceAligner finds the best monotonic alignment of two texts, by dynamic programming in a band around anchors.
// Its evidence is sentence length, and the English stems that the Chinese sentence has or translates.
type sentenceAligner struct {
	stems       [2][][]int32 // by language and sentence; distinct
	lengths     [2][]int
	hasHan      []bool    // by Chinese sentence
	occurrences [][]int32 // by stem: the Chinese sentences that have it
	stemBits    []uint64  // by stem: its bit in the current English sentence's masks
	rows        []bandRow
}

// bandRow has the cells (i, j) of one i, for j from start. Cell (i, j) aligns the first i English sentences and the first j Chinese ones.
type bandRow struct {
	start      int
	cells      []cell
	stemScores []int // of a match of each stem of English sentence i-1; 0 if no Chinese sentence has it
}

type cell struct {
	mask  uint64 // the stems of English sentence i-1 that Chinese sentence j-1 has
	score int32  // of the best path to the cell
	shape int8   // of its last step: an index of beadShapes, skipEnglish or skipChinese
}

const skipEnglish, skipChinese = -1, -2

func (a *sentenceAligner) getCell(i, j int) *cell {
	if i < 0 || j < a.rows[i].start || j >= a.rows[i].start+len(a.rows[i].cells) {
		return nil
	}
	return &a.rows[i].cells[j-a.rows[i].start]
}

// computeLog2 approximates bitScore * log2(n) for n >= 1, linearly between powers of two.
func computeLog2(n int) int {
	exponent := bits.Len(uint(n)) - 1
	return exponent*bitScore + (n-1<<exponent)*bitScore>>exponent
}

// splitUnit divides a translation unit into beads that cover all of it.
func (a *sentenceAligner) splitUnit(v *vocabulary, sentences [2][]sentence) []bead {
	size := [2]int{len(sentences[english]), len(sentences[chinese])}
	if min(size[english], size[chinese]) == 1 {
		return []bead{{end: size}}
	}
	beads := a.findBeads(v, sentences)
	if len(beads) == 0 {
		return []bead{{end: size}}
	}
	beads[0].start, beads[len(beads)-1].end = [2]int{}, size
	for i := range beads[1:] {
		beads[i].end = beads[i+1].start
	}
	return beads
}

// alignText returns the reliable beads of two texts, or nil if they are not translations of each other.
func (a *sentenceAligner) alignText(v *vocabulary, sentences [2][]sentence) []bead {
	const minAlignedPercent, minMatchedPercent = 30, 35
	beads := a.findBeads(v, sentences)
	var reliable []bead
	var alignedLength, stemCount, matchCount int
	for i, b := range beads {
		// Chance matches are isolated, whereas a translated passage is a run of beads.
		isInRun := i > 0 && beads[i-1].end == b.start || i+1 < len(beads) && beads[i+1].start == b.end || len(a.lengths[english]) == 1
		if !isInRun && b.score < 20*bitScore || b.score < -2*bitScore {
			continue
		}
		if reliable = append(reliable, b); slices.Contains(a.hasHan[b.start[chinese]:b.end[chinese]], true) {
			alignedLength += sumRange(a.lengths[chinese], b.start[chinese], b.end[chinese])
			for i := b.start[english]; i < b.end[english]; i++ {
				stemCount, matchCount = stemCount+len(a.stems[english][i]), matchCount+bits.OnesCount64(a.mergeMasks(i, b))
			}
		}
	}
	chineseLength := 0
	for j, length := range a.lengths[chinese] {
		if a.hasHan[j] {
			chineseLength += length
		}
	}
	shorterLength := min(chineseLength, sumRange(a.lengths[english], 0, len(a.lengths[english])))
	if matchCount == 0 || alignedLength*100 < shorterLength*minAlignedPercent || matchCount*100 < stemCount*minMatchedPercent {
		return nil
	}
	return reliable
}

func sumRange(values []int, start, end int) (sum int) {
	for _, value := range values[start:end] {
		sum += value
	}
	return sum
}

// findBeads returns the beads of the best path, in order.
func (a *sentenceAligner) findBeads(v *vocabulary, sentences [2][]sentence) (beads []bead) {
	a.indexSentences(v, sentences)
	a.rows = a.rows[:0]
	for i, columns := range a.computeBand() {
		a.rows = append(a.rows, bandRow{start: columns[0], cells: make([]cell, columns[1]-columns[0]+1)})
		if i > 0 {
			a.matchStems(i)
		}
		for j := columns[0]; j <= columns[1]; j++ {
			a.fillCell(i, j)
		}
	}
	for end := [2]int{len(sentences[english]), len(sentences[chinese])}; end != [2]int{}; {
		switch shape := a.getCell(end[english], end[chinese]).shape; shape {
		case skipEnglish:
			end[english]--
		case skipChinese:
			end[chinese]--
		default:
			b := newBead(end, int(shape))
			b.score = a.scoreBead(b)
			beads, end = append(beads, b), b.start
		}
	}
	slices.Reverse(beads)
	return beads
}

func newBead(end [2]int, shape int) bead {
	counts := beadShapes[shape].counts
	return bead{start: [2]int{end[english] - counts[english], end[chinese] - counts[chinese]}, end: end}
}

func (a *sentenceAligner) indexSentences(v *vocabulary, sentences [2][]sentence) {
	for _, stems := range a.stems[chinese] {
		for _, stem := range stems {
			a.occurrences[stem] = a.occurrences[stem][:0]
		}
	}
	for len(a.occurrences) < len(v.stems) {
		a.occurrences, a.stemBits = append(a.occurrences, nil), append(a.stemBits, 0)
	}
	a.hasHan = a.hasHan[:0]
	for language := range sentences {
		a.stems[language], a.lengths[language] = a.stems[language][:0], a.lengths[language][:0]
		for index, s := range sentences[language] {
			stems, length, hasHan := make([]int32, 0, len(s.tokens)*(1+2*language)), 0, false
			for _, token := range s.tokens {
				w := v.getWord(language, token)
				length, hasHan = length+w.length, hasHan || w.isHan
				for _, stem := range w.stems {
					if found := a.occurrences[stem]; language == chinese && (len(found) == 0 || found[len(found)-1] != int32(index)) {
						a.occurrences[stem], stems = append(found, int32(index)), append(stems, stem)
					} else if language == english && len(stems) < maxSentenceStems && !slices.Contains(stems, stem) {
						stems = append(stems, stem)
					}
				}
			}
			a.stems[language], a.lengths[language] = append(a.stems[language], stems), append(a.lengths[language], length)
			if language == chinese {
				a.hasHan = append(a.hasHan, hasHan)
			}
		}
	}
}

// scoreStem returns the score of a match of stem, which is higher the fewer Chinese sentences have it.
func (a *sentenceAligner) scoreStem(stem int32) int {
	const smoothingCount = 30 // sentences, so that a match in a short text is evidence too
	if len(a.occurrences[stem]) == 0 {
		return 0
	}
	return max(1, computeLog2(len(a.lengths[chinese])+smoothingCount)-computeLog2(len(a.occurrences[stem]))-2*bitScore)
}

// matchStems sets the stem scores and the masks of row i.
func (a *sentenceAligner) matchStems(i int) {
	row, stems := &a.rows[i], a.stems[english][i-1]
	row.stemScores = make([]int, len(stems))
	for bit, stem := range stems {
		a.stemBits[stem], row.stemScores[bit] = 1<<bit, a.scoreStem(stem)
	}
	for j := max(row.start, 1); j < row.start+len(row.cells); j++ {
		var mask uint64
		for _, stem := range a.stems[chinese][j-1] {
			mask |= a.stemBits[stem]
		}
		row.cells[j-row.start].mask = mask
	}
	for _, stem := range stems {
		a.stemBits[stem] = 0
	}
}

func (a *sentenceAligner) fillCell(i, j int) {
	if i+j == 0 {
		return
	}
	current := a.getCell(i, j)
	current.score = math.MinInt32 / 2
	relax := func(score int32, shape int8) {
		if score > current.score {
			current.score, current.shape = score, shape
		}
	}
	for k, previous := range [2]*cell{a.getCell(i-1, j), a.getCell(i, j-1)} {
		if previous != nil && previous.shape >= 0 {
			relax(previous.score+gapOpeningScore, int8(skipEnglish-k))
		} else if previous != nil {
			relax(previous.score, int8(skipEnglish-k))
		}
	}
	for shape := range beadShapes {
		b := newBead([2]int{i, j}, shape)
		if previous := a.getCell(b.start[english], b.start[chinese]); previous != nil {
			relax(previous.score+int32(beadShapes[shape].score+a.scoreBead(b)), int8(shape))
		}
	}
}

// mergeMasks returns the stems of English sentence i that any Chinese sentence of b has.
func (a *sentenceAligner) mergeMasks(i int, b bead) (mask uint64) {
	for j := b.start[chinese]; j < b.end[chinese]; j++ {
		if c := a.getCell(i+1, j+1); c != nil {
			mask |= c.mask
		}
	}
	return mask
}

func (a *sentenceAligner) scoreBead(b bead) int {
	englishLength := sumRange(a.lengths[english], b.start[english], b.end[english])
	chineseLength := sumRange(a.lengths[chinese], b.start[chinese], b.end[chinese])
	difference, mean := englishLength-chineseLength, (englishLength+chineseLength)/2
	score := lengthMatchScore - difference*difference*bitScore/(20+6*mean+mean*mean/20)
	chanceScore := computeLog2(b.end[chinese] - b.start[chinese]) // more sentences match more stems by chance
	for i := b.start[english]; i < b.end[english]; i++ {
		stemScores := a.rows[i+1].stemScores
		score += len(stemScores) * unmatchedStemScore
		for mask := a.mergeMasks(i, b); mask != 0; mask &= mask - 1 {
			score += max(0, stemScores[bits.TrailingZeros64(mask)]-chanceScore) - unmatchedStemScore
		}
	}
	return score
}
