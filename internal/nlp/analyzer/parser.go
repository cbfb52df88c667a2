package analyzer

import (
	"math/bits"
	"slices"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer/neuralnet"
)

// The transitions of the arc-hybrid system. The network's classes are the transitions, then the left-arc relations,
// then the right-arc relations; all share one hidden layer.
const (
	shift    = iota // push the next word
	leftArc         // pop the stack, and attach the popped word to the next word
	rightArc        // pop the stack, and attach the popped word to the new top
	moveCount
	parserClasses = moveCount + 2*nlp.DepRelCount
)

func getRelationOffset(move int) int { return moveCount + (move-leftArc)*nlp.DepRelCount }

// parser is a greedy transition-based parser. It builds one projective tree per sentence.
type parser struct {
	states []wordState
	nodes  []node  // 1-based, like heads; node 0 and the nodes after the last word are padding
	stack  []int32 // starts with stackPadding zeros
	next   int32
	last   int32
	rows   neuralnet.Rows
}

const stackPadding = 4

// node is a word with features of the dependents attached so far.
type node struct {
	entry     entry
	tag       uint32
	lookahead uint32 // summary of the tags between this word and the next punctuation
	// The two outermost dependents on each side, each as its relation and tag.
	left, right [2]uint32
	leftWord    uint32 // rank of the outermost left dependent, if it is below topWordCount
	marker      uint32 // likewise for its preposition or conjunction
	valency     uint32 // union of the valencyBits of its dependents
	class       uint32 // see getNodeClass
}

const topWordCount = 256

// valencyBits assigns a bit to each relation that a word has at most once or that marks its role.
var valencyBits = func() (bit [nlp.DepRelCount]uint32) {
	for i, name := range []string{"nsubj", "obj", "case", "mark", "cc", "cop", "aux", "det", "punct"} {
		bit[nlp.ParseDepRel(name)] = 1 << i
	}
	return bit
}()

const (
	valencySets = 1 << 9
	markerMask  = 0b11100
)

// lookaheadBits assigns a bit to each tag whose occurrence later in the clause affects attachment.
var lookaheadBits = [nlp.TagCount]uint32{nlp.VERB: 1, nlp.AUX: 2, nlp.SCONJ: 4, nlp.PART: 8, nlp.CCONJ: 16, nlp.ADP: 32}

const lookaheadValues = 256

func (p *parser) startSentence(states []wordState) {
	p.states, p.next, p.last = states, 1, int32(len(states))
	p.stack = append(p.stack[:0], make([]int32, stackPadding)...)
	p.nodes = slices.Grow(p.nodes[:0], len(states)+5)[:len(states)+5]
	p.nodes[0] = node{entry: paddingForm.entry, tag: noTag, class: noTag}
	for i := range 4 {
		p.nodes[len(states)+1+i] = p.nodes[0]
	}
	var lookahead, distance uint32
	for i := range slices.Backward(states) {
		state := &states[i]
		n := &p.nodes[i+1]
		*n = node{}
		n.entry, n.tag, n.class = state.entry, uint32(state.tag), getNodeClass(state.entry, state.tag)
		n.lookahead = lookahead*4 + min(uint32(bits.Len32(distance/2)), 3)
		lookahead, distance = lookahead|lookaheadBits[state.tag], distance+1
		if state.tag == nlp.PUNCT {
			lookahead, distance = 0, 0
		}
	}
}

// peek returns the word at the given stack depth, or 0.
func (p *parser) peek(depth int) int32 { return p.stack[len(p.stack)-1-depth] }

// getLegalMoves returns the legal transitions, which are none once only the root remains.
func (p *parser) getLegalMoves() (set neuralnet.Classes) {
	if p.next <= p.last {
		set |= neuralnet.NewSingleton(shift)
		if p.peek(0) != 0 {
			set |= neuralnet.NewSingleton(leftArc)
		}
	}
	if p.peek(1) != 0 {
		set |= neuralnet.NewSingleton(rightArc)
	}
	return set
}

func (p *parser) shift() {
	p.stack = append(p.stack, p.next)
	p.next++
}

// getArcHead returns the word that arc would attach the top of the stack to.
func (p *parser) getArcHead(arc int) int32 {
	if arc == leftArc {
		return p.next
	}
	return p.peek(1)
}

func (p *parser) attach(arc int, relation nlp.DepRel) {
	head, dependent := &p.nodes[p.getArcHead(arc)], &p.nodes[p.peek(0)]
	p.stack = p.stack[:len(p.stack)-1]
	child := 1 + uint32(relation)*noTag + dependent.tag
	head.valency |= valencyBits[relation]
	if arc == rightArc {
		head.right[0], head.right[1] = child, head.right[0]
		return
	}
	head.left[0], head.left[1], head.leftWord = child, head.left[0], dependent.entry.rankBelow(topWordCount)
	if valencyBits[relation]&markerMask != 0 {
		head.marker = head.leftWord
	}
}

// applyClass performs the transition that a class of the network stands for: a shift, or an arc with its relation.
func (p *parser) applyClass(class int) {
	if class == shift {
		p.shift()
		return
	}
	arc := leftArc + int(toBit(class >= getRelationOffset(rightArc)))
	state := &p.states[p.peek(0)-1]
	state.head, state.relation = p.getArcHead(arc), nlp.DepRel(class-getRelationOffset(arc))
	p.attach(arc, state.relation)
}

