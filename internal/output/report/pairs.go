package report

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

// maxFullPairRows is the number of a list's first rows that include every score and the whole example.
const maxFullPairRows = 100

// pairContent is the data of the collocations view. A row's source is an index into Sources.
type pairContent struct {
	Columns      []string            `json:"columns"`
	BriefColumns []string            `json:"brief_columns"`
	Lists        []pairList          `json:"lists"`
	Sources      []string            `json:"sources"`
	Lemmas       map[string][]string `json:"lemmas"`      // by normalized form
	Equivalents  map[string]string   `json:"equivalents"` // by English wording

	sourceIndexes map[string]int
	words         map[string]bool // of the heads and dependents
}

// pairList holds the top rows of one collocation list.
type pairList struct {
	Relation       string  `json:"relation"`
	HasPreposition bool    `json:"has_preposition"`
	Domain         string  `json:"domain"`
	Total          int64   `json:"total"`
	Rows           [][]any `json:"rows"`
	Brief          [][]any `json:"brief"` // the subsequent rows, each with an excerpt of its example
}

// pairSource identifies a list, and the number of its rows to include.
type pairSource struct {
	relation string
	domain   results.Domain
	rowCount int
}

func loadPairs(ctx context.Context, run *results.Run) (*pairContent, error) {
	c := &pairContent{
		BriefColumns:  []string{"head", "dependent", "freq", "logdice", "wording", "example", "source", "pos"},
		sourceIndexes: map[string]int{}, words: map[string]bool{},
	}
	if !run.Settings.HasCollocations() {
		return c, nil
	}
	sources := allocatePairRows(run, run.Corpus, maxCorpusPairRows)
	if domainCount := len(run.Domains); domainCount > 1 && domainCount <= maxPairDomains {
		for _, domain := range run.Domains {
			sources = append(sources, allocatePairRows(run, domain, maxDomainPairRows/domainCount)...)
		}
	}
	columns := results.SelectPairColumns(run.Settings, run.ListRelations()...)
	c.Columns = results.ColumnNames(columns)
	tables, err := results.MapConcurrently(sources, func(source pairSource) ([]mining.Pair, error) {
		return collectFirstRows(run.ReadPairs(ctx, source.relation, source.domain), source.rowCount)
	})
	for i, source := range sources {
		c.addList(source, tables[i], columns)
	}
	if err != nil {
		return nil, err
	}
	return c, c.addEquivalents(ctx, run)
}

// addEquivalents adds the collocation equivalents of a bilingual run. Where domains differ, the first one's applies.
func (c *pairContent) addEquivalents(ctx context.Context, run *results.Run) error {
	domains := selectLargestDomains(run.Domains)
	tables, err := results.MapConcurrently(domains, func(domain results.Domain) ([]mining.Equivalent, error) {
		return collectFirstRows(run.ReadCollocationEquivalents(ctx, domain), maxEquivalentRows/len(domains))
	})
	c.Equivalents = map[string]string{}
	for _, equivalent := range slices.Concat(tables...) {
		c.Equivalents[equivalent.English] = cmp.Or(c.Equivalents[equivalent.English], equivalent.Chinese)
	}
	return err
}

// allocatePairRows divides rowCount among a domain's relations, in proportion to the lengths of their lists.
func allocatePairRows(run *results.Run, domain results.Domain, rowCount int) (sources []pairSource) {
	const minRowCount = 12
	var totalCount int64
	for _, pairCount := range domain.Pairs {
		totalCount += pairCount
	}
	for _, relation := range run.ListRelations() {
		sources = append(sources, pairSource{relation, domain, max(minRowCount, int(int64(rowCount)*domain.Pairs[relation]/max(totalCount, 1)))})
	}
	return sources
}

func (c *pairContent) addList(source pairSource, pairs []mining.Pair, columns []results.Column[mining.Pair]) {
	list := pairList{
		Relation: source.relation, HasPreposition: relations.MustParse(source.relation).HasPreposition,
		Domain: source.domain.Name, Total: source.domain.Pairs[source.relation],
	}
	fullRowCount, sourceColumn := maxFullPairRows, slices.Index(c.Columns, "source")
	if source.domain.Name != "" {
		fullRowCount /= 5
	}
	for i, pair := range pairs {
		pair.Wording = query.FormatPair(source.relation, &pair)
		for word := range strings.SplitSeq(pair.Head+" "+pair.Dependent, " ") {
			c.words[word] = true
		}
		if i < fullRowCount {
			cells := extractCells(columns, &pair)
			cells[sourceColumn] = c.internSource(pair.Source)
			list.Rows = append(list.Rows, cells)
			continue
		}
		logDice, excerpt := math.Round(100*pair.LogDice)/100, extractExcerpt(pair.Example, pair.Wording)
		list.Brief = append(list.Brief, []any{pair.Head, pair.Dependent, pair.Freq, logDice, pair.Wording, excerpt, c.internSource(pair.Source), pair.POS})
	}
	c.Lists = append(c.Lists, list)
}

func (c *pairContent) internSource(source string) int {
	index, found := c.sourceIndexes[source]
	if !found {
		index = len(c.Sources)
		c.Sources, c.sourceIndexes[source] = append(c.Sources, source), index
	}
	return index
}
