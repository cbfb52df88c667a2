package transforms

import (
	"context"
	"iter"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/alignment"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
)

// DocumentBlock names rows of one language's sentences. Its key is a partition of the groups of documents.
type DocumentBlock struct {
	Block         shuffle.Block
	LanguageIndex int
}

// RenderingBlock names rows that count the Chinese renderings of English entries. Its key is a partition of the domains.
type RenderingBlock shuffle.Block

func init() {
	registerElement[DocumentBlock]()
	registerElement[RenderingBlock]()
	beam.RegisterDoFn(&pairDocumentsFn{})
	beam.RegisterDoFn(&alignDocumentsFn{})
}

// PairDocuments reads the cached text of each shard. It sends each document to the partition of its translation,
// and emits the renderings that the text gives in parentheses.
func PairDocuments(s beam.Scope, shards Collection[LanguageShard]) (Collection[DocumentBlock], Collection[RenderingBlock]) {
	s = s.Scope("PairDocuments")
	return parDo2(s, shards.job, &pairDocumentsFn{}, beam.Reshuffle(s, shards.PCollection))
}

type pairDocumentsFn struct {
	taskFn2[DocumentBlock, RenderingBlock]
}

func (fn *pairDocumentsFn) ProcessElement(_ context.Context, _ int, input LanguageShard, emitDocuments func(int, DocumentBlock), emitGlosses func(int, RenderingBlock)) error {
	return fn.runTask(aligning, emitDocuments, emitGlosses, func(t *task, emitDocuments func(int, DocumentBlock), emitGlosses func(int, RenderingBlock)) error {
		emitBlock := func(partition int, block shuffle.Block) {
			emitDocuments(partition, DocumentBlock{block, input.LanguageIndex})
		}
		return sortAndScatter(t, t.plan.Partitions, emitGlosses, func(glosses *shuffle.Sorter) error {
			return sortAndScatter(t, t.plan.Partitions, emitBlock, func(documents *shuffle.Sorter) error {
				return t.pairShard(input.Name, documents, glosses)
			})
		})
	})
}

func (t *task) pairShard(name string, documents, glosses *shuffle.Sorter) error {
	var manifest shardanalysis.Manifest
	if err := shuffle.Load(t.ctx, t.job.Workspace.CachePath(name), &manifest); err != nil {
		return err
	}
	countEnglishWords := func(domain string) int64 {
		if index, exists := t.plan.Stats.DomainIndexes[domain]; exists {
			return t.plan.Stats.Domains[index].Words
		}
		return 0
	}
	var text batch.Batch
	for _, stored := range manifest.Batches {
		stored = stored.ResolvePaths(t.job.Workspace)
		encoded, err := stored.Text.ReadBlob(t.ctx)
		if err != nil {
			return err
		}
		text.Decode(encoded)
		alignment.AddGlosses(glosses, &text)
		if links, err := stored.ReadLinks(t.ctx); err != nil {
			return err
		} else if links != nil {
			alignment.AddDocuments(documents, &text, links, countEnglishWords)
		}
	}
	return nil
}

// AlignDocuments aligns the sentences and the words of each document and its translation, and counts the renderings
// of the English lists' rows.
func AlignDocuments(s beam.Scope, documents Collection[DocumentBlock]) Collection[RenderingBlock] {
	s = s.Scope("AlignDocuments")
	return parDo(s, documents.job, &alignDocumentsFn{}, beam.GroupByKey(s, documents.PCollection))
}

type alignDocumentsFn struct{ taskFn[RenderingBlock] }

func (fn *alignDocumentsFn) ProcessElement(_ context.Context, _ int, next func(*DocumentBlock) bool, emit func(int, RenderingBlock)) error {
	var blocks [2][]shuffle.Block
	for _, element := range collect(next) {
		blocks[element.LanguageIndex] = append(blocks[element.LanguageIndex], element.Block)
	}
	return fn.runTask(aligning, emit, func(t *task, emit func(int, RenderingBlock)) error {
		loadIndex, err := t.newIndexLoader()
		if err != nil {
			return err
		}
		return shuffleRows(t, blocks[0], t.plan.Partitions, emit, func(englishRows *shuffle.MergeIterator, out *shuffle.Sorter) error {
			return t.merge(blocks[1], func(chineseRows *shuffle.MergeIterator) error {
				return alignment.AlignDocuments(t.ctx, out, englishRows, chineseRows, loadIndex)
			})
		})
	})
}

// newIndexLoader returns a function that reads the leading rows of a domain's English lists.
func (t *task) newIndexLoader() (func(domain string) (*alignment.Index, error), error) {
	run, err := t.loadLists(BilingualCodes[0])
	return func(name string) (*alignment.Index, error) {
		index := new(alignment.Index)
		domain := findDomain(run.Domains, name)
		if domain == nil {
			return index, nil
		}
		if run.Settings.HasTerms() {
			for _, terms := range []iter.Seq2[mining.Term, error]{run.ReadTerms(t.ctx, *domain), run.ReadKeywords(t.ctx, *domain)} {
				if err := addLeadingRows(terms, index.AddTerm); err != nil {
					return nil, err
				}
			}
		}
		for _, relation := range alignment.ListRelations() {
			if name := relations.Names[relation]; domain.Pairs[name] > 0 {
				if err := addLeadingRows(run.ReadPairs(t.ctx, name, *domain), func(pair mining.Pair) { index.AddPair(relation, pair) }); err != nil {
					return nil, err
				}
			}
		}
		return index, nil
	}, err
}

func addLeadingRows[T any](rows iter.Seq2[T, error], add func(T)) error {
	rowCount := 0
	for row, err := range rows {
		if rowCount++; err != nil || rowCount > alignment.MaxListEntries {
			return err
		}
		add(row)
	}
	return nil
}
