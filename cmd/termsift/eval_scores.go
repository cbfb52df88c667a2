package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"termsift/internal/output/eval"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/text/terminal"
)

func (f *evalFlags) scoreByGold(ctx context.Context, out io.Writer, run *results.Run, selectedLists []eval.List) (allScores []eval.Scores, err error) {
	parse := eval.ParseGoldPairs
	if f.isTerms {
		parse = eval.ParseGoldTerms
	}
	for _, file := range f.goldFiles {
		lists := selectedLists
		if _, err := storage.Stat(ctx, file); err != nil && strings.Contains(file, "=") {
			var domain string
			domain, file, _ = strings.Cut(file, "=")
			if lists, err = f.selectLists(ctx, run, []string{domain}); err != nil {
				return nil, err
			}
		}
		gold, err := readStandard(ctx, file, parse)
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			scores, err := printScores(out, list, gold)
			if err != nil {
				return nil, err
			}
			allScores = append(allScores, scores...)
		}
	}
	return allScores, nil
}

func (f *evalFlags) scoreByJudges(ctx context.Context, out io.Writer, lists []eval.List) (allScores []eval.Scores, err error) {
	panel := make(eval.Panel, len(f.judgeFiles))
	for i, file := range f.judgeFiles {
		if panel[i], err = readStandard(ctx, file, eval.ReadJudge); err != nil {
			return nil, err
		}
	}
	for _, list := range lists {
		scores, err := printScores(out, list, panel.ListStandards()...)
		if err != nil {
			return nil, err
		}
		allScores = append(allScores, scores...)
		if len(panel) > 1 {
			agreement, err := panel.ComputeAgreement(list)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(out, "Agreement on %d rows: %s%% pairwise, Fleiss's kappa %s. Omitted because only some judges labeled them: %d.\n\n",
				agreement.Rows, formatScore(100*agreement.Pairwise, 1), formatScore(agreement.Kappa, 2), agreement.Partial)
		}
	}
	return allScores, nil
}

func readStandard[T any](ctx context.Context, file string, parse func([]byte) (T, error)) (standard T, err error) {
	content, err := storage.ReadFile(ctx, file)
	if err != nil {
		return standard, usageError{err}
	}
	if standard, err = parse(content); err != nil {
		return standard, usageError{fmt.Errorf("%s: %w", file, err)}
	}
	return standard, nil
}

// printScores prints the paper's table for each standard that judges any row, and returns those scores.
func printScores(out io.Writer, list eval.List, standards ...eval.Standard) (allScores []eval.Scores, err error) {
	for _, standard := range standards {
		scores, err := list.Score(standard)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(out, "%s (%s): ", terminal.Sanitize(list.Title()), standard.Name)
		if scores.Judged == 0 {
			fmt.Fprint(out, "no row is judged\n\n")
			continue
		}
		fmt.Fprintf(out, "%d of %d judged rows are correct, a baseline of %.1f%%\n", scores.Correct, scores.Judged, 100*scores.ComputeBaseline())
		header := []string{"precision at"}
		for percent := 10; percent <= 100; percent += 10 {
			header = append(header, list.FormatCutoff(percent))
		}
		table := [][]string{append(header, "AP", "judged")}
		for _, curve := range scores.Curves {
			row := []string{curve.Ranking}
			for percent := 10; percent <= 100; percent += 10 {
				row = append(row, formatScore(100*curve.Precision[percent], 1))
			}
			table = append(table, append(row, formatScore(100*curve.AveragePrecision, 1), strconv.Itoa(curve.Judged)))
		}
		fmt.Fprintln(out, terminal.FormatTable("  ", "l"+strings.Repeat("r", 12), table))
		allScores = append(allScores, scores)
	}
	return allScores, nil
}

func formatScore(value float64, decimals int) string {
	if math.IsNaN(value) {
		return "-"
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}
