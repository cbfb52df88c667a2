package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestReleasedDataOpens runs each script in testdata/released in an extracted copy of format1.zip.
//
// Never regenerate that archive: it holds data written by commit 3a8496b. out/ has two runs of
// "termsift run en --out out --top 60" on examples/en, the first without baking/pastry.txt. The work/ cache, the lock
// file and the "latest" symlink are omitted. marks.tsv is the output of the report's saveMarks function.
func TestReleasedDataOpens(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/released",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("RUN_ID", "20270107-134801-w75mlq")
			archive, err := zip.OpenReader("testdata/released/format1.zip")
			if err != nil {
				return err
			}
			defer archive.Close()
			return os.CopyFS(env.WorkDir, archive)
		},
	})
}
