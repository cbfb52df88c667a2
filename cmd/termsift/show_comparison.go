package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"termsift/internal/output/query"
	"termsift/internal/output/results"
	"termsift/internal/text/terminal"
)

// printComparison prints the collocates that each of two words prefers, and those that they share.
func (f *showFlags) printComparison(ctx context.Context, out io.Writer, run *results.Run, scope results.Domain, word string) error {
	if !run.Settings.HasCollocations() {
		return usageError{errors.New("--vs compares collocations, and this run was made with --only terms")}
	}
	found, err := results.MapConcurrently([]string{word, f.versus}, func(word string) (query.Result, error) {
		result, err := query.Find(ctx, run, scope, word)
		if err == nil && len(result.Sketch) == 0 {
			err = newNotFoundError(word, "collocation", result.Suggestions)
		}
		return result, err
	})
	if err != nil {
		return err
	}
	comparison := query.Compare(found[0], found[1])
	if len(comparison.Groups) == 0 {
		return fmt.Errorf("%q and %q have collocates in no common relation; compare words of one word class", word, f.versus)
	}
	for i := range comparison.Groups {
		g := &comparison.Groups[i]
		g.PreferFirst, g.Shared, g.PreferSecond = takeFirst(g.PreferFirst, f.top), takeFirst(g.Shared, f.top), takeFirst(g.PreferSecond, f.top)
	}
	if f.json {
		return printJSON(out, comparison)
	}
	_, err = io.WriteString(out, formatComparison(comparison))
	return err
}

func formatComparison(comparison query.Comparison) string {
	parts := []string{terminal.Sanitize(fmt.Sprintf("Collocates of %s and %s, with their frequencies with each", comparison.First, comparison.Second)) + "\n"}
	for _, group := range comparison.Groups {
		rows := [][]string{{"mainly " + comparison.First, "", "", "", "both", "", "", "", "mainly " + comparison.Second, "", "", ""}}
		for column, list := range [][]query.ContrastCollocate{group.PreferFirst, group.Shared, group.PreferSecond} {
			for line, row := range list {
				if line+1 == len(rows) {
					rows = append(rows, make([]string, len(rows[0])))
				}
				copy(rows[line+1][4*column:], []string{terminal.Truncate(row.Collocate, 18), formatFrequency(row.FreqFirst), formatFrequency(row.FreqSecond)})
			}
		}
		parts = append(parts, group.Title+"\n"+terminal.FormatTable("  ", strings.Repeat("lrrl", 3), rows))
	}
	return strings.Join(parts, "\n")
}

// formatFrequency shows a frequency below the run's threshold as a dash.
func formatFrequency(frequency int64) string {
	if frequency == 0 {
		return "-"
	}
	return humanize.Comma(frequency)
}
