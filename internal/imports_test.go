package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the directories from the bottom up. A package may import its own layer and those below it.
var layers = []string{
	"internal/version", "internal/engine/panics", "internal/text", "internal/storage", "internal/engine", "internal/nlp", "internal/corpus",
	"internal/mining", "internal/output", "internal/testutil", "runners", "transforms", "pipeline", "cmd", "examples", "scripts",
}

// findLayer returns the index of the layer with the longest matching directory, or -1.
func findLayer(packagePath string) int {
	for ; packagePath != "."; packagePath = path.Dir(packagePath) {
		if index := slices.Index(layers, packagePath); index >= 0 {
			return index
		}
	}
	return -1
}

func TestImportsPointDownward(t *testing.T) {
	fileCount := 0
	err := filepath.WalkDir("..", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		fileCount++
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		importer := strings.TrimPrefix(path.Dir(filepath.ToSlash(file)), "../")
		if findLayer(importer) < 0 {
			t.Errorf("%s is in no layer", importer)
		}
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if local, ok := strings.CutPrefix(imported, "termsift/"); ok && findLayer(local) > findLayer(importer) {
				t.Errorf("%s imports %s, which is in a higher layer", file, local)
			}
			isFramework := strings.HasPrefix(imported, "github.com/apache/beam") || strings.HasPrefix(imported, "github.com/spf13/")
			if isFramework && strings.HasPrefix(importer, "internal/") {
				t.Errorf("%s imports %s, but internal packages know neither Beam nor flags", file, imported)
			}
		}
		return nil
	})
	if err != nil || fileCount == 0 {
		t.Fatalf("checked %d files: %v", fileCount, err)
	}
}
