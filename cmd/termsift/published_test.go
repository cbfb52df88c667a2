package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"termsift/internal/testutil/runtest"
)

// TestPublished runs the test scripts that read a run. $RUN is runtest.Sample.
func TestPublished(t *testing.T) {
	run := runtest.Sample(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/published",
		Setup: func(env *testscript.Env) error {
			env.Setenv("RUN", run.Directory)
			return nil
		},
	})
}
