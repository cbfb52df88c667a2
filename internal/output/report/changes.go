package report

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"termsift/internal/nlp/relations"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
)

// changeList holds the leading changes of each list, and the total count of each kind of change.
type changeList struct {
	Columns        []string         `json:"columns"`
	Rows           [][]any          `json:"rows"`
	Counts         map[string]int64 `json:"counts"`
	AddedDomains   []string         `json:"added_domains"`
	RemovedDomains []string         `json:"removed_domains"`
}

// loadChanges returns the terms of added domains, which have no LLR, and then the other changes by absolute LLR.
func loadChanges(ctx context.Context, run, previous *results.Run) (*changeList, error) {
	list := &changeList{Columns: append(results.ColumnNames(results.ChangeColumns), "term"), Counts: map[string]int64{}}
	if previous != nil {
		list.AddedDomains, list.RemovedDomains = subtractDomains(run.Domains, previous.Domains), subtractDomains(previous.Domains, run.Domains)
	}
	var name, domain string // of the current list; its rows are contiguous and sorted by significance
	rowCountsByKind, remainingRowCount := map[string]int{}, maxChangeRows
	changes, err := results.FilterRows(ctx, run, results.ChangesFile, results.ChangeColumns, results.AllRows, func(row *results.Row) bool {
		kind := string(row.Cell("change"))
		list.Counts[kind]++
		if string(row.Cell("list")) != name || string(row.Cell("domain")) != domain {
			name, domain = string(row.Cell("list")), string(row.Cell("domain"))
			clear(rowCountsByKind)
		}
		if rowCountsByKind[kind] == computeChangeQuota(run, name, domain) || remainingRowCount == 0 {
			return false
		}
		rowCountsByKind[kind]++
		remainingRowCount--
		return true
	})
	getPriority := func(change results.Change) float64 {
		if _, isAdded := slices.BinarySearch(list.AddedDomains, change.Domain); isAdded && change.List == results.TermsList {
			return math.Inf(1)
		}
		return math.Abs(change.LLR)
	}
	slices.SortStableFunc(changes, func(a, b results.Change) int { return cmp.Compare(getPriority(b), getPriority(a)) })
	for _, change := range changes {
		list.Rows = append(list.Rows, append(extractCells(results.ChangeColumns, &change), formatChange(change)))
	}
	return list, err
}

// computeChangeQuota returns the maximum number of rows of one kind of change in one list. Of the rows of each kind,
// terms get a half, and the pairs of the whole corpus and of the domains a quarter each.
func computeChangeQuota(run *results.Run, list, domain string) int {
	const rowsPerKind = maxChangeRows / 4
	domainCount, relationCount := max(1, len(run.Domains)), max(1, len(run.Corpus.Pairs))
	switch {
	case list == results.TermsList:
		return max(1, rowsPerKind/2/domainCount)
	case domain == "":
		return rowsPerKind / 4 / relationCount
	}
	return max(1, rowsPerKind/4/relationCount/domainCount)
}

// subtractDomains returns the names of the domains that others lacks. Both are sorted by name.
func subtractDomains(domains, others []results.Domain) (names []string) {
	compareName := func(domain results.Domain, name string) int { return strings.Compare(domain.Name, name) }
	for _, domain := range domains {
		if _, found := slices.BinarySearchFunc(others, domain.Name, compareName); !found {
			names = append(names, domain.Name)
		}
	}
	return names
}

// formatChange returns a change's words in surface order. A pair's key is "head dependent". Where the dependent comes
// first, it has several words only if it is a marker ("out of"); otherwise the head may ("set up").
func formatChange(change results.Change) string {
	if change.List == results.TermsList || relations.MustParse(change.List).HeadFirst {
		return query.FormatForm("", change.Key)
	}
	words := strings.Split(change.Key, " ")
	headLength := len(words) - 1
	if relations.MustParse(change.List).HasMarker {
		headLength = 1
	}
	return query.FormatForm("", strings.Join(slices.Concat(words[headLength:], words[:headLength]), " "))
}
