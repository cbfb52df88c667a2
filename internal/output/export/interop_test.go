//go:build outside

package export

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"termsift/internal/output/results"
	"termsift/internal/testutil/runtest"
)

// TestOtherToolsReadTheExports passes the exports of the sample, and of the Chinese run in $TERMSIFT_RUN,
// to the programs that they are for. .ci/checks/exports installs those.
func TestOtherToolsReadTheExports(t *testing.T) {
	runs := map[string]*results.Run{"sample": runtest.Sample(t)}
	if runDirectory := os.Getenv("TERMSIFT_RUN"); runDirectory != "" {
		runs["real"] = must(results.Open(t.Context(), runDirectory))
	}
	for name, run := range runs {
		t.Run(name, func(t *testing.T) {
			directory := t.TempDir()
			for _, format := range Formats {
				for _, s := range []Selection{allTerms, {List: Glossary}, {List: Collocations}} {
					if s.Validate(run, format) != nil {
						continue
					}
					file, _ := mustExport(t, run, format, s)
					if err := os.WriteFile(filepath.Join(directory, s.List+"."+format), must(io.ReadAll(file)), 0o600); err != nil {
						t.Fatal(err)
					}
				}
			}
			t.Run("tables and jieba", func(t *testing.T) { mustRunCommand(t, "python3", "testdata/read_exports.py", run.Directory, directory) })
			t.Run("TBX schema", func(t *testing.T) {
				const schemaPath = "../../../../shared/data/formats/tbx/TBXcoreStructV03_TBX-Basic_integrated.rng"
				if _, err := os.Stat(schemaPath); err != nil {
					t.Skip("the schema is in ../shared, which is not here")
				}
				mustRunCommand(t, "xmllint", "--nonet", "--noout", "--relaxng", schemaPath, filepath.Join(directory, "terms.tbx"), filepath.Join(directory, "glossary.tbx"))
			})
		})
	}
}

func mustRunCommand(t *testing.T, program string, args ...string) {
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(program, err)
	}
}
