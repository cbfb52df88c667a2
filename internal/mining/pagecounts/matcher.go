package pagecounts

import (
	"math/bits"
	"slices"

	"termsift/internal/engine/hashtable"
	"termsift/internal/nlp/lang"
	"termsift/internal/nlp/langregistry"
)

// Matcher finds many pairs and their words in one pass over a text, without tagging or parsing it.
// Each target has an ID: the pairs from 0, in input order, and then the words. A Matcher is safe for concurrent use,
// with one scanner per goroutine.
//
// A pair can have a hundred wordings, so they are not enumerated. A trie of tokens finds the inflected forms of the
// words, and two words that are close enough are then looked up as a pair.
type Matcher struct {
	pairs []Pair
	words map[word]int32
	roles []role // by target ID

	tokens hashtable.Table // from a token's hash to its root-level node, which is also the token's ID
	edges  hashtable.Table // from a node and a token's ID to a node
	nodes  []node
	// pairIDs maps the result of packPairKey to 1 + the pair's ID.
	pairIDs         hashtable.Table
	requiresBetween orderSet
}

// orderSet is a bit set of a grammar's phrase orders.
type orderSet uint16

// packPairKey returns the key of two word IDs in the first order of a set.
func packPairKey(first, second int32, orders orderSet) uint64 {
	return hashtable.PackKey(first<<4|int32(bits.TrailingZeros16(uint16(orders))), second)
}

// role is the orders in which a word comes first, and those in which it comes second.
type role struct{ leads, follows orderSet }

// node is a trie node: a token sequence that is a prefix of some form.
type node struct {
	words       []int32  // the words of which it is a form
	between     orderSet // the orders in which it can occur between the two words
	hasChildren bool
}

// NewMatcher returns a Matcher for distinct pairs, in a language that has phrase orders.
func NewMatcher(language string, pairs []Pair) *Matcher {
	g := grammar{langregistry.Get(language)}
	m := &Matcher{
		pairs: pairs, words: map[word]int32{}, roles: make([]role, len(pairs)),
		tokens: hashtable.New(), edges: hashtable.New(), pairIDs: hashtable.New(),
		nodes: []node{{}}, // node 0 represents every unknown token
	}
	orderBits := map[*lang.PhraseOrder]orderSet{}
	for i, pair := range pairs {
		head, dependent := pair.getWords()
		for o := range g.PhraseOrders[pair.Relation] {
			order := &g.PhraseOrders[pair.Relation][o]
			if orderBits[order] == 0 {
				orderBits[order] = 1 << len(orderBits)
				if order.RequiresBetween {
					m.requiresBetween |= orderBits[order]
				}
				for _, between := range order.Between {
					m.addForm(between).between |= orderBits[order]
				}
			}
			first, second := m.addWord(g, head), m.addWord(g, dependent)
			if !order.HeadFirst {
				first, second = second, first
			}
			m.roles[first].leads |= orderBits[order]
			m.roles[second].follows |= orderBits[order]
			m.pairIDs.Add(packPairKey(first, second, orderBits[order]), int32(i+1))
		}
	}
	return m
}

// countTargets returns the number of pairs and words.
func (m *Matcher) countTargets() int { return len(m.roles) }

func (m *Matcher) addWord(g grammar, w word) int32 {
	targetID, known := m.words[w]
	if !known {
		targetID = int32(m.countTargets())
		m.words[w], m.roles = targetID, append(m.roles, role{})
		for _, form := range g.listForms(w) {
			if n := m.addForm(form); !slices.Contains(n.words, targetID) {
				n.words = append(n.words, targetID)
			}
		}
	}
	return targetID
}

func (m *Matcher) addForm(form string) *node {
	var nodeID int32
	for _, token := range new(tokenizer).tokenize(form) {
		next := m.getOrAddNode(&m.tokens, token)
		if nodeID != 0 {
			m.nodes[nodeID].hasChildren = true
			next = m.getOrAddNode(&m.edges, hashtable.PackKey(nodeID, next))
		}
		nodeID = next
	}
	return &m.nodes[nodeID]
}

// getOrAddNode returns the node that table maps key to, adding one if there is none.
func (m *Matcher) getOrAddNode(table *hashtable.Table, key uint64) int32 {
	if table.Get(key) == 0 {
		table.Add(key, int32(len(m.nodes)))
		m.nodes = append(m.nodes, node{})
	}
	return table.Get(key)
}

// scanner is one goroutine's scratch state for a Matcher.
type scanner struct {
	*Matcher
	tokenizer      tokenizer
	text           []int32 // the token IDs
	seen           []bool  // by target ID
	found          []int32
	partialMatches []partialMatch // first words that a second word can still follow
}

// partialMatch is a matched first word, and the token index at which the second word must start.
type partialMatch struct {
	word, nextIndex int32
	orders          orderSet
	isAdjacent      bool // no token separates the word from nextIndex
}

func (m *Matcher) newScanner() *scanner {
	return &scanner{Matcher: m, seen: make([]bool, m.countTargets())}
}

// scan returns the distinct IDs of the pairs and words in text. The slice is valid until the next call.
func (s *scanner) scan(text string) []int32 {
	s.text, s.found, s.partialMatches = s.text[:0], s.found[:0], s.partialMatches[:0]
	for _, token := range s.tokenizer.tokenize(text) { // a separate loop, so that the cache misses overlap
		s.text = append(s.text, s.tokens.Get(token))
	}
	for start, nodeID := range s.text {
		if nodeID == 0 {
			continue
		}
		kept := s.partialMatches[:0]
		for _, partialMatch := range s.partialMatches {
			if int(partialMatch.nextIndex) >= start {
				kept = append(kept, partialMatch)
			}
		}
		s.partialMatches = kept
		for end := start + 1; nodeID != 0; end++ {
			n := &s.nodes[nodeID]
			if len(n.words) > 0 || n.between != 0 {
				s.matchForm(n, int32(start), int32(end))
			}
			if !n.hasChildren || end == len(s.text) || s.text[end] == 0 {
				break
			}
			nodeID = s.edges.Get(hashtable.PackKey(nodeID, s.text[end]))
		}
	}
	for _, targetID := range s.found {
		s.seen[targetID] = false
	}
	return s.found
}

// matchForm processes the form that spans the tokens [start, end).
func (s *scanner) matchForm(n *node, start, end int32) {
	for _, first := range s.partialMatches {
		if first.nextIndex != start {
			continue
		}
		completeOrders := first.orders
		if first.isAdjacent {
			completeOrders &^= s.requiresBetween
		}
		for _, second := range n.words {
			for orders := completeOrders & s.roles[second].follows; orders != 0; orders &= orders - 1 {
				if pairID := s.pairIDs.Get(packPairKey(first.word, second, orders)); pairID != 0 {
					s.recordMatch(pairID - 1)
				}
			}
		}
		if orders := first.orders & n.between; orders != 0 && first.isAdjacent {
			s.partialMatches = append(s.partialMatches, partialMatch{first.word, end, orders, false})
		}
	}
	for _, word := range n.words {
		s.recordMatch(word)
		if orders := s.roles[word].leads; orders != 0 {
			s.partialMatches = append(s.partialMatches, partialMatch{word, end, orders, true})
		}
	}
}

func (s *scanner) recordMatch(targetID int32) {
	if !s.seen[targetID] {
		s.seen[targetID] = true
		s.found = append(s.found, targetID)
	}
}
