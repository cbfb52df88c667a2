package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"termsift/internal/text"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"termsift": main})
}

// TestScripts runs the test scripts in testdata. $EXAMPLES is the example corpus, $ESCAPE is U+001B,
// and $UNUSED_SERVER is the URL of a server that must receive no request.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	unusedServer := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("unexpected request for %s", r.URL) }))
	t.Cleanup(unusedServer.Close)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"encode": encodeFiles},
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("ESCAPE", "\x1b")
			env.Setenv("UNUSED_SERVER", unusedServer.URL)
			return nil
		},
	})
}

// encodeFiles is the script command "encode CHARSET FILE...", which converts UTF-8 files in place.
func encodeFiles(script *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[1:] {
		encoded, err := text.LookupCharset(args[0]).NewEncoder().String(script.ReadFile(name))
		script.Check(err)
		script.Check(os.WriteFile(script.MkAbs(name), []byte(encoded), 0o644))
	}
}
