package listwriter

import (
	"context"

	"termsift/internal/mining"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/ranking"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

func (w Writer) writePairs(ctx context.Context, rows *lists.Stream, listID lists.ID, shortlist []lists.Entry) (counts RowCounts, err error) {
	pairs, err := ranking.RankPairs(w.Stats, rows, listID, shortlist, w.PageCounts)
	if err != nil {
		return counts, err
	}
	columns := results.SelectPairColumns(results.Settings(w.Stats.Parameters), listID.Relation().Name)
	path := storage.Join(w.Directory, w.Domains[listID.Domain()].PairsFile(listID.Relation().Name))
	err = results.WriteTable(ctx, path, columns, func(table *results.TableWriter[mining.Pair]) error {
		for row := range pairs {
			counts.Entries++
			counts.Listed, row.Rank = counts.Entries, counts.Entries
			table.Write(row)
		}
		return rows.Err()
	})
	return counts, err
}
