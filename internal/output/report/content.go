package report

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"termsift/internal/nlp/relations"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

// These limits bound the report's size and generation time, independently of the run's size.
const (
	maxDomains = 500 // the largest ones
	maxInputs  = 20

	maxTermRows          = 10_000 // total over all domains
	maxTermRowsPerDomain = 2_000
	maxKeywordRows       = 3_000   // total over all domains
	maxEquivalentRows    = 4_000   // total over all domains
	maxExampleTermRows   = 4_000   // terms, and a third as many keywords, that get additional examples
	maxScannedRows       = 400_000 // total over all term lists; applies separately to the unlisted terms
	maxPositions         = 12      // domains for which a term's position is shown
	maxCorpusPairRows    = 50_000  // total over the whole corpus's relations
	maxDomainPairRows    = 15_000  // total over all domains and relations
	maxPairDomains       = 30      // above this, the per-domain quota of pairs is too small to be useful
	maxChangeRows        = 8_000   // total over all lists
)

// content is the page's data. To save space, a row is a list of cells.
type content struct {
	Run         results.Manifest            `json:"run"`
	InputCount  int                         `json:"input_count"`
	DomainCount int                         `json:"domain_count"`
	TermCount   int64                       `json:"term_count"`
	Titles      map[string]relations.Titles `json:"titles"`   // by relation
	Verdicts    map[string][]string         `json:"verdicts"` // the synonyms that a marks file may use

	TermColumns []string              `json:"term_columns"`
	Terms       [][][]any             `json:"terms"`     // by domain
	Keywords    [][][]any             `json:"keywords"`  // by domain
	Plotted     int                   `json:"plotted"`   // every term up to this C-value rank is included
	RowsRead    int                   `json:"rows_read"` // rows scanned per table for Positions and containers
	Positions   map[string]*positions `json:"positions"` // by key

	EquivalentColumns []string  `json:"equivalent_columns"`
	Equivalents       [][][]any `json:"equivalents"` // by domain

	HasPairs bool         `json:"has_pairs"`
	Pairs    *pairContent `json:"-"` // a separate element of the page, which is parsed on demand

	Changes *changeList `json:"changes"`
}

func loadContent(ctx context.Context, run *results.Run, sources Sources) (*content, error) {
	c := &content{
		Run: run.RedactLocalPaths(), InputCount: len(run.Inputs), DomainCount: len(run.Domains), HasPairs: run.Settings.HasCollocations(),
		Titles: map[string]relations.Titles{}, Verdicts: labels.GetVerdictSynonyms(),
	}
	for _, relation := range relations.Table {
		c.Titles[relation.Name] = relation.Titles
	}
	c.Run.Inputs = c.Run.Inputs[:min(len(run.Inputs), maxInputs)]
	c.Run.Domains = selectLargestDomains(run.Domains)
	for _, domain := range run.Domains {
		c.TermCount += domain.ListedTerms
	}

	examples := newExampleCollector(run.Settings)
	var group errgroup.Group
	if run.Settings.HasTerms() && len(run.Domains) > 0 {
		group.Go(func() error { return c.addTerms(ctx, run, examples) })
		group.Go(func() error { return c.addEquivalents(ctx, run) })
	}
	group.Go(func() (err error) {
		c.Pairs, err = loadPairs(ctx, run)
		return err
	})
	if run.Previous != "" {
		group.Go(func() (err error) {
			c.Changes, err = loadChanges(ctx, run, sources.Previous)
			return err
		})
	}
	if err := group.Wait(); err != nil || sources.Text == nil {
		return c, err
	}

	lemmas := newLemmaCounter(run.Settings.Language, c.Pairs.words)
	for b, err := range sources.Text {
		if err != nil {
			return nil, err
		}
		var scans sync.WaitGroup
		scans.Go(func() { lemmas.scanBatch(b) })
		examples.scanBatch(b)
		scans.Wait()
	}
	c.Pairs.Lemmas = lemmas.listLemmasByForm()
	return c, nil
}

func selectLargestDomains(domains []results.Domain) []results.Domain {
	bySize := slices.SortedStableFunc(slices.Values(domains), func(a, b results.Domain) int { return cmp.Compare(b.Words, a.Words) })
	kept := bySize[:min(len(bySize), maxDomains)]
	slices.SortFunc(kept, func(a, b results.Domain) int { return cmp.Compare(a.Name, b.Name) })
	return kept
}

func extractCells[T any](columns []results.Column[T], row *T) []any {
	values := make([]any, len(columns))
	for i, column := range columns {
		values[i] = column.Value(row)
	}
	return values
}
