package layout

import (
	"cmp"
	"slices"
)

// block is a stack of lines, each of which is the only one directly below its predecessor.
type block struct {
	Box
	lines    []*line
	minPitch int  // the least distance between the tops of consecutive lines
	isProse  bool // the block is wide, and most of its lines are full
}

const (
	maxLineCount  = 4000 // per page; the search for neighbors is quadratic at worst
	minProseWidth = 9    // in line heights
	maxCutDepth   = 16
)

// orderLines returns lines, which is sorted by Top, in reading order.
func orderLines(lines []*line) []*line {
	if len(lines) > maxLineCount {
		for _, line := range lines {
			line.block = &block{Box: line.Box}
		}
		return sortByIndex(lines)
	}
	return orderBlocks(buildBlocks(lines), 0)
}

func sortByIndex(lines []*line) []*line {
	slices.SortFunc(lines, func(a, b *line) int { return cmp.Compare(a.index, b.index) })
	return lines
}

func buildBlocks(lines []*line) (blocks []*block) {
	predecessors, successorCounts := make([]*line, len(lines)), map[*line]int{}
	for i, current := range lines {
		var nearest *line
		for j := i - 1; j >= 0 && current.Top-lines[j].Top <= current.height*8/3; j-- { // allows for double spacing
			switch above := lines[j]; {
			case above.sharesRow(current.Box):
				above.hasRowNeighbor, current.hasRowNeighbor = true, true
			case !above.overlapsHorizontally(current.Box):
				continue
			case nearest == nil:
				nearest, predecessors[i] = above, above
				successorCounts[above]++
			case !above.overlapsHorizontally(nearest.Box) && above.Bottom > nearest.Top: // current spans two columns
				predecessors[i] = nil
			}
		}
	}
	for i, current := range lines {
		if above := predecessors[i]; above != nil && successorCounts[above] == 1 && hasSimilarHeight(above, current) {
			current.block = above.block
		} else {
			current.block = &block{Box: current.Box}
			blocks = append(blocks, current.block)
		}
		current.block.Box, current.block.lines = current.block.unite(current.Box), append(current.block.lines, current)
	}
	for _, block := range blocks {
		block.markFullLines()
	}
	return blocks
}

// markFullLines takes the right margin from nearby lines, since the margin moves around figures and quotations.
func (b *block) markFullLines() {
	const windowRadius = 3
	fullCount := 0
	for i, current := range b.lines {
		margin := current.Right
		for _, neighbor := range b.lines[max(0, i-windowRadius):min(len(b.lines), i+windowRadius+1)] {
			margin = max(margin, neighbor.Right)
		}
		nextWordWidth := 4 * current.height // the next line is in another block
		if i+1 < len(b.lines) {
			nextWordWidth = b.lines[i+1].firstWordWidth
			if pitch := b.lines[i+1].Top - current.Top; i == 0 || pitch < b.minPitch {
				b.minPitch = pitch
			}
		}
		current.isFull = current.Right+nextWordWidth+current.height >= margin
		if current.isFull && i+1 < len(b.lines) && 3*current.getWidth() >= 2*b.getWidth() && isWide(current) {
			fullCount++
		}
	}
	b.isProse = fullCount > 0 && 5*fullCount >= 3*(len(b.lines)-1)
}

// orderBlocks reads columns from left to right, and bands from top to bottom. A table keeps the file's order.
func orderBlocks(blocks []*block, depth int) (lines []*line) {
	groups := splitColumns(blocks)
	if len(groups) == 1 {
		groups = splitBands(blocks)
	} else if isTable(blocks) {
		for _, block := range blocks {
			lines = append(lines, block.lines...)
		}
		return sortByIndex(lines)
	}
	if len(groups) > 1 && depth < maxCutDepth {
		for _, group := range groups {
			lines = append(lines, orderBlocks(group, depth+1)...)
		}
		return lines
	}
	slices.SortFunc(blocks, func(a, b *block) int { return cmp.Compare(a.lines[0].index, b.lines[0].index) })
	for _, block := range blocks {
		lines = append(lines, block.lines...)
	}
	return lines
}

// isTable reports whether at most half of the lines of side-by-side blocks are prose.
func isTable(blocks []*block) bool {
	proseExcess := 0
	for _, block := range blocks {
		if block.isProse {
			proseExcess += len(block.lines)
		} else {
			proseExcess -= len(block.lines)
		}
	}
	return proseExcess <= 0
}

// splitAtGaps groups the blocks whose intervals overlap, in ascending order.
func splitAtGaps(blocks []*block, getInterval func(*block) (start, end int)) (groups [][]*block) {
	sorted := slices.SortedStableFunc(slices.Values(blocks), func(a, b *block) int {
		startA, _ := getInterval(a)
		startB, _ := getInterval(b)
		return cmp.Compare(startA, startB)
	})
	var groupEnd int
	for _, block := range sorted {
		start, end := getInterval(block)
		if len(groups) == 0 || start >= groupEnd {
			groups, groupEnd = append(groups, nil), end
		}
		groups[len(groups)-1], groupEnd = append(groups[len(groups)-1], block), max(groupEnd, end)
	}
	return groups
}

func splitColumns(blocks []*block) [][]*block {
	return splitAtGaps(blocks, func(b *block) (int, int) { return b.Left, b.Right })
}

// splitBands cuts at horizontal whitespace, except where the same columns continue below it.
func splitBands(blocks []*block) (bands [][]*block) {
	const maxMergedCount = 200 // bounds the repeated sorting
	getInterval := func(b *block) (int, int) { return b.Top + b.lines[0].height/4, b.Bottom - b.lines[0].height/4 }
	for _, band := range splitAtGaps(blocks, getInterval) {
		if last := len(bands) - 1; last >= 0 && len(bands[last]) < maxMergedCount && len(splitColumns(bands[last])) > 1 {
			if merged := slices.Concat(bands[last], band); len(splitColumns(merged)) > 1 {
				bands[last] = merged
				continue
			}
		}
		bands = append(bands, band)
	}
	return bands
}
