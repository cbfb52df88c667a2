// Command termsift finds the multi-word terms and the collocations of Chinese and English corpora.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"termsift/internal/text/terminal"
	"termsift/internal/version"
	"termsift/runners"
)

// Exit codes.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	runners.Init()
	os.Exit(executeCommand(os.Args[1:]))
}

func executeCommand(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal terminates the process immediately

	started := false
	root := newRootCommand()
	for _, command := range root.Commands() {
		trackStart(command, &started)
	}
	root.SetArgs(args)
	stdout := &checkedWriter{writer: os.Stdout}
	root.SetOut(stdout)
	command, err := root.ExecuteContextC(addBillingFlag(ctx, root))
	if stdout.err != nil {
		fmt.Fprintln(os.Stderr, "termsift:", stdout.err)
		return exitFailure
	}
	if err == nil {
		return exitSuccess
	}
	for line := range strings.SplitSeq("termsift: "+err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, terminal.Sanitize(line)) // an error may contain a file name or a domain from the corpus
	}
	if _, isUsageError := errors.AsType[usageError](err); started && !isUsageError {
		return exitFailure
	}
	fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
	return exitUsage
}

// commands holds a constructor for each subcommand; each command's file adds its own.
var commands []func() *cobra.Command

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "termsift",
		Short: "Find the terms and collocations of Chinese and English corpora",
		Example: `  termsift run corpus/ --out out                 mine a directory of pages
  termsift show out "heart failure"              look up a term or a word
  termsift export out --to glossary.xlsx         export the lists to a spreadsheet`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetUsageTemplate(usageTemplate)
	root.SetVersionTemplate("termsift {{.Version}}\n")
	root.Flags().Bool("version", false, "print the version")
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

// trackStart sets started once cobra has validated the arguments. Any earlier error is a usage error.
func trackStart(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			*started = true
			return run(command, args)
		}
	}
	for _, child := range command.Commands() {
		trackStart(child, started)
	}
}

// usageError wraps an error in the invocation, such as an invalid flag value or a missing input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }
