package shardanalysis

import (
	"context"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/collocations"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/terms"
	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/conllu"
)

// worker holds one thread's analyzer and counters, whose buffers are reused across batches.
type worker struct {
	settings    mining.Parameters
	analyzer    *analyzer.Analyzer
	builder     batch.Builder
	termCounter terms.Counter
	pairCounter collocations.Counter
	encoded     shuffle.Fields
}

// writeBatch analyzes pages, and writes their text and counts to file. The output is deterministic.
func (w *worker) writeBatch(ctx context.Context, pages []corpus.Page, file *shuffle.File) (b Batch, err error) {
	b.Links = writeLinks(pages, file)
	if b.Sizes, err = w.analyzePages(ctx, pages); err != nil {
		return b, err
	}
	w.encoded = w.builder.AppendEncoding(w.encoded[:0])
	b.Text = file.WriteDenseBlob(w.encoded)
	if w.settings.HasTerms() {
		b.Candidates = w.termCounter.CountNGrams(&w.builder.Batch, corpusstats.NewPattern(w.settings), file)
	}
	if w.settings.HasCollocations() {
		b.Pairs = w.pairCounter.CountTriples(&w.builder.Batch, file)
	}
	return b, nil
}

func (w *worker) analyzePages(ctx context.Context, pages []corpus.Page) (corpusstats.Sizes, error) {
	s := w.settings
	w.analyzer.TrimVocabulary()
	w.builder.Reset(batch.Options{
		JoinHyphens: corpusstats.NewPattern(s).JoinsHyphens(), Triples: s.HasCollocations(),
		MinSentenceWords: s.MinSentenceWords, MaxSentenceWords: s.MaxSentenceWords,
	})
	var (
		sizes           = corpusstats.Sizes{}
		size            corpusstats.Size
		inputVocabulary nlp.Vocabulary // of CoNLL-U pages, which are already analyzed
	)
	addSentence := func(sentence []nlp.Word) {
		size.Words += int64(len(sentence))
		w.builder.AddSentence(sentence)
	}
	for i, p := range pages {
		pages[i], size = corpus.Page{}, corpusstats.Size{} // release the text to the garbage collector
		page, firstTripleIndex, err := batch.Page{Domain: p.Domain, Source: p.Source, ID: p.ID}, len(w.builder.Triples), ctx.Err()
		switch {
		case err != nil:
		case p.CoNLLU:
			w.builder.StartPage(page, &inputVocabulary)
			err = conllu.ReadSentences(p.Text, &inputVocabulary, addSentence)
		default:
			w.builder.StartPage(page, w.analyzer.Vocabulary())
			w.analyzer.Analyze(p.Text, addSentence)
		}
		if err != nil {
			return nil, err
		}
		if p.ChunkIndex == 0 {
			size.Pages = 1
		}
		for _, t := range w.builder.Triples[firstTripleIndex:] {
			size.Triples[t.Relation]++
		}
		sizes.Add(p.Domain, size)
	}
	return sizes, nil
}
