package alignment

import (
	"slices"
	"sort"
)

// bandMargin is the distance, in sentences, that an alignment may deviate from the line through the anchors.
const bandMargin = 10

// computeBand returns the first and last Chinese position of each row of the search, from row 0.
func (a *sentenceAligner) computeBand() [][2]int {
	englishCount, chineseCount := len(a.lengths[english]), len(a.lengths[chinese])
	points := [][2]int{{0, 0}}
	if min(englishCount, chineseCount) > bandMargin {
		points = append(points, selectIncreasing(a.findAnchors())...)
	}
	points = append(points, [2]int{englishCount, chineseCount})
	centers := make([]int, englishCount+1)
	for k, to := range points[1:] {
		from := points[k]
		for i := from[english]; i <= to[english]; i++ {
			centers[i] = from[chinese] + (to[chinese]-from[chinese])*(i-from[english])/max(1, to[english]-from[english])
		}
	}
	band := make([][2]int, len(centers))
	for i := range band {
		band[i] = [2]int{0, min(chineseCount, centers[min(englishCount, i+bandMargin)]+bandMargin)}
		if i > bandMargin {
			band[i][0] = max(0, centers[i-bandMargin]-bandMargin)
		}
	}
	return band
}

// findAnchors pairs each English sentence with the Chinese one that shares the most rare stems, if it is the clear best.
func (a *sentenceAligner) findAnchors() (anchors [][2]int) {
	const maxOccurrenceCount, minScore, minMargin = 60, 8 * bitScore, 2 * bitScore
	scores := make([]int, len(a.lengths[chinese]))
	var candidates []int32
	for i, stems := range a.stems[english] {
		candidates = candidates[:0]
		for _, stem := range stems {
			if occurrences := a.occurrences[stem]; len(occurrences) <= maxOccurrenceCount {
				stemScore := a.scoreStem(stem)
				for _, j := range occurrences {
					if scores[j] == 0 {
						candidates = append(candidates, j)
					}
					scores[j] += stemScore
				}
			}
		}
		best, bestScore, secondScore := 0, 0, 0
		for _, j := range candidates {
			if scores[j] > bestScore {
				best, bestScore, secondScore = int(j), scores[j], bestScore
			} else {
				secondScore = max(secondScore, scores[j])
			}
			scores[j] = 0
		}
		if bestScore >= minScore && bestScore-secondScore >= minMargin {
			anchors = append(anchors, [2]int{i, best})
		}
	}
	return anchors
}

// selectIncreasing returns a longest subsequence of anchors whose Chinese positions increase.
func selectIncreasing(anchors [][2]int) (selected [][2]int) {
	var tails []int // by length - 1: the anchor that ends the best subsequence
	predecessors := make([]int, len(anchors))
	for index, anchor := range anchors {
		length := sort.Search(len(tails), func(k int) bool { return anchors[tails[k]][chinese] >= anchor[chinese] })
		if predecessors[index] = -1; length > 0 {
			predecessors[index] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, index)
		}
		tails[length] = index
	}
	if len(tails) > 0 {
		for index := tails[len(tails)-1]; index >= 0; index = predecessors[index] {
			selected = append(selected, anchors[index])
		}
	}
	slices.Reverse(selected)
	return selected
}
