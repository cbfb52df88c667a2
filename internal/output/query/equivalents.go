package query

import (
	"cmp"
	"context"
	"slices"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/output/results"
)

// Equivalent is a row of one domain's bilingual list.
type Equivalent struct {
	Domain results.Domain
	Row    mining.Equivalent
}

// findEquivalents returns the rows in which either side is the query, or a term or keyword that it has found.
// It searches the domains of both languages, since a text in one may gloss its terms in the other.
func findEquivalents(ctx context.Context, run *results.Run, scope results.Domain, found Result) ([]Equivalent, error) {
	forms := map[string]bool{nlp.NormalizeSpelling(found.Query): true}
	for _, term := range found.Terms {
		for _, row := range term.Rows {
			forms[nlp.NormalizeSpelling(row.Row.Term)] = true
		}
	}
	for _, keyword := range found.Keywords {
		forms[nlp.NormalizeSpelling(keyword.Row.Term)] = true
	}
	byDomain, err := results.MapConcurrently(SelectDomains(cmp.Or(run.Parent, run), scope), func(domain results.Domain) (equivalents []Equivalent, err error) {
		for row, err := range run.ReadEquivalents(ctx, domain) {
			if err != nil {
				return nil, err
			}
			if row.Chinese != "" && (forms[nlp.NormalizeSpelling(row.English)] || forms[nlp.NormalizeSpelling(row.Chinese)]) {
				equivalents = append(equivalents, Equivalent{domain, row})
			}
		}
		return equivalents, nil
	})
	return slices.Concat(byDomain...), err
}
