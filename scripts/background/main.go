// Command background builds a frequency table for package background, and writes it to standard output.
//
//	go run ./scripts/background -lang zh [-words jieba/dict.txt] GENRE... > zh.rates
//
// Each GENRE is a file, directory or glob of text. A key's rate is the squared mean of the square roots of its
// per-genre rates (Rosengren's adjusted frequency), which discounts keys that are frequent in only one genre.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"strings"

	"termsift/internal/corpus"
	"termsift/internal/mining/candidate"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/background"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/langregistry"
)

// minPageCount is the number of pages, over all genres, below which a key is omitted.
const minPageCount = 3

// genre holds the counts of one text genre, by spelling.
type genre struct {
	wordCount float64
	counts    map[string]float64
}

func main() {
	language := flag.String("lang", "", "zh or en")
	wordList := flag.String("words", "", "an additional genre: lines of a word and its count")
	flag.Parse()
	if err := writeTable(*language, *wordList, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func writeTable(language, wordList string, inputs []string) error {
	var genres []genre
	pageCounts := map[string]int{}
	for _, input := range inputs {
		g, err := countText(language, input, pageCounts)
		if err != nil {
			return err
		}
		genres = append(genres, g)
	}
	if wordList != "" {
		g, err := readWordList(wordList, pageCounts)
		if err != nil {
			return err
		}
		genres = append(genres, g)
	}
	rates := map[string]float64{}
	for key, n := range pageCounts {
		if n >= minPageCount {
			rates[key] = computeAdjustedRate(genres, key)
		}
	}
	_, err := os.Stdout.WriteString(string(background.NewTable(rates)))
	return err
}

// computeAdjustedRate weights each genre by the square root of its size.
func computeAdjustedRate(genres []genre, key string) float64 {
	var roots, weights float64
	for _, g := range genres {
		roots += math.Sqrt(g.counts[key])
		weights += math.Sqrt(g.wordCount)
	}
	return (roots / weights) * (roots / weights)
}

// countText counts the words and the candidates of a genre, and adds their page counts to pageCounts.
func countText(language, input string, pageCounts map[string]int) (genre, error) {
	g, ctx := genre{counts: map[string]float64{}}, context.Background()
	model, err := langregistry.LoadModel(language)
	if err != nil {
		return g, err
	}
	listing, err := corpus.List(ctx, []string{input}, "")
	if err != nil {
		return g, err
	}
	analyzer, pattern := analyzer.New(model, analyzer.Options{}), candidate.Pattern{Name: candidate.Standard, Language: language, MinWords: 2, MaxWords: 3}
	var builder batch.Builder
	for _, shard := range listing.SplitIntoShards(math.MaxInt64) {
		_, err := shard.Read(ctx, corpus.Options{Language: language}, nil, func(page corpus.Page) error {
			builder.Reset(batch.Options{JoinHyphens: true})
			builder.StartPage(batch.Page{}, analyzer.Vocabulary())
			analyzer.Analyze(page.Text, func(sentence []nlp.Word) {
				g.wordCount += float64(len(sentence))
				builder.AddSentence(sentence)
			})
			for key, n := range countPage(&builder.Batch, pattern) {
				g.counts[key] += n
				pageCounts[key]++
			}
			return nil
		})
		if err != nil {
			return g, err
		}
	}
	return g, nil
}

func countPage(b *batch.Batch, pattern candidate.Pattern) map[string]float64 {
	counts, finder := map[string]float64{}, pattern.NewFinder(b)
	for start := range b.Tokens {
		lengths, key := finder.FindLengths(uint32(start)), ""
		for n := 1; n == 1 || lengths.HasLongerThan(n-1); n++ {
			if key += finder.Keys[b.Tokens[start+n-1].Type()]; key != "" && (n == 1 || lengths.Has(n)) {
				counts[key]++
			}
		}
	}
	return counts
}

// readWordList reads a genre from a word list. Each word's count is also used as its page count.
func readWordList(path string, pageCounts map[string]int) (genre, error) {
	g := genre{counts: map[string]float64{}}
	data, err := os.ReadFile(path)
	if err != nil {
		return g, err
	}
	for line := range strings.Lines(string(data)) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		count, _, _ := strings.Cut(rest, " ")
		n, err := strconv.Atoi(count)
		if err != nil {
			return g, fmt.Errorf("%s: %q is not a word and its count", path, line)
		}
		g.wordCount += float64(n)
		g.counts[nlp.Fold(word)] += float64(n)
		pageCounts[nlp.Fold(word)] += n
	}
	return g, nil
}
