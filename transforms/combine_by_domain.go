package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/terms"
)

// NestingBlock names rows of terms, and of their containers under the terms' keys. Its key is their partition.
type NestingBlock shuffle.Block

// FeatureBlock names rows that a list's final ranking reads: word frequencies, or evidence. Its key is the list's bucket.
type FeatureBlock shuffle.Block

func init() {
	registerElement[NestingBlock]()
	registerElement[FeatureBlock]()
	beam.RegisterDoFn(&combineByDomainFn{})
}

// CombineByDomain sums the counts of candidates and of their words, and applies each domain's threshold.
func CombineByDomain(s beam.Scope, ngrams Collection[NGramCounts]) (Collection[NestingBlock], Collection[FeatureBlock]) {
	s = s.Scope("CombineByDomain")
	return parDo2(s, ngrams.job, &combineByDomainFn{}, beam.GroupByKey(s, ngrams.PCollection))
}

type combineByDomainFn struct {
	taskFn2[NestingBlock, FeatureBlock]
}

func (fn *combineByDomainFn) ProcessElement(_ context.Context, _ int, next func(*NGramCounts) bool, emitNesting func(int, NestingBlock), emitWords func(int, FeatureBlock)) error {
	blocks := toBlocks(collect(next))
	return fn.runTask(countingTerms, emitNesting, emitWords, func(t *task, emitNesting func(int, NestingBlock), emitWords func(int, FeatureBlock)) error {
		return sortAndScatter(t, shuffle.BucketCount, emitWords, func(words *shuffle.Sorter) error {
			return shuffleRows(t, blocks, t.plan.Partitions, emitNesting, func(rows *shuffle.MergeIterator, nesting *shuffle.Sorter) error {
				return terms.CombineByDomain(rows, t.plan.Stats, nesting, words)
			})
		})
	})
}
