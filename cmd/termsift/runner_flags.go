package main

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"termsift/runners"
)

// addRunnerFlags adds --runner, --verbose, and Beam's own flags under Beam's own names.
func addRunnerFlags(flags *pflag.FlagSet) *runners.Options {
	options := &runners.Options{Beam: map[string]string{}}
	flags.StringVar(&options.Runner, "runner", runners.Direct, "run on `RUNNER`: direct, prism, flink or dataflow")
	flags.BoolVar(&options.Verbose, "verbose", false, "show Beam's own log")
	flags.DurationVar(&options.WorkerTimeout, "worker-timeout", 0, "stop a cluster's job that runs no task for `DURATION` (default: 10m; 30m on Dataflow)")
	options.OnResubmit = func(cause error) {
		fmt.Fprintf(os.Stderr, "Resubmitting the job, which reuses finished shards, after: %v\n", cause)
	}
	for _, f := range runners.BeamFlags {
		// Beam's own flag.Value validates the text and converts it to Beam's canonical form.
		value := flag.Lookup(f.Name).Value
		set := func(text string) error {
			if err := value.Set(text); err != nil {
				return fmt.Errorf("expected a value of type %T", value.(flag.Getter).Get())
			}
			options.Beam[f.Name] = value.String()
			return nil
		}
		flags.Func(f.Name, strings.Join(f.Runners, ", ")+": "+f.Usage, set)
		added := flags.Lookup(f.Name)
		added.Hidden = f.Usage == ""
		if _, isBool := value.(flag.Getter).Get().(bool); isBool {
			added.NoOptDefVal = strconv.FormatBool(true)
		}
	}
	return options
}
