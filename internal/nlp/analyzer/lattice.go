package analyzer

import (
	"math"
	"math/bits"
	"slices"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp/tokenizer"
)

const (
	rankedCharacters = 4096
	maxMatchLength   = 7         // maximum length of a lexicon match, in characters
	unknownCost      = costCount // cost of a character that is not in the lexicon
	cellPadding      = 2         // empty cells before the tokens
	endPadding       = 4         // empty cells after them
	longToken        = 'A'       // placeholder for a multi-letter token; occurs in no folded word
)

// lattice holds the lexicon matches in a batch of sentences, and the Viterbi path through them. It is built in several passes
// with few data-dependent branches.
type lattice struct {
	cells       []cell
	longMatches [maxMatchLength + 1][]entry // by length and token: the match that ends just before it; see cell.endLengths
	hasHardWrap bool                        // a line break may be inside a word

	// The lookups of the next pass.
	keys    []key
	starts  []uint32
	slots   []uint32
	entries []entry
}

// cell is one position of the lattice: a token and the lexicon matches at it.
type cell struct {
	unigram, bigram entry // the token alone, and with the next
	bestWord        entry // the word on the Viterbi path that contains the token
	folded          rune
	cost            uint32 // of the Viterbi path up to the token
	character       uint16
	length          uint8 // of bestWord
	offset          uint8 // of the token in bestWord
	// Lengths of the longest matches that start at the token, end just before it, and span the gap before it.
	starts, ends, spans uint8
	endLengths          uint8 // bit set of the lengths above 2 of the matches that end just before the token
	joinable            bool  // the token may continue the preceding word
	endsSentence        bool
	decision            uint8 // the class of the gap before the token
}

// build matches the lexicon against the tokens and computes the Viterbi path.
func (l *lattice) build(m *Model, tokens []tokenizer.Token) {
	clear(resize(&l.cells, cellPadding+len(tokens)+endPadding))
	l.readTokens(m, tokens)
	l.matchBigrams(m.lexicon)
	for length := uint8(3); length <= maxMatchLength && len(l.keys) > 0; length++ {
		l.extendMatches(m.lexicon, length)
	}
	l.findBestPath(len(tokens))
}

// readTokens fills each cell from its token, and queues a lookup for each joinable pair.
func (l *lattice) readTokens(m *Model, tokens []tokenizer.Token) {
	cells := l.cells[cellPadding:][:len(tokens)]
	keys, starts := resize(&l.keys, len(tokens)), resize(&l.starts, len(tokens))
	characters := resize(&l.slots, len(tokens))
	for i := range tokens {
		t := &tokens[i]
		first := t.First
		switch {
		case t.Kind == tokenizer.Number:
			first = '0'
		case t.Kind == tokenizer.Word && (t.End-t.Start > len("Ａ") || t.First < 0x80 && t.End-t.Start > 1):
			first = longTokenIndex
		case first >= longTokenIndex:
			first = 0
		}
		characters[i] = uint32(first)
	}
	prefetch.Gather(m.foldedWithRanks, characters)
	for i, character := range characters {
		cells[i].unigram = m.characterEntries[character%rankedCharacters]
	}
	var previousKey key
	var count, isOpen, wrapCount uint32 // isOpen: the previous token may be continued
	previousEnd := 0
	for i := range tokens {
		t, c := &tokens[i], &cells[i]
		folded, character := rune(characters[i]>>16), uint16(characters[i])
		if folded == 0 {
			folded = t.First
		}
		k := key(0).extend(folded)
		if character == 0 {
			c.unigram = m.lexicon.find(k)
		}
		isWordPart := toBit(t.Kind != tokenizer.Punctuation)
		joinable := isOpen & isWordPart
		c.folded, c.character, c.joinable, c.endsSentence = folded, character, joinable != 0, t.EndsSentence
		keys[count], starts[count] = previousKey.extend(folded), uint32(i-1)
		count += joinable
		wrapCount += joinable & toBit(t.Start != previousEnd)
		previousKey, previousEnd, isOpen = k, t.End, isWordPart&^toBit(t.SpaceAfter)&^toBit(t.EndsSentence)
	}
	l.keys, l.starts, l.hasHardWrap = keys[:count], starts[:count], wrapCount > 0
}

// findEntries performs the queued lookups.
func (l *lattice) findEntries(table lexicon) []entry {
	slots := resize(&l.slots, len(l.keys))
	for i, k := range l.keys {
		slots[i] = uint32(table.slot(k))
	}
	entries := resize(&l.entries, len(l.keys))
	for i, k := range l.keys {
		if i%prefetch.Distance == 0 {
			prefetch.Ahead(table, slots, i)
			prefetch.Ahead(table[min(probeWidth, len(table))-1:], slots, i)
		}
		entries[i] = table.find(k)
	}
	return entries
}

