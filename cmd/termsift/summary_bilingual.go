package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"termsift/internal/mining"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/text/terminal"
)

// writeBilingual prints each language's summary, and then the equivalents.
func (s summary) writeBilingual(ctx context.Context, out io.Writer) error {
	for _, language := range s.Languages {
		if language.Run.Corpus.Pages == 0 && len(language.Run.Skipped) == 0 {
			fmt.Fprintf(out, "The inputs have no pages in %s.\n\n", language.Run.Settings.Language)
		} else if err := (summary{Result: language}).writeLists(ctx, out); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "Aligned %s. The run took %s.\n\n", terminal.FormatCount(s.Run.Corpus.Segments, "segment"), s.elapsed.Round(100*time.Millisecond))
	var rows [][]string
	for _, domain := range s.Run.Domains {
		line, err := formatTopRows(s.Run.ReadEquivalents(ctx, domain), func(e *mining.Equivalent) string { return e.English + " = " + e.Chinese })
		if err != nil {
			return err
		}
		if line != "" && len(rows) < maxSummaryDomains {
			rows = append(rows, []string{terminal.Truncate(domain.Name, 30), line})
		}
	}
	switch {
	case rows != nil:
		fmt.Fprintf(out, "%s\n", truncateLines(terminal.FormatTable("  ", "", rows)))
	case s.Run.Corpus.Segments == 0:
		fmt.Fprint(out, "No equivalents: no parallel text was found. Give translation units, or a document and its translation\n"+
			"as en/NAME and zh/NAME, or as NAME.en.EXT and NAME.zh.EXT.\n\n")
	case s.Run.Settings.HasTerms():
		fmt.Fprint(out, "No equivalents: the aligned text has no listed English term; add text, or lower --min-freq.\n\n")
	}
	return s.writeUnalignedFiles(ctx, out)
}

func (s summary) writeUnalignedFiles(ctx context.Context, out io.Writer) error {
	filesByReason := map[string][]string{}
	err := results.ScanRows(ctx, s.Run, results.SkippedFile, results.AllRows, func(row *results.Row) {
		reason := string(row.Cell("reason"))
		filesByReason[reason] = append(filesByReason[reason], string(row.Cell("file")))
	})
	for _, reason := range slices.Sorted(maps.Keys(filesByReason)) {
		files := filesByReason[reason]
		fmt.Fprintf(out, "%s %s\n", humanize.Comma(s.Run.Skipped[reason]), reason)
		for _, file := range files[:min(len(files), maxSummaryErrors)] {
			fmt.Fprintf(out, "  %s\n", terminal.Sanitize(file))
		}
		if len(files) > maxSummaryErrors {
			fmt.Fprintf(out, "  %s lists more.\n", storage.Join(s.Run.Directory, results.SkippedFile))
		}
		fmt.Fprintln(out)
	}
	return err
}
