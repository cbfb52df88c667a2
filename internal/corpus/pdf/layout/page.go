// Package layout arranges the positioned words of a document into paragraphs in reading order.
//
// Words form lines, running headers are removed by comparing nearby pages, stacked lines form blocks, a recursive
// XY cut orders the blocks, and wrapped lines are joined. All arithmetic is in integers, so that the result is the
// same on every processor. Distances are relative to a line's height, which is about 1.2 em.
package layout

// UnitsPerPoint is the resolution of coordinates.
const UnitsPerPoint = 20

// Box is a rectangle, with y downward.
type Box struct{ Left, Top, Right, Bottom int }

// Word is a run of characters without whitespace.
type Word struct {
	Text        string // not empty
	First, Last Box    // of its first and last characters, from above the ascenders to below the descenders
}

// Page holds the words of a page in the file's order.
type Page struct {
	Bounds Box
	Words  []Word
}

func (b Box) getWidth() int  { return b.Right - b.Left }
func (b Box) getHeight() int { return b.Bottom - b.Top }

func (b Box) unite(other Box) Box {
	return Box{min(b.Left, other.Left), min(b.Top, other.Top), max(b.Right, other.Right), max(b.Bottom, other.Bottom)}
}

func (b Box) overlapsHorizontally(other Box) bool {
	return b.Left < other.Right && other.Left < b.Right
}

// sharesRow reports whether the boxes overlap by half of the smaller height.
func (b Box) sharesRow(other Box) bool {
	return 2*(min(b.Bottom, other.Bottom)-max(b.Top, other.Top)) >= min(b.getHeight(), other.getHeight())
}

// rotate turns the box by a quarter, so that downward becomes rightward.
func (b Box) rotate() Box { return Box{Left: b.Top, Top: -b.Right, Right: b.Bottom, Bottom: -b.Left} }

func getDistance(a, b int) int { return max(a-b, b-a) }

// countQuarterTurns returns how many calls to Box.rotate make the word run rightward.
func (w Word) countQuarterTurns() int {
	dx, dy := w.Last.Left-w.First.Left, w.Last.Top-w.First.Top
	switch {
	case getDistance(dx, 0) > max(dy, -dy)/8 || getDistance(dy, 0) < w.First.getHeight()/2:
		return 0
	case dy > 0:
		return 1
	}
	return 3
}

// rotateUpright rotates the page so that most of its text runs rightward.
func (p *Page) rotateUpright() {
	var byteCounts [4]int
	for _, word := range p.Words {
		byteCounts[word.countQuarterTurns()] += len(word.Text)
	}
	turnCount := 0
	for candidate, byteCount := range byteCounts {
		if byteCount > byteCounts[turnCount] {
			turnCount = candidate
		}
	}
	for range turnCount {
		p.Bounds = p.Bounds.rotate()
		for i := range p.Words {
			p.Words[i].First, p.Words[i].Last = p.Words[i].First.rotate(), p.Words[i].Last.rotate()
		}
	}
}
