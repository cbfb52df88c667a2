package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"termsift/internal/corpus"
	"termsift/internal/engine/workspace"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/labels"
	"termsift/internal/storage"
	"termsift/pipeline"
	"termsift/runners"
	"termsift/transforms"
)

func init() { commands = append(commands, newRunCommand) }

// runFlags holds the pipeline's configuration, and the paths of the files that add to it.
type runFlags struct {
	pipeline.Config
	configPath, model, dictionary string
	excludePaths                  []string
	loadInputOptions              func(context.Context) (corpus.Options, error)
	runner                        *runners.Options
}

func newRunCommand() *cobra.Command {
	f := runFlags{Config: pipeline.DefaultConfig()}
	command := &cobra.Command{
		Use:   "run [DOMAIN=]INPUT... --out DIR",
		Short: "Find the terms and collocations of a corpus",
		Long: `Find each domain's terms, and the collocations, in files, directories or globs, local or on gs://.
Repeating the command refreshes the results: it analyzes only what has changed.`,
		Example: `  termsift run corpus/ --out out                          each directory in corpus/ is a domain
  termsift run law=statutes/ news='dump/*.gz' --out out   name the domains yourself
  termsift run notes/ --out out --only terms --min-words 1`,
		DisableFlagsInUseLine: true,
		RunE:                  f.run,
	}
	f.defineFlags(command)
	for flag, choices := range transforms.Choices {
		completeChoices(command, flag, choices...)
	}
	return command
}

func (f *runFlags) defineFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Out, "out", "", "`DIR` for the results, local or on gs://")
	flags.StringVar(&f.Language, "lang", f.Language, "`LANGUAGE` of the corpus: auto, zh, en, or en,zh for both and their equivalents")
	flags.StringVar(&f.Only, "only", "", "find only `LISTS`: terms, which skips the parser, or collocations")
	flags.IntVar(&f.Top, "top", f.Top, "list `N` terms per domain; 0 is all")
	flags.StringVar(&f.configPath, "config", "", "TOML `FILE` of these settings, and of inputs; flags take precedence")
	addFlagGroup(command, "Terms", func(flags *pflag.FlagSet) {
		flags.StringVar(&f.Rank, "rank", f.Rank, "`ORDER` of the lists: termhood, mcc, cvalue or freq")
		flags.IntVar(&f.MinWords, "min-words", f.MinWords, "a term has at least `N` words")
		flags.IntVar(&f.MaxWords, "max-words", f.MaxWords, "a term has at most `N` words")
		flags.Int64Var(&f.MinFreq, "min-freq", 0, "a term occurs at least `N` times in its domain (default: by its size)")
		flags.StringVar(&f.Pattern, "pattern", f.Pattern, "tag `PATTERN` of candidates: standard, or paper for the paper's five word classes")
		flags.StringArrayVar(&f.excludePaths, "exclude", nil, "`FILE` of terms to exclude: a list, a jieba dictionary or the report's marks")
	})
	addFlagGroup(command, "Collocations", func(flags *pflag.FlagSet) {
		flags.StringVar(&f.Measure, "measure", f.Measure, "`ORDER` of the lists: best, freq, wmi, chi2, llr, logdice, web_freq, web_wmi or web_chi2")
		flags.Var((*relationList)(&f.Relations), "relations", "list only these `RELATIONS`, with commas between: "+strings.Join(relations.Names, ", "))
		flags.Int64Var(&f.MinPairFreq, "min-pair-freq", 0, "a pair occurs at least `N` times (default: by the size of the text)")
		flags.IntVar(&f.MinSentenceWords, "min-sentence-words", 0, "count only sentences of at least `N` words")
		flags.IntVar(&f.MaxSentenceWords, "max-sentence-words", 0, "count only sentences of at most `N` words")
	})
	addFlagGroup(command, "Page counts for collocations", func(flags *pflag.FlagSet) { addWebFlags(flags, &f.PageCounts) })
	addFlagGroup(command, "Input", func(flags *pflag.FlagSet) {
		f.loadInputOptions = addInputFlags(flags)
		flags.Var((*fraction)(&f.MaxBad), "max-bad", "fail when more than this `FRACTION` of the input's bytes cannot be read")
		addAnalyzerFlags(flags, &f.model, &f.dictionary)
	})
	addFlagGroup(command, "Refresh", func(flags *pflag.FlagSet) {
		flags.IntVar(&f.Keep, "keep", 0, "keep only the newest `N` runs (default: all)")
		flags.Var((*fraction)(&f.MaxShrink), "max-shrink", "do not publish when a domain has lost more than this `FRACTION` of its pages")
	})
	addFlagGroup(command, "Execution (does not affect the tables)", func(flags *pflag.FlagSet) {
		flags.IntVar(&f.Threads, "threads", 0, "use `N` threads per process (default: every core)")
		flags.Var((*byteSize)(&f.Memory), "memory", "limit each process to `SIZE`, such as 512MB (default: 768MB per thread, or 432MB for terms alone; at least twice that)")
		flags.Var((*byteSize)(&f.ShardSize), "shard-size", "divide the inputs into shards of `SIZE` (default: 16MB; 64MB on a cluster)")
		f.runner = addRunnerFlags(flags)
	})
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	ctx, startTime, log := command.Context(), time.Now(), command.ErrOrStderr()
	f.Inputs = args
	if err := f.loadFiles(ctx, command.Flags()); err != nil {
		return usageError{err}
	}
	f.AlwaysCheckShrink = command.Flags().Changed("max-shrink")
	configureBeamLog(f.runner.Verbose)
	job, err := pipeline.Prepare(ctx, f.Config, *f.runner)
	if err != nil {
		return usageError{err}
	}
	fmt.Fprint(log, job.PageCounts.Notice())
	display := newProgressDisplay(log, job.Listing, f.runner.Verbose)
	result, err := job.Run(ctx, display.update)
	display.close()
	switch {
	case errors.Is(err, workspace.ErrReservedPath):
		return usageError{err}
	case err != nil:
		return err
	case result.Run == nil:
		fmt.Fprintf(log, "The job is submitted, and will publish its results in %s.\n", f.Out)
		return nil
	}
	return summary{result, f.Out, time.Since(startTime), len(f.excludePaths) > 0}.write(ctx, log)
}

// loadFiles reads the files that the flags name.
func (f *runFlags) loadFiles(ctx context.Context, flags *pflag.FlagSet) (err error) {
	if f.configPath != "" {
		inputs, err := applyConfig(ctx, f.configPath, flags)
		if err != nil {
			return fmt.Errorf("--config %s: %w", f.configPath, err)
		}
		if len(f.Inputs) == 0 {
			f.Inputs = inputs
		}
	}
	if f.Input, err = f.loadInputOptions(ctx); err != nil {
		return err
	}
	model, err := readModel(ctx, f.model, f.Language)
	if model != nil {
		f.CustomModel, err = model.MarshalBinary()
	}
	if err != nil {
		return err
	}
	if f.Dictionary, _, err = readDictionary(ctx, f.dictionary); err != nil {
		return err
	}
	f.Excluded = labels.TermSet{}
	for _, path := range f.excludePaths {
		data, err := storage.ReadFile(ctx, path)
		var excluded labels.TermSet
		if err == nil {
			excluded, err = labels.ReadExcluded(string(data))
		}
		if err != nil {
			return fmt.Errorf("--exclude %s: %w", path, err)
		}
		for domain, terms := range excluded {
			maps.Copy(terms, f.Excluded[domain])
			f.Excluded[domain] = terms
		}
	}
	return nil
}
