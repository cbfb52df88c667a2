package main

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"
)

// One in samplingInterval hashes is kept to estimate the number of distinct n-grams.
const samplingInterval = 128

// growth tracks the numbers of distinct unigrams, bigrams and trigrams as a text grows.
type growth struct {
	words        int
	suffixHashes [3]uint64 // hashes of the n-grams that end at the last word
	seen         [3]map[uint64]struct{}
	points       [][4]int // the word count and the three distinct counts, at each doubling
}

// addWord adds a word. An empty form ends a sentence.
func (g *growth) addWord(form string) {
	if form == "" {
		g.suffixHashes = [3]uint64{}
		return
	}
	word := xxh3.HashString(form)
	extend := func(prefixHash uint64) uint64 {
		if prefixHash == 0 {
			return 0
		}
		return bits.RotateLeft64(prefixHash, 23)*0x9E3779B97F4A7C15 ^ word
	}
	g.suffixHashes = [3]uint64{word, extend(g.suffixHashes[0]), extend(g.suffixHashes[1])}
	for n, hash := range g.suffixHashes {
		if hash != 0 && hash>>32%samplingInterval == 0 {
			if g.seen[n] == nil {
				g.seen[n] = map[uint64]struct{}{}
			}
			g.seen[n][hash] = struct{}{}
		}
	}
	if g.words++; g.words%1e6 == 0 && bits.OnesCount(uint(g.words/1e6)) == 1 {
		g.points = append(g.points, g.getPoint())
	}
}

func (g *growth) getPoint() [4]int {
	return [4]int{g.words, samplingInterval * len(g.seen[0]), samplingInterval * len(g.seen[1]), samplingInterval * len(g.seen[2])}
}

// formatTable formats each count with the Heaps exponent since the previous row.
func (g *growth) formatTable(title string) string {
	var table strings.Builder
	fmt.Fprintf(&table, "%-10s %19s %19s %19s\n", title, "distinct words", "2-grams", "3-grams")
	points := append(g.points, g.getPoint()) //nolint:gocritic // the last point must not be stored
	for i, p := range points {
		fmt.Fprintf(&table, "%10d", p[0])
		for n := 1; n < len(p); n++ {
			exponent := ""
			if i > 0 && p[0] > points[i-1][0] {
				exponent = fmt.Sprintf("(%.2f)", math.Log(float64(p[n])/float64(points[i-1][n]))/math.Log(float64(p[0])/float64(points[i-1][0])))
			}
			fmt.Fprintf(&table, " %12d %6s", p[n], exponent)
		}
		table.WriteByte('\n')
	}
	return table.String()
}
