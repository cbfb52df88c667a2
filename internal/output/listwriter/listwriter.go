// Package listwriter writes ranked lists as the tables of a run.
package listwriter

import (
	"context"

	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

// Writer writes lists into a run's directory.
type Writer struct {
	Stats      *corpusstats.Stats
	Domains    []results.Domain // parallel to Stats.Domains
	Directory  string
	Excluded   labels.TermSet
	PageCounts pagecounts.Counts
}

// RowCounts holds a list's number of entries at the threshold, and how many of them are listed.
type RowCounts struct {
	Entries, Listed int64
	Keywords        int64 // the rows that it wrote to the keyword table
	Excluded        int64 // the entries that Writer.Excluded matched
}

// Write reads a list's rows, and writes its tables.
func (w Writer) Write(ctx context.Context, rows *lists.Stream, shortlist lists.Shortlist) (RowCounts, error) {
	entries, err := shortlist.ReadEntries(ctx)
	if err != nil {
		return RowCounts{}, err
	}
	if shortlist.List.IsTerms() {
		return w.writeTerms(ctx, rows, shortlist.List, entries)
	}
	return w.writePairs(ctx, rows, shortlist.List, entries)
}
