package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"termsift/internal/nlp"
	"termsift/internal/nlp/langid"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/output/results"
	"termsift/internal/text/terminal"
)

// requireOutputDirectory requires an output directory, followed by at most maxExtraArgs arguments.
func requireOutputDirectory(maxExtraArgs int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("missing argument DIR: the --out directory of 'termsift run'")
		} else if len(args)-1 > maxExtraArgs {
			return fmt.Errorf("unexpected argument %q", args[maxExtraArgs+1])
		}
		return nil
	}
}

// addLanguageFlag adds the --lang flag that openRun reads.
func addLanguageFlag(command *cobra.Command) {
	command.Flags().String("lang", "", "the `LANGUAGE` to read in a bilingual run: en or zh (default: that of the query, or en)")
	completeChoices(command, "lang", langregistry.ListCodes()...)
}

// openRun opens one language's run. In a bilingual run, --lang selects it, or else the script of queryWords.
func openRun(command *cobra.Command, directory string, queryWords ...string) (*results.Run, error) {
	run, err := results.Open(command.Context(), directory)
	if errors.Is(err, results.ErrNoRun) {
		return nil, usageError{err}
	} else if err != nil {
		return nil, err
	}
	language, _ := command.Flags().GetString("lang")
	switch {
	case language != "":
	case !run.IsBilingual():
		return run, nil
	case langid.CountScripts(strings.Join(queryWords, " ")).Han > 0:
		language = "zh"
	default:
		language = "en"
	}
	if run, err = run.OpenLanguage(command.Context(), language); err != nil && !errors.Is(err, results.ErrDamaged) {
		return nil, usageError{err}
	}
	return run, err
}

// findDomains returns the named domains, without duplicates. A value that is not a domain name is split at commas.
func findDomains(run *results.Run, values []string) ([]results.Domain, error) {
	var domains []results.Domain
	for _, value := range values {
		names := []string{value}
		if findDomainIndex(run, value) < 0 {
			names = strings.Split(value, ",")
		}
		for _, name := range names {
			i := findDomainIndex(run, name)
			if i < 0 {
				return nil, fmt.Errorf("the run has no domain %q; its domains are %s", name, terminal.Truncate(strings.Join(listDomainNames(run), ", "), 400))
			}
			if !slices.ContainsFunc(domains, func(d results.Domain) bool { return d.Name == run.Domains[i].Name }) {
				domains = append(domains, run.Domains[i])
			}
		}
	}
	return domains, nil
}

func findDomainIndex(run *results.Run, name string) int {
	names := listDomainNames(run)
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(other string) bool { return nlp.NormalizeSpelling(other) == nlp.NormalizeSpelling(name) })
}

func listDomainNames(run *results.Run) (names []string) {
	for _, domain := range run.Domains {
		names = append(names, domain.Name)
	}
	return names
}

func completeOutputDirectory(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// completeDomains registers shell completion for --domain, with the domains of the run in the first argument.
func completeDomains(command *cobra.Command) {
	complete := func(command *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			if run, err := results.Open(command.Context(), args[0]); err == nil {
				// The shell may expand a completion, and a domain's name can come from the corpus.
				names = slices.DeleteFunc(listDomainNames(run), func(name string) bool {
					return name != terminal.Sanitize(name) || strings.ContainsAny(name, "$`\\'\"<>(){}|&;*?![]~")
				})
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	cobra.CheckErr(command.RegisterFlagCompletionFunc("domain", complete))
}