// advance performs transitions until one needs the network, and returns true, or until the tree is complete. A context
// determines the legal transitions, and its shortcut is one of them.
func (p *parser) advance(m *Model) bool {
	for {
		switch {
		case p.next > p.last && p.peek(1) == 0:
			p.states[p.peek(0)-1].relation = nlp.Root
			return false
		case p.peek(0) == 0:
			p.shift()
		default:
			shortcut := m.shortcuts.moves[p.getContext()]
			if shortcut == 0 {
				return true
			}
			p.applyClass(int(shortcut) - 1)
		}
	}
}

// applyNetwork performs the transition that the network predicts from the current features, and returns its class.
func (p *parser) applyNetwork(m *Model, hidden *neuralnet.Hidden, features neuralnet.Features) int {
	m.parser.Activate(hidden, features)
	class := m.parser.Predict(hidden, 0, p.getLegalMoves())
	if class != shift {
		offset := getRelationOffset(class)
		class = offset + m.parser.Predict(hidden, offset, m.Relations[class-leftArc][p.nodes[p.peek(0)].tag])
	}
	p.applyClass(class)
	return class
}

// parserCount is the number of sentences that are parsed in turns, so that the weights for one are prefetched while
// the others use the processor.
const parserCount = 3

// parseBatch parses the sentences of the batch.
func (a *Analyzer) parseBatch() {
	m, startedCount := a.model, 0
	var features [parserCount]neuralnet.Features
	var isActive [parserCount]bool
	for startedCount < len(a.sentenceEnds) || isActive != [parserCount]bool{} {
		for i := range a.parsers {
			p := &a.parsers[i]
			if isActive[i] {
				p.applyNetwork(m, &a.hidden, features[i])
				isActive[i] = p.advance(m)
			}
			for ; !isActive[i] && startedCount < len(a.sentenceEnds); startedCount++ {
				p.startSentence(a.getSentence(startedCount))
				isActive[i] = p.advance(m)
			}
			if isActive[i] {
				features[i] = p.extractFeatures()
				m.parser.Prefetch(features[i].Truncate(wordFeatureCount))
			}
		}
	}
	for i := range a.sentenceEnds {
		m.corrections.correctArcs(&a.forms, a.getSentence(i))
	}
}

// wordFeatureCount is the number of leading features that depend on words. Their rows are rarely in the CPU cache.
const wordFeatureCount = 13

// extractFeatures encodes the top of the stack (s0, with s1 below it) and the buffer (b0, b1).
func (p *parser) extractFeatures() neuralnet.Features {
	s0, s1, s2, s3 := &p.nodes[p.peek(0)], &p.nodes[p.peek(1)], &p.nodes[p.peek(2)], &p.nodes[p.peek(3)]
	b := (*[4]node)(p.nodes[p.next:])
	b0, b1, b2, b3 := &b[0], &b[1], &b[2], &b[3]
	const frequentWordCount, childValues, tagPairValues = 4096, 1 + nlp.DepRelCount*noTag, tagValues * tagValues
	distance := func(from, to int32) uint32 { return uint32(min(bits.Len32(uint32(to-from-1)), 7)) }
	return p.rows.Start().
		Add(s0.entry.rankBelow(frequentWordCount), frequentWordCount).
		Add(s1.entry.rankBelow(frequentWordCount), frequentWordCount).
		Add(b0.entry.rankBelow(frequentWordCount), frequentWordCount).
		Add(b1.entry.rankBelow(frequentWordCount/4), frequentWordCount/4).
		Add(s2.entry.rankBelow(topWordCount), topWordCount).
		Add(b2.entry.rankBelow(topWordCount), topWordCount).
		Add(s0.entry.topic(), clusterCount).
		Add(s1.entry.topic(), clusterCount).
		Add(b0.entry.topic(), clusterCount).
		Add(s0.entry.usage(), clusterCount).
		Add(s1.entry.usage(), clusterCount).
		Add(b0.entry.usage(), clusterCount).
		Add(b1.entry.usage(), clusterCount).
		Add(s0.tag*8+distance(p.peek(0), p.next), tagValues*8).
		Add(s1.tag*8+distance(p.peek(1), p.peek(0)), tagValues*8).
		Add(s0.tag*tagValues+b0.tag, tagPairValues).
		Add(s1.tag*tagValues+s0.tag, tagPairValues).
		Add(b0.tag*tagValues+b1.tag, tagPairValues).
		Add(s2.tag*tagValues+s3.tag, tagPairValues).
		Add(b2.tag*tagValues+b3.tag, tagPairValues).
		Add(b0.lookahead, lookaheadValues).
		Add(s0.left[0], childValues).
		Add(s0.left[1], childValues).
		Add(s0.right[0], childValues).
		Add(s0.right[1], childValues).
		Add(s1.left[0], childValues).
		Add(s1.right[0], childValues).
		Add(b0.left[0], childValues).
		Add(b0.left[1], childValues).
		Add(s0.valency, valencySets).
		Add(s1.valency, valencySets).
		Add(s2.valency, valencySets).
		Add(b0.valency, valencySets).
		Add(s0.marker, topWordCount).
		Add(s1.marker, topWordCount).
		Add(b0.marker, topWordCount).
		Add(s0.leftWord, topWordCount).
		Add(b0.leftWord, topWordCount)
}
