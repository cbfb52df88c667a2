package main

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"termsift/internal/corpus"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/langregistry"
)

// source is the analyzed real corpus.
type source struct {
	batch.Batch
	domains [][]batch.Span // the pages of each domain
	growth  growth
}

func readSource(ctx context.Context, language string, inputs []string) (*source, error) {
	model, err := langregistry.LoadModel(language)
	if err != nil {
		return nil, err
	}
	listing, err := corpus.List(ctx, inputs, "")
	if err != nil {
		return nil, err
	}
	analyzer := analyzer.New(model, analyzer.Options{})
	var builder batch.Builder
	builder.Reset(batch.Options{})
	for _, shard := range listing.SplitIntoShards(math.MaxInt64) {
		_, err := shard.Read(ctx, corpus.Options{Language: language}, nil, func(page corpus.Page) error {
			builder.StartPage(batch.Page{Domain: page.Domain}, analyzer.Vocabulary())
			analyzer.Analyze(page.Text, func(sentence []nlp.Word) { builder.AddSentence(sentence) })
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	s, pages := &source{Batch: builder.Batch}, map[string][]batch.Span{}
	for _, page := range s.Pages {
		if page.Tokens.End > page.Tokens.Start {
			pages[page.Domain] = append(pages[page.Domain], page.Tokens)
		}
		for _, token := range s.Tokens[page.Tokens.Start:page.Tokens.End] {
			s.growth.addWord(s.Types[token.Type()].Form)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		s.domains = append(s.domains, pages[name])
	}
	if s.domains == nil {
		return nil, errors.New("no input pages; pass a real corpus as INPUT")
	}
	return s, nil
}
