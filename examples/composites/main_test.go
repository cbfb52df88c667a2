package main

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/testing/passert"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/testing/ptest"

	"termsift/pipeline"
)

func TestMain(m *testing.M) {
	beam.RegisterFunction(formatTermFn)
	beam.RegisterFunction(formatCollocationFn)
	slog.SetLogLoggerLevel(slog.LevelError)
	ptest.Main(m)
}

func formatTermFn(term pipeline.Term) string {
	return fmt.Sprintf("%s: %s, %d", term.Domain, term.Key, term.Freq)
}

func formatCollocationFn(pair pipeline.Collocation, emit func(string)) {
	if pair.Relation == "obj" {
		emit(fmt.Sprintf("%s: %s %s, %d", pair.Domain, pair.Head, pair.Dependent, pair.Freq))
	}
}

func TestCompositesReturnTermsAndCollocations(t *testing.T) {
	logger, threads, memoryLimit := slog.Default(), runtime.GOMAXPROCS(0), debug.SetMemoryLimit(-1)
	p, s := beam.NewPipelineWithRoot()
	documents := beam.Create(s,
		pipeline.Document{Domain: "banking", Source: "a", Text: "They raised the interest rate."},
		pipeline.Document{Domain: "banking", Source: "b", Text: "We will raise our interest rates."},
		pipeline.Document{Domain: "baking", Source: "c", Text: "The egg yolk is yellow."},
		pipeline.Document{Domain: "baking", Text: "These egg yolks are fresh."},
	)
	termConfig := newConfig(t.TempDir())
	termConfig.Threads = threads + 1
	terms, err := pipeline.ExtractTerms(t.Context(), s, termConfig, documents)
	if err != nil {
		t.Fatal(err)
	}
	collocations, err := pipeline.ExtractCollocations(t.Context(), s, newConfig(t.TempDir()), documents)
	if err != nil {
		t.Fatal(err)
	}
	passert.Equals(s, beam.ParDo(s, formatTermFn, terms), "banking: interest rate, 2", "baking: egg yolk, 2")
	passert.Equals(s, beam.ParDo(s, formatCollocationFn, collocations), "banking: raise rate, 2", ": raise rate, 2")
	ptest.RunAndValidate(t, p)

	if slog.Default() != logger || runtime.GOMAXPROCS(0) != threads || debug.SetMemoryLimit(-1) != memoryLimit {
		t.Error("the composites changed the process's logger, GOMAXPROCS or memory limit")
	}
	if left, _ := filepath.Glob(filepath.Join(termConfig.Out, "work", "2*")); len(left) > 0 {
		t.Errorf("temporary files remain: %v", left)
	}
}

func TestCompositesNeedOneLanguage(t *testing.T) {
	for _, language := range []string{"auto", "en,zh"} {
		_, s := beam.NewPipelineWithRoot()
		config := newConfig(t.TempDir())
		config.Language = language
		if _, err := pipeline.ExtractTerms(t.Context(), s, config, beam.Create(s, pipeline.Document{})); err == nil {
			t.Errorf("Language = %q is accepted", language)
		}
	}
}
