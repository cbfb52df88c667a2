package export

import (
	"context"
	"iter"
	"slices"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/output/results"
)

// list is the selected rows of one term or collocation list.
type list[T any] struct {
	labels  []string // the domain, after the relation if there is one
	maxRows int64    // upper bound on the row count
	rows    iter.Seq2[T, error]
}

// selector applies a Selection, and counts the rows as they are read.
type selector struct {
	Selection
	Result
	isListSelected map[string]bool // by the list name of a label
	isMatched      []bool          // parallel to Accepted
	hasEquivalents bool            // the output has each term's equivalent
}

func (c *selector) selectPairs(ctx context.Context, run *results.Run) (lists []list[mining.Pair]) {
	domains, relationNames := c.Domains, []string{c.List}
	if len(domains) == 0 {
		domains = []results.Domain{run.Corpus}
	}
	if c.List == Collocations {
		relationNames = run.ListRelations()
	}
	for _, relation := range relationNames {
		for _, domain := range domains {
			all := list[mining.Pair]{[]string{relation, domain.Name}, domain.Pairs[relation], run.ReadPairs(ctx, relation, domain)}
			lists = append(lists, filterList(c, all, relation, domain.Name, func(p *mining.Pair) []string {
				return []string{p.Head + " " + p.Dependent, p.Wording}
			}))
		}
	}
	return lists
}

// filterList restricts a list to its first c.Top accepted rows. getForms returns the strings by which a label may
// identify a row.
func filterList[T any](c *selector, all list[T], name, domain string, getForms func(*T) []string) list[T] {
	labelIndexes, labelCount := map[string][]int{}, int64(0) // by normalized spelling
	for i, label := range c.Accepted {
		if label.Accepted && label.List == name && (label.Domain == domain || label.Domain == "") {
			for _, form := range []string{label.Key, label.Term} {
				if spelling := nlp.NormalizeSpelling(form); spelling != "" {
					labelIndexes[spelling] = append(labelIndexes[spelling], i)
				}
			}
			labelCount++
		}
	}
	c.isListSelected[name] = true
	filtered := all
	if c.Accepted != nil {
		filtered.maxRows = min(filtered.maxRows, labelCount)
	}
	if c.Top > 0 {
		filtered.maxRows = min(filtered.maxRows, int64(c.Top))
	}
	filtered.rows = func(yield func(T, error) bool) {
		rowCount := 0
		for row, err := range all.rows {
			if err == nil && c.Accepted != nil && !c.matchLabels(labelIndexes, getForms(&row)) {
				continue
			}
			rowCount++
			c.Rows++
			if !yield(row, err) || rowCount == c.Top {
				return
			}
		}
	}
	return filtered
}

// matchLabels reports whether any label has one of a row's forms, and records those labels as matched.
func (c *selector) matchLabels(labelIndexes map[string][]int, forms []string) (hasLabel bool) {
	for _, form := range forms {
		for _, i := range labelIndexes[nlp.NormalizeSpelling(form)] {
			c.isMatched[i], hasLabel = true, true
		}
	}
	return hasLabel
}

// recordMissing appends to c.Missing the accepted labels of the selected lists that matched no row. It does
// nothing if the selection omits rows for another reason.
func (c *selector) recordMissing() {
	if c.Top > 0 || c.Type != "" || c.NewWords || c.List == Keywords || c.List == Equivalents {
		return
	}
	for i, label := range c.Accepted {
		isSelected := len(c.Domains) == 0 || slices.ContainsFunc(c.Domains, func(d results.Domain) bool { return d.Name == label.Domain })
		if label.Accepted && !c.isMatched[i] && isSelected && c.isListSelected[label.List] {
			c.Missing = append(c.Missing, label)
		}
	}
}
