package pagecounts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"termsift/internal/corpus"
)

func TestScanPanicBecomesError(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pages.jsonl")
	page := `{"text":"` + strings.Repeat("This is the strong tea. ", 1000) + `"}` + "\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(page, 100)), 0o600); err != nil { // more bundles than the channel holds
		t.Fatal(err)
	}
	matcher := NewMatcher("en", []Pair{strongTea})
	matcher.nodes = nil
	_, err := matcher.CountShard(t.Context(), listShards(t, 64<<20, path)[0], corpus.Options{}, 2)
	if err == nil || !strings.Contains(err.Error(), "matcher.go") {
		t.Errorf("error = %v, expected a stack trace", err)
	}
}
