package report

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"termsift/internal/mining"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

// positions holds a key's C-value ranks in the domains in which it is a term.
type positions struct {
	Best  [][3]int64 `json:"best"` // the domain's index, the position by C-value, the frequency
	Count int        `json:"count"`
}

func (p *positions) add(domain int, position, freq int64) {
	p.Count++
	p.Best = append(p.Best, [3]int64{int64(domain), position, freq})
	slices.SortStableFunc(p.Best, func(a, b [3]int64) int { return cmp.Compare(a[1], b[1]) })
	p.Best = p.Best[:min(len(p.Best), maxPositions)]
}

// addTerms reads each domain twice: to select the terms to show, then to find the ranks of all selected terms in
// it.
func (c *content) addTerms(ctx context.Context, run *results.Run, examples *exampleCollector) error {
	domains := c.Run.Domains
	topCount := min(maxTermRows/len(domains), maxTermRowsPerDomain)
	c.Plotted, c.RowsRead = min(max(topCount/4, 10), 300), maxScannedRows/len(domains)
	selected, err := results.MapConcurrently(domains, func(domain results.Domain) ([]mining.Term, error) {
		return c.selectTerms(ctx, run, domain, topCount)
	})
	if err != nil {
		return err
	}
	keys := map[string]bool{}
	c.Positions = map[string]*positions{}
	for _, terms := range selected {
		for _, term := range terms {
			keys[term.Key], c.Positions[term.Key] = true, &positions{Best: [][3]int64{}}
		}
	}
	domainRanks, err := results.MapConcurrently(domains, func(domain results.Domain) (map[string]*query.DomainRank, error) {
		return query.FindDomainRanks(ctx, run, domain, keys, c.RowsRead)
	})
	if err != nil {
		return err
	}
	c.TermColumns = append(results.ColumnNames(results.TermColumns), "container_count", "longer", "examples")
	c.Terms = make([][][]any, len(domains))
	for i, domain := range domains {
		for key, domainRank := range domainRanks[i] {
			if domainRank.CValueRank > 0 {
				c.Positions[key].add(i, domainRank.CValueRank, domainRank.Freq)
			}
		}
		for j, term := range selected[i] {
			var additionalExamples *[]example
			if j < maxExampleTermRows/len(domains) {
				additionalExamples = examples.addTarget(domain.Name, &term)
			}
			c.Terms[i] = append(c.Terms[i], buildTermRow(term, domainRanks[i][term.Key], additionalExamples))
		}
	}
	return c.addKeywords(ctx, run, examples)
}

func (c *content) addKeywords(ctx context.Context, run *results.Run, examples *exampleCollector) error {
	domains := c.Run.Domains
	keywords, err := results.MapConcurrently(domains, func(domain results.Domain) ([]mining.Term, error) {
		return collectFirstRows(run.ReadKeywords(ctx, domain), min(maxKeywordRows/len(domains), maxTermRowsPerDomain))
	})
	c.Keywords = make([][][]any, len(domains))
	for i, domain := range domains {
		for j, keyword := range keywords[i] {
			var additionalExamples *[]example
			if j < maxExampleTermRows/3/len(domains) {
				additionalExamples = examples.addTarget(domain.Name, &keyword)
			}
			c.Keywords[i] = append(c.Keywords[i], buildTermRow(keyword, &query.DomainRank{}, additionalExamples))
		}
	}
	return err
}

func (c *content) addEquivalents(ctx context.Context, run *results.Run) (err error) {
	domains := c.Run.Domains
	if !slices.ContainsFunc(domains, func(domain results.Domain) bool { return domain.Equivalents > 0 }) {
		return nil
	}
	c.EquivalentColumns = results.ColumnNames(results.EquivalentColumns)
	c.Equivalents, err = results.MapConcurrently(domains, func(domain results.Domain) (rows [][]any, err error) {
		equivalents, err := collectFirstRows(run.ReadEquivalents(ctx, domain), maxEquivalentRows/len(domains))
		for _, equivalent := range equivalents {
			rows = append(rows, extractCells(results.EquivalentColumns, &equivalent))
		}
		return rows, err
	})
	return err
}

// buildTermRow returns the cells of content.TermColumns.
func buildTermRow(term mining.Term, domainRank *query.DomainRank, additionalExamples *[]example) []any {
	term.Term = query.FormatForm(term.Term, term.Key)
	containers := make([][2]any, len(domainRank.Containers))
	for i, container := range domainRank.Containers {
		containers[i] = [2]any{container.Term, container.Freq}
	}
	return append(extractCells(results.TermColumns, &term), domainRank.ContainerCount, containers, additionalExamples)
}

func collectFirstRows[T any](table iter.Seq2[T, error], rowCount int) (rows []T, err error) {
	for row, err := range table {
		if err != nil || len(rows) == rowCount {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// selectTerms returns the first topCount terms of a domain's list, then the top terms by C-value that were demoted
// below them.
func (c *content) selectTerms(ctx context.Context, run *results.Run, domain results.Domain, topCount int) ([]mining.Term, error) {
	remaining := c.Plotted // with ties, any number of terms can have a top rank
	isDemoted := func(row *results.Row) bool {
		if remaining == 0 || row.Int("cvalue_rank") > int64(c.Plotted) {
			return false
		}
		remaining--
		return true
	}
	listed, err := results.FilterRows(ctx, run, domain.TermsFile(), results.TermColumns, c.RowsRead, func(row *results.Row) bool {
		topCount--
		return topCount >= 0 || isDemoted(row)
	})
	if err != nil {
		return nil, err
	}
	unlisted, err := results.FilterRows(ctx, run, domain.UnlistedFile(), results.UnlistedColumns, c.RowsRead, isDemoted)
	return append(listed, unlisted...), err
}
