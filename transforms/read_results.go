package transforms

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/mining"
	"termsift/internal/output/results"
)

// Term is a row of a domain's term list. The manual's page on results defines the columns.
type Term struct {
	Domain string
	TermRow
}

// TermRow is the columns of a term list. The alias keeps the embedded field from hiding the column Term.
type TermRow = mining.Term

// Collocation is a row of a collocation list. Domain is empty in the whole corpus's lists.
type Collocation struct {
	Domain   string
	Relation string
	mining.Pair
}

// tableRef names one table of a published run.
type tableRef struct {
	Directory string
	Domain    results.Domain
	Relation  string // empty for terms
}

func init() {
	registerElement[Term]()
	registerElement[Collocation]()
	registerElement[tableRef]()
	beam.RegisterDoFn(&listTablesFn{})
	beam.RegisterDoFn(&readTermsFn{})
	beam.RegisterDoFn(&readCollocationsFn{})
}

// ReadTerms returns the run's listed terms as a PCollection<Term>.
func ReadTerms(s beam.Scope, run Collection[PublishedRun]) beam.PCollection {
	s = s.Scope("ReadTerms")
	tables := beam.ParDo(s, &listTablesFn{Job: run.job}, run.PCollection)
	return beam.ParDo(s, &readTermsFn{run.job}, beam.Reshuffle(s, tables))
}

// ReadCollocations returns the run's pairs as a PCollection<Collocation>.
func ReadCollocations(s beam.Scope, run Collection[PublishedRun]) beam.PCollection {
	s = s.Scope("ReadCollocations")
	tables := beam.ParDo(s, &listTablesFn{Job: run.job, Collocations: true}, run.PCollection)
	return beam.ParDo(s, &readCollocationsFn{run.job}, beam.Reshuffle(s, tables))
}

type listTablesFn struct {
	Job          JobRef
	Collocations bool // in place of terms
}

func (fn *listTablesFn) ProcessElement(ctx context.Context, _ int, published PublishedRun, emit func(tableRef)) error {
	run, err := results.Open(fn.Job.applyTo(ctx), published.Directory)
	if err != nil {
		return err
	}
	if !fn.Collocations {
		for _, domain := range run.Domains {
			emit(tableRef{Directory: run.Directory, Domain: domain})
		}
		return nil
	}
	for _, domain := range append(run.Domains, run.Corpus) {
		for relation := range domain.Pairs {
			emit(tableRef{run.Directory, domain, relation})
		}
	}
	return nil
}

type readTermsFn struct{ Job JobRef }

func (fn *readTermsFn) ProcessElement(ctx context.Context, table tableRef, emit func(Term)) error {
	run := results.Run{Directory: table.Directory}
	for row, err := range run.ReadTerms(fn.Job.applyTo(ctx), table.Domain) {
		if err != nil {
			return err
		}
		emit(Term{table.Domain.Name, row})
	}
	return nil
}

type readCollocationsFn struct{ Job JobRef }

func (fn *readCollocationsFn) ProcessElement(ctx context.Context, table tableRef, emit func(Collocation)) error {
	run := results.Run{Directory: table.Directory}
	for row, err := range run.ReadPairs(fn.Job.applyTo(ctx), table.Relation, table.Domain) {
		if err != nil {
			return err
		}
		emit(Collocation{table.Domain.Name, table.Relation, row})
	}
	return nil
}
