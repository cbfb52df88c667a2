package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"termsift/internal/output/eval"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

func init() { commands = append(commands, newEvalCommand) }

type evalFlags struct {
	isTerms               bool // false selects collocations
	goldFiles, judgeFiles []string
	domains               []string
	sheet, curvesPath     string
	depth, sampleSize     int
}

func newEvalCommand() *cobra.Command {
	var f evalFlags
	command := &cobra.Command{
		Use:   "eval terms|collocations DIR",
		Short: "Score a run's rankings against a gold list or judges",
		Long: `Score a run's rankings by the two papers' methods, comparing the run's own order with each of their measures.
A gold list or judges determine which rows are correct. --sheet writes a blind, shuffled sheet for the judges.`,
		Example: `  termsift eval terms out --gold wind=wind.txt --gold dressage=dressage.txt
  termsift eval collocations out --gold pairs.tsv --curves curves.svg
  termsift eval terms out --sheet sheet.xlsx
  termsift eval terms out --judge first.xlsx --judge second.xlsx --judge third.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[0] != "terms" && args[0] != "collocations" {
				return errors.New("expected 'terms' or 'collocations', then the output directory; each file needs its own flag")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			f.isTerms = args[0] == "terms"
			return f.run(command, args[1])
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.goldFiles, "gold", nil, "the correct rows, as `[DOMAIN=]FILE`; repeat it for more domains")
	flags.StringArrayVar(&f.judgeFiles, "judge", nil, "one judge's completed sheet or marks `FILE`; repeat it for each judge")
	flags.StringVar(&f.sheet, "sheet", "", "write a sheet for the judges to a `FILE` that ends in .xlsx, .csv or .tsv")
	flags.StringVar(&f.curvesPath, "curves", "", "plot precision and recall in this SVG `FILE`")
	flags.StringArrayVar(&f.domains, "domain", nil, "evaluate the lists of the domain `NAME` (default: every domain's terms, or the whole corpus's collocations)")
	flags.IntVar(&f.depth, "depth", 1000, "evaluate the first `N` terms of each ranking")
	flags.IntVar(&f.sampleSize, "sample", 5000, "sample at most `N` random rows of each list for the sheet")
	command.MarkFlagsOneRequired("gold", "judge", "sheet")
	command.MarkFlagsMutuallyExclusive("gold", "judge", "sheet")
	command.MarkFlagsMutuallyExclusive("sheet", "curves")
	addLanguageFlag(command)
	return command
}

func (f *evalFlags) run(command *cobra.Command, directory string) error {
	ctx, out := command.Context(), command.OutOrStdout()
	if f.depth < 10 || f.depth > 1e7 || f.sampleSize < 1 {
		return usageError{errors.New("--depth must be from 10 to 10,000,000, and --sample at least 1")}
	}
	if f.curvesPath != "" && !strings.EqualFold(path.Ext(f.curvesPath), ".svg") {
		return usageError{errors.New("the --curves path must end in .svg")}
	}
	run, err := openRun(command, directory)
	if err != nil {
		return err
	}
	if f.isTerms && !run.Settings.HasTerms() || !f.isTerms && !run.Settings.HasCollocations() {
		return usageError{fmt.Errorf("the run has no such lists: it used --only %s", run.Settings.Only)}
	}
	lists, err := f.selectLists(ctx, run, f.domains)
	if err != nil {
		return err
	}
	var scores []eval.Scores
	switch {
	case len(f.goldFiles) > 0:
		scores, err = f.scoreByGold(ctx, out, run, lists)
	case len(f.judgeFiles) > 0:
		scores, err = f.scoreByJudges(ctx, out, lists)
	default:
		return f.writeSheet(ctx, command.ErrOrStderr(), lists)
	}
	switch {
	case err != nil:
		return err
	case len(scores) == 0:
		return errors.New("no row of these lists is judged; check that the files match this run, domain and list type")
	case f.curvesPath != "":
		return storage.WriteFile(ctx, f.curvesPath, eval.RenderCurves(scores))
	}
	return nil
}

func (f *evalFlags) selectLists(ctx context.Context, run *results.Run, names []string) ([]eval.List, error) {
	domains, err := findDomains(run, names)
	if err != nil {
		return nil, usageError{err}
	}
	if domains == nil && f.isTerms {
		domains = run.Domains
	} else if domains == nil {
		domains = []results.Domain{run.Corpus}
	}
	var lists []eval.List
	for _, domain := range domains {
		if f.isTerms {
			lists = append(lists, eval.NewTermList(ctx, run, domain, f.depth))
			continue
		}
		for _, relation := range run.ListRelations() {
			lists = append(lists, eval.NewPairList(ctx, run, relation, domain))
		}
	}
	return lists, nil
}

func (f *evalFlags) writeSheet(ctx context.Context, log io.Writer, lists []eval.List) error {
	if _, err := storage.Stat(ctx, f.sheet); err == nil {
		return usageError{fmt.Errorf("--sheet %s already exists and may contain verdicts; remove it or choose another path", f.sheet)}
	}
	sheet, err := eval.NewSheet(lists, f.sampleSize)
	if err != nil {
		return err
	}
	var content []byte
	switch strings.ToLower(path.Ext(f.sheet)) {
	case ".xlsx":
		content, err = sheet.EncodeWorkbook()
	case ".csv":
		content, err = sheet.EncodeText(',')
	case ".tsv":
		content, err = sheet.EncodeText('\t')
	default:
		err = usageError{errors.New("the --sheet path must end in .xlsx, .csv or .tsv")}
	}
	if err != nil {
		return err
	}
	if err := storage.WriteFile(ctx, f.sheet, content); err != nil {
		return err
	}
	fmt.Fprintf(log, "Wrote %d rows to %s. Give each judge a copy, to write yes or no under 'verdict'.\n", len(sheet)-1, f.sheet)
	return nil
}
