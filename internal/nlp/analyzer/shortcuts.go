package analyzer

import "termsift/internal/nlp"

// shortcuts are the first stage of a cascade: tables of the small contexts in which a network almost always makes the
// same decision. Each element is that decision plus 1, or 0 if the network must decide. A model whose tables were not
// distilled has only zeros. See Model.DistillShortcuts.
type shortcuts struct {
	gapBands    []gapBands  // by getGapKey
	wordClasses []wordClass // by getWordKey
	gaps        []uint8     // by getGapContext
	tags        []uint8     // by getTagContext
	moves       []uint8     // by parser.getContext
}

// A context is a major value and two minor ones, which describe its left and right side.
type contextShape struct{ majorCount, minorCount uint32 }

func (s contextShape) getSize() int { return int(s.majorCount * s.minorCount * s.minorCount) }

var (
	gapContexts  = contextShape{gapShapeCount, bandCount}
	tagContexts  = contextShape{wordClassCount, neighborClassCount}
	moveContexts = contextShape{nodeClassCount * nodeClassCount * 4, tagValues}
)

// allocateMissing replaces each empty table with zeros. It reports whether all tables have their expected sizes.
func (s *shortcuts) allocateMissing() bool {
	return allocateIfEmpty(&s.gapBands, gapKeyCount) && allocateIfEmpty(&s.wordClasses, wordKeyCount) &&
		allocateIfEmpty(&s.gaps, gapContexts.getSize()) && allocateIfEmpty(&s.tags, tagContexts.getSize()) &&
		allocateIfEmpty(&s.moves, moveContexts.getSize())
}

func allocateIfEmpty[T any](table *[]T, size int) bool {
	if len(*table) == 0 {
		*table = make([]T, size)
	}
	return len(*table) == size
}

// gapBands holds, for each of a word's gap positions, four bits: how rarely the segmenter overrules the Viterbi path
// there.
type gapBands = uint16

const (
	gapBefore = iota
	gapAfter
	gapInside
	gapPositionCount
)

const (
	bandCount     = 16
	gapKeyCount   = rankedWords + categoryCount
	gapShapeCount = 4 * 4 * 4 * 2
)

// getGapKey identifies a ranked word by its rank, and any other by its category.
func getGapKey(e entry) uint32 { return e.rank() + toBit(e.rank() == 0)*(rankedWords+e.category()) }

// getGapContext returns the index in shortcuts.gaps of the gap between two cells.
func (s *shortcuts) getGapContext(cells *[2]cell) uint32 {
	left, right := &cells[0], &cells[1]
	inside := toBit(right.offset != 0)
	leftBand := uint32(s.gapBands[getGapKey(left.bestWord)]) >> (4 * (gapAfter + inside)) % bandCount
	rightBand := uint32(s.gapBands[getGapKey(right.bestWord)]) % bandCount
	gapShape := (min(uint32(right.offset), 3)*4+min(uint32(left.length)-1, 3))*4 + min(uint32(right.length)-1, 3)
	return ((gapShape*2+toBit(right.conflictLength() != 0))*bandCount+leftBand)*bandCount + rightBand
}

// wordClass groups words by how they are tagged. It is a class of the word itself, times 32, plus its class as a
// neighbor. Zero is the class of padding, and of words that were not seen.
type wordClass = uint16

const (
	wordClassCount     = 1024
	neighborClassCount = 1 + 24
	wordKeyCount       = (rankedWords + clusterCount + shapeCount) * 2
)

// getWordKey identifies a ranked word by its rank, a listed one by its usage, and any other by its shape; and tells
// whether it is in lower case.
func getWordKey(f *form) uint32 {
	identity := f.entry.rank()
	if identity == 0 {
		if identity = rankedWords + f.entry.usage(); f.entry.usage() == 0 {
			identity = rankedWords + clusterCount + uint32(f.shape)
		}
	}
	return identity*2 + toBit(f.shape != lowerCase)
}

// getTagContext returns the index in shortcuts.tags of a word between two others.
func getTagContext(forms *[3]*form) uint32 {
	left, word, right := forms[0], forms[1], forms[2]
	return (uint32(word.class/32)*neighborClassCount+uint32(left.class%32))*neighborClassCount + uint32(right.class%32)
}

const nodeClassCount = 32

// getNodeClass returns the rank of one of the most frequent words, or else the tag.
func getNodeClass(e entry, tag nlp.Tag) uint32 {
	isFrequent := toBit(e.rank()-1 < nodeClassCount-tagValues)
	return isFrequent*(noTag+e.rank()) + (1-isFrequent)*uint32(tag)
}

// getContext returns the index of the parser's state in shortcuts.moves.
func (p *parser) getContext() uint32 {
	s0, s1, b := &p.nodes[p.peek(0)], &p.nodes[p.peek(1)], (*[2]node)(p.nodes[p.next:])
	major := (s0.class*nodeClassCount+b[0].class)*4 + toBit(s0.left[0]|s0.right[0] != 0)*2 + toBit(b[0].left[0] != 0)
	return (major*tagValues+s1.tag)*tagValues + b[1].tag
}
