package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"termsift/internal/mining"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/text/terminal"
)

// printOverview prints the sizes and first rows of a run's lists, for one domain or for the whole corpus.
func printOverview(ctx context.Context, w io.Writer, run *results.Run, scope results.Domain) error {
	domains, err := results.MapConcurrently(query.SelectDomains(run, scope), func(domain results.Domain) ([][]string, error) {
		row := []string{terminal.Truncate(domain.Name, 24), humanize.Comma(domain.Pages), humanize.Comma(domain.Words)}
		if !run.Settings.HasTerms() {
			return [][]string{row}, nil
		}
		preview, err := previewTerms(ctx, run, domain)
		rows := [][]string{append(row, humanize.Comma(domain.ListedTerms), cmp.Or(preview.terms, preview.names))}
		for _, extra := range preview.listExtraLines() {
			rows = append(rows, []string{"", "", "", "", extra})
		}
		return rows, err
	})
	if err != nil {
		return err
	}
	header := []string{"domain", "pages", "words"}
	if run.Settings.HasTerms() {
		header = append(header, "terms", "top entries")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Run %s: %s, %s\n\n", terminal.Sanitize(run.ID), terminal.FormatCount(run.Corpus.Pages, "page"), terminal.FormatCount(run.Corpus.Words, "word"))
	text.WriteString(truncateLines(terminal.FormatTable("  ", "lrrr", append([][]string{header}, slices.Concat(domains...)...))) + "\n")
	if run.Settings.HasCollocations() {
		rows := [][]string{{"collocations", "pairs", "top entries"}}
		for _, relation := range run.ListRelations() {
			topEntries, err := formatTopRows(run.ReadPairs(ctx, relation, scope), func(pair *mining.Pair) string { return query.FormatPair(relation, pair) })
			if err != nil {
				return err
			}
			rows = append(rows, []string{relations.MustParse(relation).Titles.Pair, humanize.Comma(scope.Pairs[relation]), topEntries})
		}
		text.WriteString(truncateLines(terminal.FormatTable("  ", "lr", rows)) + "\n")
	}
	for _, reason := range slices.Sorted(maps.Keys(run.Skipped)) {
		fmt.Fprintf(&text, "Skipped %s: %s\n", humanize.Comma(run.Skipped[reason]), terminal.Sanitize(reason))
	}
	_, err = fmt.Fprintf(w, "%sReport: %s\n", text.String(), terminal.Sanitize(storage.Join(run.Directory, results.ReportFile)))
	return err
}

func formatTopRows[T any](rows iter.Seq2[T, error], formatRow func(*T) string) (string, error) {
	var names []string
	for row, err := range rows {
		if err != nil {
			return "", err
		}
		if names = append(names, formatRow(&row)); len(names) == previewLength {
			break
		}
	}
	return strings.Join(names, ", "), nil
}
