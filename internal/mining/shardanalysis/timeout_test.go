package shardanalysis

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"termsift/internal/corpus"
	"termsift/internal/corpus/pdf"
	"termsift/internal/engine/shuffle"
	"termsift/internal/storage"
)

func TestTimedOutFileIsReadAgain(t *testing.T) {
	directory := t.TempDir()
	analyzer, _ := newFixture(t, directory)
	stream := strings.Repeat("0 0 m 9 9 l S\n", 50_000) + "BT /F 10 Tf 72 500 Td (The central bank raised the rate.) Tj ET"
	inputPath := filepath.Join(directory, "slow.pdf")
	requireNoError(t, storage.WriteFile(t.Context(), inputPath, fmt.Appendf(nil, `%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 4 0 R>>>>/Contents 5 0 R>> endobj
4 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
5 0 obj <</Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R>>`, len(stream), stream)))
	listing, err := corpus.List(t.Context(), []string{inputPath}, "")
	requireNoError(t, err)
	defaultTimeout := pdf.PageTimeout
	t.Cleanup(func() { pdf.PageTimeout = defaultTimeout })
	analyzeWithTimeout := func(timeout time.Duration) (manifest Manifest, reused bool) {
		pdf.PageTimeout = timeout
		path, reused := analyzeShard(t, analyzer, listing.SplitIntoShards(1 << 30)[0])
		requireNoError(t, shuffle.Load(t.Context(), path, &manifest))
		if expected := analyzer.Workspace.CachePath(manifest.Name); path != expected {
			t.Errorf("path = %s, expected %s", path, expected)
		}
		return manifest, reused
	}

	timedOut, _ := analyzeWithTimeout(time.Millisecond)
	if damaged := timedOut.ReadStats.Damaged; damaged.Count != 1 || !strings.Contains(damaged.First[0].Reason, "timed out") {
		t.Fatalf("damaged = %+v, expected a timeout", damaged)
	}
	complete, reused := analyzeWithTimeout(defaultTimeout)
	if reused || complete.ReadStats.Damaged.Count != 0 || len(complete.Batches) != 1 || complete.Name == timedOut.Name {
		t.Errorf("reused = %t, manifest = %+v; expected one batch, under a name other than %s", reused, complete, timedOut.Name)
	}
	if _, reused := analyzeWithTimeout(defaultTimeout); !reused {
		t.Error("the complete manifest was not reused")
	}
}
