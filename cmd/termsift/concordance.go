package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/concordance"
	"termsift/internal/text/terminal"
)

func init() { commands = append(commands, newConcordanceCommand) }

type concordanceFlags struct {
	concordance.Options
	json bool
}

var concordanceKinds = slices.Concat([]string{concordance.KindWord, concordance.KindTerm, concordance.KindPhrase}, relations.Names)

func newConcordanceCommand() *cobra.Command {
	var f concordanceFlags
	command := &cobra.Command{
		Use:   "concordance DIR QUERY",
		Short: "Show the sentences behind a word, a term or a pair",
		Long: `Count every occurrence of a word, a term or a pair, in any inflection, and show the clearest sentences without copies.
It reads the analyzed text that the run keeps in DIR/work.`,
		Example: `  termsift concordance out risk
  termsift concordance out make a decision --limit 200
  termsift concordance out 最大扭矩 --domain auto --json`,
		Args:              requireOutputDirectory(math.MaxInt),
		ValidArgsFunction: completeOutputDirectory,
		RunE:              f.run,
	}
	command.Flags().StringVar(&f.Domain, "domain", "", "search only the domain `NAME`")
	command.Flags().IntVar(&f.Limit, "limit", 50, "show `N` lines; 0 is all")
	command.Flags().StringVar(&f.Kind, "as", "", "read QUERY as `KIND`: word, term, phrase or a relation (default: the likeliest)")
	command.Flags().BoolVar(&f.json, "json", false, "print JSON, with whole sentences")
	completeDomains(command)
	completeChoices(command, "as", concordanceKinds...)
	addLanguageFlag(command)
	return command
}

func (f *concordanceFlags) run(command *cobra.Command, args []string) error {
	ctx, out := command.Context(), command.OutOrStdout()
	f.Query = strings.Join(args[1:], " ")
	switch {
	case nlp.NormalizeSpelling(f.Query) == "":
		return usageError{fmt.Errorf("QUERY %q contains no word to look up", f.Query)}
	case f.Limit < 0:
		return usageError{fmt.Errorf("--limit %d: expected a positive count, or 0 for all", f.Limit)}
	case f.Kind != "" && !slices.Contains(concordanceKinds, f.Kind):
		return usageError{fmt.Errorf("--as %q: expected one of %s", f.Kind, strings.Join(concordanceKinds, ", "))}
	}
	run, err := openRun(command, args[0], args[1:]...)
	if err != nil {
		return err
	}
	scope, err := resolveScope(run, f.Domain)
	if err != nil {
		return usageError{err}
	}
	f.Domain = scope.Name
	result, err := concordance.Search(ctx, run, f.Options)
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(out, result)
	} else if result.Total > 0 {
		_, err = fmt.Fprint(out, formatConcordance(result, cmp.Or(f.Domain, "the whole corpus")))
	}
	if err == nil && result.Total == 0 {
		return fmt.Errorf("%q does not occur%s", f.Query, formatOtherReadings(result))
	}
	return err
}

func formatConcordance(result concordance.Result, scope string) string {
	const sourceWidth, maxMatchWidth = 28, 36
	matchWidth := 0
	for _, line := range result.Lines {
		matchWidth = min(max(matchWidth, terminal.Width(line.Match)), maxMatchWidth)
	}
	contextWidth := max(12, (getTerminalWidth()-matchWidth-sourceWidth-6)/2)
	var rows [][]string
	for _, line := range result.Lines {
		rows = append(rows, []string{
			truncateStart(strings.TrimSpace(line.Left), contextWidth), terminal.Truncate(line.Match, maxMatchWidth),
			terminal.Truncate(strings.TrimSpace(line.Right), contextWidth), truncateStart(line.Source, sourceWidth),
		})
	}
	title := fmt.Sprintf("%s (%s): %s in %s%s.", result.Key, result.Kind, terminal.FormatCount(result.Total, "occurrence"), scope, formatOtherReadings(result))
	return terminal.Sanitize(title) + "\n\n" + terminal.FormatTable("", "rlll", rows)
}

func formatOtherReadings(result concordance.Result) (text string) {
	for _, other := range result.Others {
		text += fmt.Sprintf("; --as %s has %s", other.Kind, humanize.Comma(other.Total))
	}
	return text
}

// truncateStart keeps the last width columns of text.
func truncateStart(text string, width int) string {
	if text = terminal.Sanitize(text); terminal.Width(text) <= width {
		return text
	}
	runes := []rune(text)
	runes = runes[max(0, len(runes)-width):]
	for terminal.Width(string(runes)) >= width {
		runes = runes[1:]
	}
	return "…" + string(runes)
}
