package main

import (
	"math"
	"math/rand/v2"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// These rates make the numbers of distinct words and n-grams grow about as fast as in web text.
const (
	swapRate          = 0.25 // probability that a content word is replaced by another with the same tag
	syntheticNameRate = 0.04 // probability that a noun is replaced by a synthetic name
	// Synthetic names follow an unbounded Zipf distribution. This exponent gives a Heaps exponent of 1/1.6.
	zipfExponent, zipfOffset = 1.6, 1e5
)

// generator generates pages from real sentences of one domain, with some words replaced.
type generator struct {
	*source
	random  *rand.Rand
	zipf    *rand.Zipf
	byTag   [][nlp.TagCount][]uint32 // by domain: the type of every occurrence, so that sampling follows their frequencies
	letters []rune                   // of names
	growth  growth
	text    strings.Builder
}

func newGenerator(s *source) *generator {
	g := &generator{source: s, random: rand.New(rand.NewPCG(1, 2)), byTag: make([][nlp.TagCount][]uint32, len(s.domains))}
	g.zipf = rand.NewZipf(g.random, zipfExponent, zipfOffset, math.MaxInt64)
	for domain, pages := range s.domains {
		for _, page := range pages {
			for _, token := range s.Tokens[page.Start:page.End] {
				tag := s.Types[token.Type()].Tag
				g.byTag[domain][tag] = append(g.byTag[domain][tag], token.Type())
			}
		}
	}
	for _, t := range s.Types {
		if t.Tag == nlp.PROPN && len([]rune(t.Form)) == 3 {
			g.letters = append(g.letters, []rune(t.Form)...)
		}
	}
	return g
}

// generatePage generates sentences until the corpus has targetWordCount words.
func (g *generator) generatePage(domain, targetWordCount int) string {
	domain %= len(g.domains)
	g.text.Reset()
	for g.text.Len() == 0 || g.growth.words < targetWordCount {
		page := g.domains[domain][g.random.IntN(len(g.domains[domain]))]
		for _, token := range g.Tokens[page.Start:page.End] {
			if token == batch.Boundary {
				if g.text.WriteString("\n\n"); g.growth.words >= targetWordCount {
					break
				}
				g.growth.addWord("")
				continue
			}
			form := g.perturbWord(domain, g.Types[token.Type()])
			g.growth.addWord(form)
			if g.text.WriteString(form); token.SpaceAfter() {
				g.text.WriteByte(' ')
			}
		}
	}
	return g.text.String()
}

func (g *generator) perturbWord(domain int, word nlp.WordType) string {
	noun := word.Tag == nlp.NOUN || word.Tag == nlp.PROPN
	if !noun && word.Tag != nlp.VERB && word.Tag != nlp.ADJ && word.Tag != nlp.NUM {
		return word.Form
	}
	switch draw := g.random.Float64(); {
	case noun && draw < syntheticNameRate && g.letters != nil:
		var spelling rand.PCG
		spelling.Seed(g.zipf.Uint64(), 0)
		name := make([]rune, 3)
		for i := range name { // each character comes from the same position in a real name
			name[i] = g.letters[spelling.Uint64()%uint64(len(g.letters)/3)*3+uint64(i)]
		}
		return string(name)
	case draw > 1-swapRate:
		others := g.byTag[domain][word.Tag]
		return g.Types[others[g.random.IntN(len(others))]].Form
	}
	return word.Form
}
