package alignment

import (
	"slices"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
)

// countPairs renders each English collocation as the Chinese collocation whose two words best translate its own.
func (c *renderingCounter) countPairs() {
	const minQuality = 0.3
	tokens := c.segment[english].tokens
	for _, source := range c.segment[english].triples {
		head := nlp.Fold(c.getType(english, tokens[source.head]).Lemma)
		if source.particle >= 0 {
			head += " " + nlp.Fold(c.getType(english, tokens[source.particle]).Lemma)
		}
		entry := c.index.keys[computePairKey(source.relation, head, nlp.Fold(c.getType(english, tokens[source.dependent]).Lemma))]
		if entry == "" {
			continue
		}
		var bestQuality float32 = minQuality
		var best []batch.Token
		for _, target := range c.segment[chinese].triples {
			for _, translations := range [2][2]int32{{target.head, target.dependent}, {target.dependent, target.head}} {
				if quality := c.scoreTriple(source, translations[0], translations[1]); quality > bestQuality {
					first, second := c.extendWord(source.head, translations[0], translations[1]), c.extendWord(source.dependent, translations[1], translations[0])
					if relations.Table[target.relation].HeadFirst != (translations[0] == target.head) {
						first, second = second, first
					}
					bestQuality, best = quality, slices.Concat(first, second)
				}
			}
		}
		c.addOccurrence(pairRow, entry, bestQuality, best)
	}
}

// scoreTriple returns how well the Chinese tokens at head and dependent translate the words of source, from 0 to 1.
// The weaker link counts for less, because the verb of "make a decision" has no literal translation.
func (c *renderingCounter) scoreTriple(source triple, head, dependent int32) float32 {
	var strengths [2]float32
	for i, positions := range [2][2]int32{{source.head, head}, {source.dependent, dependent}} {
		if c.getWord(english, c.segment[english].tokens[positions[english]]).id < 0 || c.getWord(chinese, c.segment[chinese].tokens[positions[chinese]]).id < 0 {
			return 0
		}
		cell := c.findRow(english, int(positions[english]))*c.links.width + c.findRow(chinese, int(positions[chinese]))
		strengths[i] = max(c.links.byChinese[cell], c.links.byEnglish[cell])
	}
	return float32(max(strengths[0], strengths[1]) * min(1, 0.25+min(strengths[0], strengths[1])))
}

// extendWord returns the Chinese token at position, after those before it that translate the same English token
// or negate an adjective: 名字空间 for "namespace", 不必要 for "unnecessary". It stops at the pair's other word.
func (c *renderingCounter) extendWord(englishPosition, position, otherPosition int32) []batch.Token {
	const minLink = 0.4
	tokens, row, start := c.segment[chinese].tokens, c.findRow(english, int(englishPosition)), position
	isAdjective := c.getType(english, c.segment[english].tokens[englishPosition]).Tag == nlp.ADJ
	for ; start > 0 && start-1 != otherPosition && c.getWord(chinese, tokens[start-1]).id >= 0; start-- {
		isNegation := isAdjective && slices.Contains([]string{"不", "非", "无", "未"}, c.getType(chinese, tokens[start-1]).Form)
		if !isNegation && c.links.byChinese[row*c.links.width+c.findRow(chinese, int(start-1))] < minLink {
			break
		}
	}
	return tokens[start : position+1]
}
