package alignment

import "slices"

// wordModel is a pair of lexical translation models, one for each direction, that are trained to agree: a link counts
// by the product of its two posteriors. Identical words and dictionary entries are a prior, which the corpus can outweigh.
type wordModel struct {
	pairs []wordPair
	// probabilities has, by pair and then language, the probability of the pair given that language's word.
	probabilities [][2]float32
	segments      []modelSegment
	totals        [2][]float32 // by language and word ID: the expected count of the word
	links         linkMatrix
}

// wordPair is an English word and a Chinese word that occur in one segment.
type wordPair struct {
	ids          [2]int32
	prior, count float32
}

// modelSegment has the content words of a segment.
type modelSegment struct {
	positions [2][]uint8 // by language: the index of each content word's token
	pairs     []int32    // row-major, with a row for each English word: indexes of wordModel.pairs
}

// linkMatrix has the posteriors of one segment's links, row-major like modelSegment.pairs.
type linkMatrix struct {
	width int
	// byChinese is the probability that the Chinese word translates the English one, among all English words.
	// byEnglish is the converse.
	byChinese, byEnglish []float32
	sums                 []float32
}

const (
	iterationCount = 3
	minLinkCount   = 0.001 // skipping smaller links saves most cache misses
	// The pseudo-counts of a pair.
	identityPrior, dictionaryPrior = 2, 0.6
	// smoothingCount keeps a rare word from translating everything in its few sentences.
	smoothingCount = 2
	// nullProbability is that of a word that translates nothing.
	nullProbability = 0.002
)

func trainWordModel(v *vocabulary, segments []segment) *wordModel {
	m := &wordModel{segments: make([]modelSegment, len(segments))}
	m.indexPairs(v, segments)
	m.probabilities = make([][2]float32, len(m.pairs))
	for i, pair := range m.pairs {
		initial := 0.02 + float32(pair.prior/2)
		m.probabilities[i] = [2]float32{initial, initial}
	}
	for range iterationCount {
		for i := range m.segments {
			links := m.computeLinks(i)
			for cell, pair := range m.segments[i].pairs {
				if count := float32(links.byChinese[cell] * links.byEnglish[cell]); count >= minLinkCount {
					m.pairs[pair].count += count
				}
			}
		}
		m.updateProbabilities(len(v.ids))
	}
	return m
}

// indexPairs numbers the pairs of each English word consecutively, so that a row of a segment reads adjacent memory.
func (m *wordModel) indexPairs(v *vocabulary, segments []segment) {
	type row struct{ chineseStart, cellStart, width int32 }
	rows := make([][]row, len(v.ids))                                         // by English word ID
	words := [2][]*word{make([]*word, len(v.ids)), make([]*word, len(v.ids))} // by language and ID
	var chineseIDs []int32                                                    // of all segments' content words
	cellCount := 0
	for i, s := range segments {
		chineseStart := len(chineseIDs)
		for _, language := range [2]int{chinese, english} {
			positions := make([]uint8, 0, len(s[language].tokens))
			for position, token := range s[language].tokens {
				w := v.getWord(language, token)
				if w.id < 0 {
					continue
				}
				if positions, words[language][w.id] = append(positions, uint8(position)), w; language == chinese {
					chineseIDs = append(chineseIDs, w.id)
				} else {
					width := len(chineseIDs) - chineseStart
					rows[w.id], cellCount = append(rows[w.id], row{int32(chineseStart), int32(cellCount), int32(width)}), cellCount+width
				}
			}
			m.segments[i].positions[language] = positions
		}
	}
	cells := make([]int32, cellCount)
	m.pairs = make([]wordPair, 0, cellCount/4)
	pairNumbers := make([]int32, len(v.ids)) // by Chinese word ID, for the current English word; 1-based
	for id, wordRows := range rows {
		previousPairCount := int32(len(m.pairs))
		for _, r := range wordRows {
			for column, chineseID := range chineseIDs[r.chineseStart:][:r.width] {
				if pairNumbers[chineseID] <= previousPairCount {
					m.pairs = append(m.pairs, newWordPair(words[english][id], words[chinese][chineseID]))
					pairNumbers[chineseID] = int32(len(m.pairs))
				}
				cells[int(r.cellStart)+column] = pairNumbers[chineseID] - 1
			}
		}
	}
	for i := range m.segments {
		s := &m.segments[i]
		size := len(s.positions[english]) * len(s.positions[chinese])
		s.pairs, cells = cells[:size], cells[size:]
	}
}

func newWordPair(source, target *word) wordPair {
	pair := wordPair{ids: [2]int32{source.id, target.id}}
	if source.id == target.id {
		pair.prior = identityPrior
	} else if slices.ContainsFunc(source.stems, func(stem int32) bool { return slices.Contains(target.stems, stem) }) {
		pair.prior = dictionaryPrior
	}
	return pair
}

func (m *wordModel) updateProbabilities(wordCount int) {
	for language := range m.totals {
		m.totals[language] = make([]float32, wordCount)
	}
	for i := range m.pairs {
		pair := &m.pairs[i]
		pair.count += float32(pair.prior * min(1, pair.count))
		m.totals[english][pair.ids[english]] += pair.count
		m.totals[chinese][pair.ids[chinese]] += pair.count
	}
	for i := range m.pairs {
		pair := &m.pairs[i]
		for language, id := range pair.ids {
			// The floor keeps every value a normal number: arithmetic on subnormal ones is slow.
			m.probabilities[i][language] = max(1e-7, pair.count/(m.totals[language][id]+smoothingCount))
		}
		pair.count = 0
	}
}

// computeLinks returns the posteriors of segment index. They are valid until the next call.
func (m *wordModel) computeLinks(index int) *linkMatrix {
	s, links := &m.segments[index], &m.links
	height, width := len(s.positions[english]), len(s.positions[chinese])
	links.width = width
	links.byChinese = slices.Grow(links.byChinese[:0], len(s.pairs))[:len(s.pairs)]
	links.byEnglish = slices.Grow(links.byEnglish[:0], len(s.pairs))[:len(s.pairs)]
	links.sums = slices.Grow(links.sums[:0], width)[:width]
	for column := range links.sums {
		links.sums[column] = nullProbability
	}
	distanceScale := 1 / float32(2*height*width+1)
	for row := range height {
		byChinese, byEnglish := links.byChinese[row*width:][:width], links.byEnglish[row*width:][:width]
		var rowSum float32 = nullProbability
		for column, pair := range s.pairs[row*width:][:width] {
			distance := (2*row+1)*width - (2*column+1)*height
			weight := 1 - float32(float32(max(distance, -distance))*distanceScale) // prefers the diagonal
			weight = float32(weight * weight)
			probabilities := &m.probabilities[pair]
			byChinese[column], byEnglish[column] = float32(probabilities[english]*weight), float32(probabilities[chinese]*weight)
			links.sums[column] += byChinese[column]
			rowSum += byEnglish[column]
		}
		scale := 1 / rowSum
		for column := range byEnglish {
			byEnglish[column] *= scale
		}
	}
	for column, sum := range links.sums {
		scale := 1 / sum
		for cell := column; cell < len(links.byChinese); cell += width {
			links.byChinese[cell] *= scale
		}
	}
	return links
}
