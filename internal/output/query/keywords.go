package query

import (
	"cmp"
	"context"
	"slices"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/output/results"
)

// Keyword is a row of one domain's list of single words.
type Keyword struct {
	Domain results.Domain
	Row    mining.Term
}

func findKeywords(ctx context.Context, run *results.Run, domains []results.Domain, query string) ([]Keyword, error) {
	target := spelling(nlp.NormalizeSpelling(query))
	byDomain, err := results.MapConcurrently(domains, func(domain results.Domain) (keywords []Keyword, err error) {
		if domain.Keywords == 0 || run.Settings.MinWords == 1 { // with single words, the term list has the same rows
			return nil, nil
		}
		rows, err := results.FilterRows(ctx, run, domain.KeywordsFile(), results.TermColumns, results.AllRows, target.matchesTermRow)
		for _, row := range rows {
			keywords = append(keywords, Keyword{domain, row})
		}
		return keywords, err
	})
	keywords := slices.Concat(byDomain...)
	slices.SortStableFunc(keywords, func(a, b Keyword) int { return cmp.Compare(a.Row.Rank, b.Row.Rank) })
	return keywords, err
}
