package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"termsift/internal/nlp"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
	"termsift/internal/text/terminal"
)

func init() { commands = append(commands, newShowCommand) }

type showFlags struct {
	domain string
	versus string
	top    int
	json   bool
}

func newShowCommand() *cobra.Command {
	var f showFlags
	command := &cobra.Command{
		Use:   "show DIR [WORD]",
		Short: "Look up a term's ranks or a word's collocates",
		Long: `Show a term's rank and scores in every domain, or a word's collocates in each relation.
Case, full-width letters, spaces, hyphens and inflection are ignored. Without WORD, show an overview.`,
		Example: `  termsift show out
  termsift show out heart failure
  termsift show out 最大扭矩
  termsift show out strong --vs powerful
  termsift show out tax --domain economy --json`,
		Args:              requireOutputDirectory(math.MaxInt),
		ValidArgsFunction: completeOutputDirectory,
		RunE:              f.run,
	}
	command.Flags().StringVar(&f.domain, "domain", "", "search only the domain `NAME`")
	command.Flags().StringVar(&f.versus, "vs", "", "compare the collocates with those of another `WORD`")
	command.Flags().IntVar(&f.top, "top", 15, "show `N` collocates per column, and N domains; 0 is all")
	command.Flags().BoolVar(&f.json, "json", false, "print JSON, with every row unless --top is given")
	completeDomains(command)
	addLanguageFlag(command)
	return command
}

func (f *showFlags) run(command *cobra.Command, args []string) error {
	ctx, out := command.Context(), command.OutOrStdout()
	if f.top < 0 {
		return usageError{fmt.Errorf("--top %d: expected a positive count, or 0 for all", f.top)}
	}
	if f.top == 0 || f.json && !command.Flags().Changed("top") {
		f.top = results.AllRows
	}
	run, err := openRun(command, args[0], args[1:]...)
	if err != nil {
		return err
	}
	domain, err := resolveScope(run, f.domain)
	if err != nil {
		return usageError{err}
	}
	isComparison := command.Flags().Changed("vs")
	if isComparison && (len(args) == 1 || nlp.NormalizeSpelling(f.versus) == "") {
		return usageError{errors.New("--vs compares two words: termsift show DIR WORD --vs WORD")}
	}
	if len(args) == 1 {
		if f.json {
			return printJSON(out, run.Manifest)
		}
		return printOverview(ctx, out, run, domain)
	}
	queryText := strings.Join(args[1:], " ")
	if nlp.NormalizeSpelling(queryText) == "" {
		return usageError{fmt.Errorf("%q contains no word to look up", queryText)}
	}
	if isComparison {
		return f.printComparison(ctx, out, run, domain, queryText)
	}
	result, err := query.Find(ctx, run, domain, queryText)
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(out, buildResultJSON(run, result, f.top))
	} else {
		_, err = fmt.Fprint(out, formatResult(run, domain, result, f.top))
	}
	if err == nil && result.IsEmpty() {
		return newNotFoundError(queryText, "term or collocation", result.Suggestions)
	}
	return err
}

// resolveScope returns the --domain, or the whole corpus if the flag is unset.
func resolveScope(run *results.Run, name string) (results.Domain, error) {
	if name == "" {
		return run.Corpus, nil
	}
	domains, err := findDomains(run, []string{name})
	if err != nil {
		return run.Corpus, err
	} else if len(domains) > 1 {
		return run.Corpus, errors.New("--domain takes one domain")
	}
	return domains[0], nil
}

func newNotFoundError(queryText, rowKind string, suggestions []string) error {
	message := fmt.Sprintf("%q is in no %s that is frequent enough to be listed", queryText, rowKind)
	if len(suggestions) > 0 {
		message += "\nNear matches: " + terminal.Sanitize(strings.Join(suggestions, ", "))
	}
	return errors.New(message)
}
