package runners

import (
	"flag"
	"strings"
)

// convertTemplateArgs turns the arguments of Dataflow's template launcher, which are all --name=value,
// into an invocation of the run command. The parameter "inputs" holds its arguments, separated by spaces.
func convertTemplateArgs(args []string) []string {
	converted := []string{"run", "--runner=" + Dataflow}
	var inputs []string
	for _, arg := range args {
		name, value, _ := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		_, isRunnerFlag := findBeamFlag(name)
		switch {
		case name == "inputs":
			inputs = strings.Fields(value)
		case name == "runner" || value == "" && strings.HasSuffix(arg, "="):
		case isRunnerFlag:
			converted = append(converted, arg)
		case flag.Set(name, value) != nil: // nor is it one of Beam's other flags
			converted = append(converted, strings.Replace(arg, name, strings.ReplaceAll(name, "_", "-"), 1))
		}
	}
	return append(append(converted, "--"), inputs...)
}
