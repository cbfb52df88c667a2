package listwriter

import (
	"context"

	"termsift/internal/mining"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/ranking"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// writeTerms writes a term list or a keyword list. A term list that contains single words also fills the keyword table.
func (w Writer) writeTerms(ctx context.Context, rows *lists.Stream, listID lists.ID, shortlist []lists.Entry) (counts RowCounts, err error) {
	terms, err := ranking.RankTerms(w.Stats, rows, listID, shortlist)
	if err != nil {
		return counts, err
	}
	domain, top := w.Domains[listID.Domain()], int64(w.Stats.Parameters.Top)
	var listed, unlisted, keywords *termTable // nil if the list has no such table
	// appendRow writes row to a ranked table that has rowCount rows, unless the table is nil or full.
	appendRow := func(table *termTable, rowCount *int64, row mining.Term) bool {
		if table == nil || top > 0 && *rowCount == top {
			return false
		}
		*rowCount++
		row.Rank = *rowCount
		table.Write(&row)
		return true
	}
	write := func() error {
		for term := range terms {
			row := &term.Term
			counts.Entries++
			isExcluded := w.Excluded.Has(domain.Name, row.Key, row.Term) || w.Excluded.Has(domain.Name, row.Variants...)
			if isExcluded {
				counts.Excluded++
			}
			isEligible := !term.IsVariant && !isExcluded
			if isEligible && term.IsSingleWord {
				appendRow(keywords, &counts.Keywords, *row)
			}
			if isListed := isEligible && appendRow(listed, &counts.Listed, *row); !isListed && unlisted != nil {
				unlisted.Write(row)
			}
		}
		return rows.Err()
	}
	// addTable wraps write so that it runs while one more table is open.
	addTable := func(table **termTable, file string, columns []results.Column[mining.Term]) {
		inner := write
		write = func() error {
			return results.WriteTable(ctx, storage.Join(w.Directory, file), columns, func(opened *termTable) error {
				*table = opened
				return inner()
			})
		}
	}
	if listID.IsKeywords() || !w.Stats.Parameters.HasKeywordLists() {
		addTable(&keywords, domain.KeywordsFile(), results.TermColumns)
	}
	if !listID.IsKeywords() {
		addTable(&listed, domain.TermsFile(), results.TermColumns)
		addTable(&unlisted, domain.UnlistedFile(), results.UnlistedColumns)
	}
	err = write()
	return counts, err
}

type termTable = results.TableWriter[mining.Term]
