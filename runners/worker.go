package runners

import (
	"context"
	"debug/elf"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/beam/sdks/v2/go/container/tools"
	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/runtime/harness"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/core/util/hooks"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/util/grpcx"
	"github.com/zeebo/xxh3"
)

// A PROCESS worker whose binary is not the one in buildVariable exits with exitBuildMismatch.
const (
	buildVariable     = "TERMSIFT_WORKER_BUILD"
	exitBuildMismatch = 3
)

// Init must come first in main. In a process that a runner started as a worker it never returns.
// In a Flex Template's launcher it rewrites os.Args into an invocation of the run command.
func Init() {
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "--") { // users start with a command
		switch {
		case hasFlag("worker"): // by Beam's boot program; beam.Init serves
			flag.Parse()
		case hasFlag("provision_endpoint"): // by a task manager
			provision := flag.String("provision_endpoint", "", "")
			flag.Parse()
			status, err := serveWorker(flag.Lookup("id").Value.String(), *provision)
			if err != nil {
				fmt.Fprintln(os.Stderr, "termsift worker:", err)
			}
			os.Exit(status)
		case hasFlag("template_location"):
			os.Args = append(os.Args[:1], convertTemplateArgs(os.Args[1:])...)
		}
	}
	beam.Init()
}

func hasFlag(name string) bool {
	return slices.ContainsFunc(os.Args[1:], func(arg string) bool { return strings.HasPrefix(arg, "--"+name+"=") })
}

// serveWorker runs the SDK harness for a task manager. It replaces Beam's boot program, which would have to be
// installed as well, and would fetch a copy of the binary for every worker.
func serveWorker(id, provision string) (status int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 1, err
	}
	if build, err := hashBinary(self); err != nil {
		return 1, err
	} else if build != os.Getenv(buildVariable) {
		return exitBuildMismatch, fmt.Errorf("%s is not the build that the job asks for", self)
	}
	ctx := grpcx.WriteWorkerID(context.Background(), strings.Trim(id, "'")) // Prism quotes it
	info, err := tools.ProvisionInfo(ctx, provision)
	if err != nil {
		return 1, err
	}
	beam.Init()
	hooks.SerializeHooksToOptions() // the default ones, which send the log to the runner
	options := harness.Options{RunnerCapabilities: info.GetRunnerCapabilities()}
	if err := harness.MainWithOptions(ctx, info.GetLoggingEndpoint().GetUrl(), info.GetControlEndpoint().GetUrl(), options); err != nil {
		return 1, err
	}
	return 0, nil
}

func hashBinary(binary string) (string, error) {
	f, err := os.Open(binary)
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := xxh3.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%016x", hash.Sum64()), err
}

func (o Options) resolveWorkerBinary() (string, error) {
	if binary := o.Beam["worker_binary"]; binary != "" {
		return filepath.Abs(binary)
	}
	return os.Executable()
}

var armMachine = regexp.MustCompile(`^[a-z]4a-|^t2a-`)

// findStaticWorker returns the worker binary, if it can run in Beam's container image.
func (o Options) findStaticWorker() (string, error) {
	binary, err := o.resolveWorkerBinary()
	if err == nil {
		_, err = os.Stat(binary)
	}
	if err != nil {
		return "", fmt.Errorf("--worker_binary: %w", err)
	}
	machine, arch := elf.EM_X86_64, "amd64"
	if armMachine.MatchString(o.Beam["worker_machine_type"]) {
		machine, arch = elf.EM_AARCH64, "arm64"
	}
	if f, err := elf.Open(binary); err == nil {
		defer f.Close()
		dynamic := slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
		if !dynamic && f.OSABI == elf.ELFOSABI_NONE && (f.Machine == machine || o.Runner == Flink) {
			return binary, nil
		}
	}
	return "", fmt.Errorf("workers need a static linux/%s build, which %s is not. Make one with\n"+
		"  CGO_ENABLED=0 GOOS=linux GOARCH=%[1]s go build -o termsift-linux ./cmd/termsift\n"+
		"and add --worker_binary termsift-linux", arch, binary)
}
