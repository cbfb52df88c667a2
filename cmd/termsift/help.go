package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// usageTemplate follows a command's description. The examples and the main flags come first.
const usageTemplate = `Usage:
  {{if .HasAvailableSubCommands}}{{.CommandPath}} COMMAND{{else}}{{.UseLine}}{{end}}
{{- if .HasExample}}

Examples:
{{.Example}}
{{- end}}
{{- if .HasAvailableSubCommands}}

Commands:
{{- range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}
{{- end}}{{end}}
{{- end}}
{{formatFlagGroups .}}
{{- if .HasAvailableSubCommands}}
Run '{{.CommandPath}} COMMAND --help' for details.
{{end}}`

func init() { cobra.AddTemplateFunc("formatFlagGroups", formatFlagGroups) }

const (
	groupKey  = "group" // annotates a flag with the title of its group
	helpWidth = 100
)

// addFlagGroup calls define, and lists the flags that it adds to the command under title.
// Help shows the flags outside any group first, then each group, all in the order of definition.
func addFlagGroup(command *cobra.Command, title string, define func(flags *pflag.FlagSet)) {
	flags := command.Flags()
	existing := map[string]bool{}
	flags.VisitAll(func(flag *pflag.Flag) { existing[flag.Name] = true })
	define(flags)
	flags.VisitAll(func(flag *pflag.Flag) {
		if !existing[flag.Name] {
			_ = flags.SetAnnotation(flag.Name, groupKey, []string{title}) // the flag exists
		}
	})
}

func formatFlagGroups(command *cobra.Command) string {
	titles := []string{"Flags"}
	groups := map[string]*pflag.FlagSet{}
	command.Flags().SortFlags = false
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		title := titles[0]
		if group := flag.Annotations[groupKey]; group != nil {
			title = group[0]
		}
		if groups[title] == nil {
			groups[title] = &pflag.FlagSet{}
		}
		if !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
		groups[title].AddFlag(flag)
	})
	var text strings.Builder
	for _, title := range titles {
		if group := groups[title]; group != nil && group.HasAvailableFlags() {
			fmt.Fprintf(&text, "\n%s:\n%s", title, group.FlagUsagesWrapped(helpWidth))
		}
	}
	return text.String()
}

// completeChoices registers shell completion for a flag's values.
func completeChoices(command *cobra.Command, flag string, choices ...string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, complete)) // fails only on a misspelled flag
}
