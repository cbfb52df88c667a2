package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/terms"
)

// RankTable names the file of one list's terms.DomainRanks. Its key is a partition: each gets every table.
type RankTable struct {
	List int
	Path string
}

func init() {
	registerElement[RankTable]()
	beam.RegisterFunction(addHistogramsFn)
	beam.RegisterDoFn(&rankCValuesFn{})
}

// RankCValues sums each list's histograms, which gives the position of each C-value in the list.
func RankCValues(s beam.Scope, histograms Collection[Histogram]) Collection[RankTable] {
	s = s.Scope("RankCValues")
	return parDo(s, histograms.job, &rankCValuesFn{}, beam.CombinePerKey(s, addHistogramsFn, histograms.PCollection))
}

func addHistogramsFn(a, b Histogram) Histogram {
	return Histogram(terms.Histogram(a).Add(terms.Histogram(b)))
}

type rankCValuesFn struct{ taskFn[RankTable] }

func (fn *rankCValuesFn) ProcessElement(_ context.Context, list int, histogram Histogram, emit func(int, RankTable)) error {
	return fn.runTask(scoringTerms, emit, func(t *task, emit func(int, RankTable)) error {
		table := RankTable{list, t.newTempPath()}
		for partition := range t.plan.Partitions {
			emit(partition, table)
		}
		return shuffle.Save(t.ctx, table.Path, terms.Histogram(histogram).ComputeRanks())
	})
}
