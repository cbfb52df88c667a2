package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"termsift/internal/mining"
	"termsift/internal/output/query"
	"termsift/internal/text/terminal"
)

// formatOptionalScore shows an unknown score as a dash.
func formatOptionalScore(score mining.Optional) string {
	if !score.Known {
		return "-"
	}
	return fmt.Sprintf("%.2f", score.Value)
}

// formatGlossaryFields returns a line for each of the row's glossary fields that adds to its term.
func formatGlossaryFields(row mining.Term) (text string) {
	for _, field := range [][2]string{{"Headword", row.Headword}, {"Abbreviation", row.Abbreviation}, {"Definition", row.Definition}} {
		if field[1] != "" && field[1] != row.Term {
			text += fmt.Sprintf("  %s: %s\n", field[0], terminal.Sanitize(field[1]))
		}
	}
	return text
}

func formatKeywords(keywords []query.Keyword, top int) string {
	if len(keywords) == 0 {
		return ""
	}
	rows := [][]string{{"domain", "rank", "freq", "pages", "type", "confidence"}}
	for _, keyword := range takeFirst(keywords, top) {
		row := keyword.Row
		rows = append(rows, []string{
			terminal.Truncate(keyword.Domain.Name, 24), humanize.Comma(row.Rank), humanize.Comma(row.Freq), humanize.Comma(row.Pages), row.Type, formatOptionalScore(row.Confidence),
		})
	}
	best := keywords[0].Row
	return terminal.Sanitize(best.Term) + " (keyword)\n\n" + terminal.FormatTable("  ", "lrrrlr", rows) + formatGlossaryFields(best) + formatExample(best.Example, best.Source)
}

func formatEquivalents(equivalents []query.Equivalent, top int) string {
	if len(equivalents) == 0 {
		return ""
	}
	rows := [][]string{{"domain", "English", "Chinese", "confidence", "segments", "also"}}
	for _, equivalent := range takeFirst(equivalents, top) {
		row := equivalent.Row
		rows = append(rows, []string{
			terminal.Truncate(equivalent.Domain.Name, 24), row.English, row.Chinese, formatOptionalScore(mining.Known(row.Confidence)),
			humanize.Comma(row.Segments), strings.Join(row.Alternatives, ", "),
		})
	}
	return "Equivalents\n\n" + truncateLines(terminal.FormatTable("  ", "lllrr", rows))
}
