package main

import (
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"

	"termsift/transforms"
)

// minMemoryLimit keeps the garbage collector from running constantly under a very low --memory.
const minMemoryLimit = 128 << 20

// Set in init, since a worker process never returns from runners.Init.
func init() { transforms.OnJobStart = applyRuntimeLimits }

func applyRuntimeLimits(resources transforms.Resources) {
	runtime.GOMAXPROCS(resources.Threads)
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(max(resources.Memory, minMemoryLimit))
}

// configureBeamLog sets the default logger, through which Beam and Prism both log.
func configureBeamLog(verbose bool) {
	handler := slog.DiscardHandler
	if verbose {
		handler = slog.NewTextHandler(os.Stderr, nil)
	}
	slog.SetDefault(slog.New(handler))
}
