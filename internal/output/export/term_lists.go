package export

import (
	"cmp"
	"context"
	"iter"

	"termsift/internal/mining"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

type termRows = iter.Seq2[mining.Term, error]

func (c *selector) getDomains(run *results.Run) []results.Domain {
	if len(c.Domains) == 0 {
		return run.Domains
	}
	return c.Domains
}

func (c *selector) selectTerms(ctx context.Context, run *results.Run) (lists []list[mining.Term]) {
	for _, domain := range c.getDomains(run) {
		all := list[mining.Term]{[]string{domain.Name}, domain.ListedTerms, run.ReadTerms(ctx, domain)}
		// The labels of keywords have the list name of terms. With --min-words 1, the terms include the keywords.
		if c.List == Keywords {
			all.maxRows, all.rows = domain.Keywords, run.ReadKeywords(ctx, domain)
		} else if (c.List == Glossary || c.Accepted != nil || c.NewWords) && run.Settings.MinWords != 1 {
			all.maxRows, all.rows = all.maxRows+domain.Keywords, mergeByTermhood(all.rows, run.ReadKeywords(ctx, domain))
		}
		all.rows = c.prepareTerms(ctx, run, domain, all.rows)
		lists = append(lists, filterList(c, all, labels.Terms, domain.Name, func(t *mining.Term) []string {
			return append([]string{t.Key, t.Term}, t.Variants...)
		}))
	}
	return lists
}

// mergeByTermhood interleaves two lists, and keeps the order of each.
func mergeByTermhood(terms, keywords termRows) termRows {
	return func(yield func(mining.Term, error) bool) {
		next, stop := iter.Pull2(keywords)
		defer stop()
		keyword, keywordError, hasKeyword := next()
		for term, err := range terms {
			for ; hasKeyword && (keywordError != nil || keyword.Termhood.Value > term.Termhood.Value); keyword, keywordError, hasKeyword = next() {
				if !yield(keyword, keywordError) {
					return
				}
			}
			if !yield(term, err) {
				return
			}
		}
		for hasKeyword && yield(keyword, keywordError) {
			keyword, keywordError, hasKeyword = next()
		}
	}
}

// prepareTerms applies c.Type and c.NewWords to rows, and sets their equivalents and corrected headwords.
func (c *selector) prepareTerms(ctx context.Context, run *results.Run, domain results.Domain, rows termRows) termRows {
	return func(yield func(mining.Term, error) bool) {
		equivalents, err := c.loadEquivalents(ctx, run, domain)
		var filter *newWordFilter
		if err == nil && c.NewWords {
			filter, err = loadNewWordFilter(ctx, run, domain)
		}
		if err != nil {
			yield(mining.Term{}, err)
			return
		}
		for term, err := range rows {
			if err == nil && (c.Type != "" && cmp.Or(term.Type, mining.TypeTerm) != c.Type || filter != nil && !filter.accepts(&term)) {
				continue
			}
			correction := c.Corrections.Find(domain.Name, term.Key, term.Term)
			term.Headword = cmp.Or(correction.Headword, term.Headword)
			if c.List == Glossary {
				term.Headword = cmp.Or(term.Headword, term.Term)
			}
			term.Equivalent = cmp.Or(correction.Equivalent, equivalents[term.Term])
			if !yield(term, err) {
				return
			}
		}
	}
}

// loadEquivalents maps the terms of run's language to their best equivalents. It is empty for a one-language run,
// and for an output without them.
func (c *selector) loadEquivalents(ctx context.Context, run *results.Run, domain results.Domain) (map[string]string, error) {
	equivalents := map[string]string{}
	if !c.hasEquivalents {
		return equivalents, nil
	}
	for row, err := range c.readCorrectedEquivalents(ctx, run, domain) {
		if err != nil {
			return nil, err
		}
		source, target := row.English, row.Chinese
		if run.Settings.Language == "zh" {
			source, target = target, source
		}
		equivalents[source] = cmp.Or(equivalents[source], target)
	}
	return equivalents, nil
}

func (c *selector) readCorrectedEquivalents(ctx context.Context, run *results.Run, domain results.Domain) iter.Seq2[mining.Equivalent, error] {
	return func(yield func(mining.Equivalent, error) bool) {
		for row, err := range run.ReadEquivalents(ctx, domain) {
			row.Chinese = cmp.Or(c.Corrections.Find(domain.Name, row.English).Equivalent, row.Chinese)
			if !yield(row, err) {
				return
			}
		}
	}
}

func (c *selector) selectEquivalents(ctx context.Context, run *results.Run) (lists []list[mining.Equivalent]) {
	for _, domain := range c.getDomains(run.Parent) { // a domain may have pages in only one language
		all := list[mining.Equivalent]{[]string{domain.Name}, domain.Equivalents, c.readCorrectedEquivalents(ctx, run, domain)}
		lists = append(lists, filterList(c, all, labels.Terms, domain.Name, func(e *mining.Equivalent) []string { return []string{e.English, e.Chinese} }))
	}
	return lists
}
