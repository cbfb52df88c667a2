package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"termsift/internal/output/query"
	"termsift/internal/output/results"
	"termsift/internal/text/terminal"
)

func formatResult(run *results.Run, scope results.Domain, result query.Result, top int) string {
	var sections []string
	for _, term := range result.Terms {
		if term.Rows[0].CValueRank > 0 {
			sections = append(sections, formatDomainRanks(term, len(query.SelectDomains(run, scope)), top))
		}
	}
	sections = append(sections, formatKeywords(result.Keywords, top), formatEquivalents(result.Equivalents, top))
	var columns []query.Collocates
	for _, collocates := range result.Sketch {
		if collocates.Role == "pair" {
			sections = append(sections, formatPairs(collocates))
		} else {
			columns = append(columns, collocates)
		}
	}
	if len(columns) > 0 {
		title := fmt.Sprintf("Collocates of %s in %s, with frequencies", result.Query, cmp.Or(scope.Name, "the whole corpus"))
		sections = append(sections, terminal.Sanitize(title)+"\n", formatSketch(columns, top))
	}
	for _, term := range result.Terms {
		sections = append(sections, formatContainers(term, top))
	}
	return strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n")
}

func formatDomainRanks(term query.Term, domainCount, top int) string {
	best := term.Rows[0].Row
	text := terminal.Sanitize(query.FormatForm(best.Term, term.Key))
	if len(best.Variants) > 0 {
		text += terminal.Sanitize(" (also " + strings.Join(best.Variants, ", ") + ")")
	}
	rows := [][]string{{"domain", "rank", "freq", "pages", "C-value", "C-value rank", "ambiguity", "MCC", "termhood", "type", "confidence"}}
	for _, domainRank := range term.Rows {
		if domainRank.CValueRank == 0 {
			continue
		}
		row, rank, pages := domainRank.Row, "unlisted", "-"
		if row.Rank > 0 {
			rank = humanize.Comma(row.Rank)
		}
		if row.Pages > 0 {
			pages = humanize.Comma(row.Pages)
		}
		rows = append(rows, []string{
			terminal.Truncate(domainRank.Domain.Name, 24), rank, humanize.Comma(row.Freq), pages, fmt.Sprintf("%.1f", row.CValue),
			humanize.Comma(row.CValueRank), fmt.Sprintf("%.2f", row.Ambiguity), fmt.Sprintf("%.2f", row.MCC), formatOptionalScore(row.Termhood),
			cmp.Or(row.Type, "-"), formatOptionalScore(row.Confidence),
		})
	}
	if best.Type == "" { // the row was not classified
		for i := range rows {
			rows[i] = rows[i][:len(rows[i])-2]
		}
	}
	text += "\n\n" + terminal.FormatTable("  ", "lrrrrrrrrlr", append(rows[:1], takeFirst(rows[1:], top)...))
	if omittedCount := len(rows) - 1 - top; omittedCount > 0 {
		text += fmt.Sprintf("  And in %s; --top 0 shows all.\n", terminal.FormatCount(int64(omittedCount), "more domain"))
	}
	if otherCount := domainCount - (len(rows) - 1); otherCount > 0 {
		text += fmt.Sprintf("  Not a term in %s.\n", terminal.FormatCount(int64(otherCount), "other domain"))
	}
	return text + formatGlossaryFields(best) + formatExample(best.Example, best.Source)
}

func formatExample(example, source string) string {
	if example == "" {
		return ""
	}
	return fmt.Sprintf("\n  %s\n  -- %s\n", terminal.Sanitize(example), terminal.Sanitize(source))
}

func formatContainers(term query.Term, top int) string {
	var rows [][]string
	for _, domainRank := range term.Rows {
		var containers []string
		for _, container := range domainRank.Containers {
			containers = append(containers, fmt.Sprintf("%s (%s)", container.Term, humanize.Comma(container.Freq)))
		}
		if containers != nil {
			rows = append(rows, []string{terminal.Truncate(domainRank.Domain.Name, 24), humanize.Comma(int64(domainRank.ContainerCount)), strings.Join(containers, ", ")})
		}
	}
	if rows == nil {
		return ""
	}
	rows = append([][]string{{"domain", "terms", "most frequent"}}, takeFirst(rows, top)...)
	return fmt.Sprintf("Longer terms that contain %s\n\n%s", terminal.Sanitize(query.FormatForm("", term.Key)), truncateLines(terminal.FormatTable("  ", "lr", rows)))
}

func formatPairs(collocates query.Collocates) (text string) {
	for _, pair := range collocates.Pairs {
		text += fmt.Sprintf("%s (%s)\n\n", terminal.Sanitize(query.FormatPair(collocates.Relation, &pair)), collocates.Title())
		text += terminal.FormatTable("  ", "rrrrr", [][]string{{"rank", "freq", "logDice", "log-likelihood", "chi-square"}, {
			humanize.Comma(pair.Rank), humanize.Comma(pair.Freq),
			fmt.Sprintf("%.2f", pair.LogDice), fmt.Sprintf("%.1f", pair.LLR), fmt.Sprintf("%.1f", pair.Chi2),
		}}) + formatExample(pair.Example, pair.Source)
	}
	return text
}

// formatSketch lays out the columns side by side, and wraps them at the terminal width.
func formatSketch(columns []query.Collocates, top int) string {
	const wordWidth, columnWidth = 18, 30
	var tables []string
	for columnGroup := range slices.Chunk(columns, max(1, getTerminalWidth()/columnWidth)) {
		var rows [][]string
		for i, collocates := range columnGroup {
			cells := [][]string{{collocates.Title(), ""}}
			for _, pair := range takeFirst(collocates.Pairs, top) {
				cells = append(cells, []string{terminal.Truncate(collocates.GetCollocate(&pair), wordWidth), humanize.Comma(pair.Freq)})
			}
			if omittedCount := len(collocates.Pairs) - top; omittedCount > 0 {
				cells = append(cells, []string{fmt.Sprintf("(%d more)", omittedCount), ""})
			}
			for line, cell := range cells {
				if line == len(rows) {
					rows = append(rows, make([]string, 3*len(columnGroup))) // a word, its frequency and a gap
				}
				copy(rows[line][3*i:], cell)
			}
		}
		tables = append(tables, terminal.FormatTable("  ", strings.Repeat("lrl", len(columnGroup)), rows))
	}
	return strings.Join(tables, "\n")
}

// truncateLines truncates each line to the terminal width.
func truncateLines(lines string) (text string) {
	for line := range strings.Lines(lines) {
		text += terminal.Truncate(strings.TrimSuffix(line, "\n"), getTerminalWidth()) + "\n"
	}
	return text
}

func getTerminalWidth() int {
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	if width <= 0 { // not a terminal
		return 120
	}
	return width
}
