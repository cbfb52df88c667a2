package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"termsift/internal/mining"
	"termsift/internal/output/export"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/text/terminal"
)

func init() { commands = append(commands, newExportCommand) }

type exportFlags struct {
	to, format, list, accepted, termType string
	newWords                             bool
	domains                              []string
	top                                  int
}

func newExportCommand() *cobra.Command {
	var f exportFlags
	command := &cobra.Command{
		Use:   "export DIR --to PATH",
		Short: "Write a run's lists for a spreadsheet, a termbase or jieba",
		Long: `Write a run's lists for other tools. The formats:

  xlsx      a workbook with a sheet for each list
  csv       one table that Excel opens as UTF-8
  parquet   one typed table
  tbx       a TBX-Basic termbase
  martif    the 2008 form of TBX, which many translation tools need
  jieba     a user dictionary for the jieba segmenter
  ik        a dictionary for the IK analyzer of Elasticsearch`,
		Example: `  termsift export out --to glossary.xlsx --top 500
  termsift export out --to approved.tbx --accepted marks.tsv
  termsift export out --list glossary --to termbase.tbx
  termsift export out --new-words --format jieba --to userdict.txt --domain auto
  termsift export out --list collocations --to pairs.parquet`,
		Args:              requireOutputDirectory(0),
		ValidArgsFunction: completeOutputDirectory,
		RunE:              func(command *cobra.Command, args []string) error { return f.run(command, args[0]) },
	}
	command.Flags().StringVar(&f.to, "to", "", "the `PATH` to write, local or gs://; - is standard output")
	command.Flags().StringVar(&f.format, "format", "", "the `FORMAT` (default: the extension of --to)")
	addFlagGroup(command, "Row selection", func(flags *pflag.FlagSet) {
		flags.StringArrayVar(&f.domains, "domain", nil, "only the domain `NAME`; may be repeated")
		flags.IntVar(&f.top, "top", 0, "only the first `N` rows of each list")
		flags.StringVar(&f.accepted, "accepted", "", "only the rows accepted in `FILE`, the marks saved from the report")
		flags.StringVar(&f.termType, "type", "", "only the rows of `TYPE` term or name")
		flags.BoolVar(&f.newWords, "new-words", false, "only the Chinese words and tight compounds that a general dictionary lacks")
		flags.StringVar(&f.list, "list", "", "the `LIST`: "+strings.Join(export.Lists, ", ")+" (default terms)")
	})
	completeChoices(command, "format", export.Formats...)
	completeChoices(command, "list", export.Lists...)
	completeChoices(command, "type", mining.TypeTerm, mining.TypeName)
	completeDomains(command)
	addLanguageFlag(command)
	return command
}

func (f exportFlags) run(command *cobra.Command, directory string) error {
	ctx := command.Context()
	format, err := f.chooseFormat()
	if err != nil {
		return usageError{err}
	}
	run, err := openRun(command, directory)
	if err != nil {
		return err
	}
	selection, err := f.buildSelection(ctx, run)
	if err == nil {
		err = cmp.Or(selection.Validate(run, format), f.checkTarget())
	}
	if err != nil {
		return usageError{err}
	}
	var result export.Result
	err = writeTarget(command, f.to, func(w io.Writer) (err error) {
		result, err = export.Write(ctx, w, run, format, selection)
		return err
	})
	log := command.ErrOrStderr()
	if result.Unrepresentable > 0 {
		fmt.Fprintf(log, "Omitted %s that a segmenter always splits at a space or a symbol.\n", terminal.FormatCount(int64(result.Unrepresentable), "term"))
	}
	if missing := result.Missing; len(missing) > 0 && (err == nil || errors.Is(err, export.ErrNoRows)) {
		fmt.Fprintf(log, "The selected lists lack %s, such as %s.\n", terminal.FormatCount(int64(len(missing)), "accepted row"), terminal.Sanitize(missing[0].Term))
	}
	if errors.Is(err, export.ErrNoRows) && f.accepted != "" {
		return fmt.Errorf("%w: %s accepts no row of the selected lists", err, f.accepted)
	} else if err != nil {
		return err
	}
	if f.to != "-" {
		fmt.Fprintf(log, "Wrote %s to %s\n", terminal.FormatCount(int64(result.Rows), "row"), f.to)
	}
	return nil
}

func (f exportFlags) chooseFormat() (string, error) {
	if f.to == "" {
		return "", errors.New("--to is required, as in --to glossary.xlsx")
	}
	format := strings.ToLower(cmp.Or(f.format, strings.TrimPrefix(path.Ext(f.to), ".")))
	if f.format == "" && !slices.Contains(export.Formats, format) {
		return "", fmt.Errorf("cannot infer a format from --to %q; set --format %s", f.to, strings.Join(export.Formats, "|"))
	}
	return format, nil
}

func (f exportFlags) buildSelection(ctx context.Context, run *results.Run) (export.Selection, error) {
	selection := export.Selection{List: cmp.Or(f.list, labels.Terms), Top: f.top, Type: f.termType, NewWords: f.newWords}
	if f.list == "" && !run.Settings.HasTerms() {
		selection.List = export.Collocations
	}
	var err error
	if selection.Domains, err = findDomains(run, f.domains); err != nil || f.accepted == "" {
		return selection, err
	}
	content, err := storage.ReadFile(ctx, f.accepted)
	if err != nil {
		return selection, fmt.Errorf("--accepted: %w", err)
	}
	marks, err := labels.Read(string(content))
	if err != nil {
		return selection, fmt.Errorf("%s: %w", f.accepted, err)
	}
	selection.Accepted = append([]labels.Label{}, marks...) // not nil, even when the file has no marks
	selection.Corrections, err = labels.ReadCorrections(string(content))
	return selection, err
}

// checkTarget rejects a --to path that is a directory, a device or the --accepted file.
func (f exportFlags) checkTarget() error {
	target, _ := os.Stat(f.to)
	switch {
	case target != nil && !target.Mode().IsRegular():
		return fmt.Errorf("--to %s is not a regular file; specify a file, or - for standard output", f.to)
	case isSameFile(f.to, f.accepted):
		return fmt.Errorf("--to %s would overwrite the --accepted file; choose another path", f.to)
	}
	return nil
}

// writeTarget replaces the file only after write has succeeded.
func writeTarget(command *cobra.Command, to string, write func(io.Writer) error) error {
	if to == "-" {
		return write(command.OutOrStdout())
	}
	file, err := storage.Create(command.Context(), to)
	if err != nil {
		return err
	}
	defer file.Abort()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}
