// Command shortcuts distills a model's shortcuts from its analysis of raw text, and rewrites the model file.
//
//	go run ./scripts/training/shortcuts -model en.model GENRE...
//
// Each GENRE is a file, directory or glob of text.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"slices"

	"termsift/internal/corpus"
	"termsift/internal/nlp/analyzer"
)

func main() {
	var limits analyzer.ShortcutLimits
	modelPath := flag.String("model", "", "the model file")
	genreBytes := flag.Int("genre-bytes", 4<<20, "the size of the sample of each genre")
	flag.Float64Var(&limits.Gaps, "gaps", 0.005, "the highest rate at which a shortcut may disagree with the segmenter")
	flag.Float64Var(&limits.Tags, "tags", 0.005, "the same for the tagger")
	flag.Float64Var(&limits.Moves, "moves", 0.005, "the same for the parser")
	flag.Parse()
	if err := rewriteModel(*modelPath, flag.Args(), *genreBytes, limits); err != nil {
		log.Fatal(err)
	}
}

func rewriteModel(path string, genres []string, genreBytes int, limits analyzer.ShortcutLimits) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	model, err := analyzer.ReadModel(data)
	if err != nil {
		return err
	}
	var texts []string
	for _, genre := range genres {
		sample, err := readSample(genre, genreBytes)
		if err != nil {
			return err
		}
		texts = append(texts, sample...)
	}
	model.DistillShortcuts(slices.Values(texts), limits)
	if data, err = model.MarshalBinary(); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644) //nolint:gosec // the model is public
}

// readSample returns evenly spaced pages of input, of about sampleBytes in all.
func readSample(input string, sampleBytes int) (sample []string, err error) {
	listing, err := corpus.List(context.Background(), []string{input}, "")
	if err != nil {
		return nil, err
	}
	var texts []string
	totalBytes := 0
	for _, shard := range listing.SplitIntoShards(1 << 30) {
		if _, err := shard.Read(context.Background(), corpus.Options{}, nil, func(page corpus.Page) error {
			texts, totalBytes = append(texts, page.Text), totalBytes+len(page.Text)
			return nil
		}); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(texts); i += totalBytes/sampleBytes + 1 {
		sample = append(sample, texts[i])
	}
	return sample, nil
}