// matchBigrams performs the queued lookups, and queues one for each bigram that may start a longer word.
func (l *lattice) matchBigrams(table lexicon) {
	entries := l.findEntries(table)
	cells, keys, starts, count := l.cells[cellPadding:], l.keys, l.starts[:len(l.keys)], uint32(0)
	for i, k := range keys {
		start := starts[i]
		c, word := (*[3]cell)(cells[start:]), entries[i]
		length := uint8(2 * toBit(word.cost() != 0))
		c[0].bigram, c[0].starts, c[1].spans, c[2].ends = word, length, length, length
		keys[count], starts[count] = k.extend(c[2].folded), start
		count += uint32(word/prefixFlag%2) & toBit(c[2].joinable)
	}
	l.keys = keys[:count]
}

// extendMatches performs the queued lookups, of words of the given length, and queues the next.
func (l *lattice) extendMatches(table lexicon, length uint8) {
	entries := l.findEntries(table)
	matches := resize(&l.longMatches[length], len(l.cells))
	keys, starts, count := l.keys, l.starts[:len(l.keys)], uint32(0)
	for i, k := range keys {
		start := starts[i]
		c, word := l.cells[cellPadding+start:][:length+1], entries[i]
		if word.cost() != 0 {
			matches[start+uint32(length)] = word
			c[0].starts, c[length].ends = length, length
			c[length].endLengths |= 1 << length
			for j := uint8(1); j < length; j++ {
				c[j].spans = length
			}
		}
		keys[count], starts[count] = k.extend(c[length].folded), start
		count += uint32(word/prefixFlag%2) & toBit(c[length].joinable)
	}
	l.keys = keys[:count]
}

// findBestPath sets bestWord, length and offset in each cell. Of two paths of equal cost, the one whose last word is
// longer wins.
func (l *lattice) findBestPath(tokenCount int) {
	const lengthBits, noMatch = 3, 1 << 30
	var cost, previousCost uint32
	for end := 1; end <= tokenCount; end++ {
		c := (*[3]cell)(l.cells[cellPadding+end-2:])
		// A candidate is its path's cost, then maxMatchLength minus its length.
		best := min((cost+(c[1].unigram.cost()-1)%unknownCost+1)<<lengthBits|(maxMatchLength-1),
			(previousCost+c[0].bigram.cost())<<lengthBits|(maxMatchLength-2)|noMatch*toBit(c[0].bigram.cost() == 0))
		isBigram := -entry(best % 2) // all ones or zero
		word := c[1].unigram&^isBigram | c[0].bigram&isBigram
		for lengths := c[2].endLengths; lengths != 0; lengths &= lengths - 1 {
			length := bits.TrailingZeros8(lengths) & maxMatchLength
			match := l.longMatches[length][end]
			if candidate := (l.cells[cellPadding+end-length].cost+match.cost())<<lengthBits | uint32(maxMatchLength-length); candidate < best {
				best, word = candidate, match
			}
		}
		cost, previousCost = best>>lengthBits, cost
		c[2].cost, c[1].length, c[1].bestWord = cost, uint8(^best&maxMatchLength), word
	}
	var word entry
	var length, offset uint8
	cells := l.cells[cellPadding:][:tokenCount]
	for i := range slices.Backward(cells) {
		c := &cells[i]
		keep := -entry(toBit(offset != 0)) // all ones inside a word, and zero at its last token
		word = word&keep | c.bestWord&^keep
		length = length&uint8(keep) | c.length&^uint8(keep)
		offset = offset + c.length&^uint8(keep) - 1
		c.bestWord, c.length, c.offset = word, length, offset
	}
}

// conflictLength is nonzero if a match spans the gap before the token where the Viterbi path has a boundary or a
// shorter word.
func (c *cell) conflictLength() uint8 { return c.spans - uint8(toBit(c.offset != 0))*c.length }

// longTokenIndex is the index of longToken in Model.foldedWithRanks. Like every rune above it, U+FFFF has index 0.
const longTokenIndex = math.MaxUint16

// indexCharacters builds the tables that give a character's features with the fewest cache misses.
func (m *Model) indexCharacters() {
	if !m.Unspaced {
		return
	}
	m.foldedWithRanks = make([]uint32, longTokenIndex+1)
	for r := range rune(longTokenIndex) {
		m.foldedWithRanks[r] = uint32(m.fold(r))<<16 | uint32(m.getCharacterRank(m.fold(r)))
	}
	m.foldedWithRanks[longTokenIndex] = longToken<<16 | uint32(m.getCharacterRank(longToken))
	for r, rank := range m.characters {
		if rank != 0 {
			m.characterEntries[rank%rankedCharacters] = m.lexicon.find(key(0).extend(rune(r)))
		}
	}
}
