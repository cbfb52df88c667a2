package shardanalysis

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFixture returns an analyzer that caches in directory, and a shard of several batches.
func newFixture(t *testing.T, directory string) (*Analyzer, corpus.Shard) {
	path := storage.Join(directory, "pages.jsonl")
	page := `{"text":"` + strings.Repeat("The central bank raised the interest rate. ", 50) + `"}` + "\n"
	requireNoError(t, storage.WriteFile(t.Context(), path, []byte(strings.Repeat(page, 6))))
	listing, err := corpus.List(t.Context(), []string{path}, "")
	requireNoError(t, err)
	analyzer, err := NewAnalyzer(Options{
		Workspace: workspace.Workspace{Root: storage.Join(directory, "out")},
		Settings:  mining.Parameters{Language: "en", Only: "collocations"}, Threads: 1, ThreadMemory: 64 << 10,
	})
	requireNoError(t, err)
	return analyzer, listing.SplitIntoShards(1 << 20)[0]
}

func analyzeShard(t *testing.T, analyzer *Analyzer, s corpus.Shard) (path string, reused bool) {
	t.Helper()
	path, reused, err := analyzer.Analyze(t.Context(), s, func(int64) {})
	requireNoError(t, err)
	return path, reused
}

func TestReuseOnGCSDownloadsOnlyManifest(t *testing.T) {
	bucket := storagetest.Bucket(t)
	analyzer, s := newFixture(t, bucket)
	path, _ := analyzeShard(t, analyzer, s)
	var manifest Manifest
	requireNoError(t, shuffle.Load(t.Context(), path, &manifest))
	var requestCount, downloadCount atomic.Int64
	storagetest.Proxy(bucket, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if requestCount.Add(1); storagetest.IsDownload(r) {
			downloadCount.Add(1)
		}
		next.ServeHTTP(w, r)
	})
	assertMetadataOnly := func() {
		t.Helper()
		requestCount.Store(0)
		downloadCount.Store(0)
		_, reused := analyzeShard(t, analyzer, s)
		if batchCount := int64(len(manifest.Batches)); !reused || batchCount < 2 || downloadCount.Load() != 1 || requestCount.Load() != 2+batchCount {
			t.Errorf("reused = %t, with %d requests and %d downloads for %d batches", reused, requestCount.Load(), downloadCount.Load(), batchCount)
		}
	}
	assertMetadataOnly()

	manifest.ContentIDs = nil // as in a cache that was copied from a disk
	requireNoError(t, shuffle.Save(t.Context(), path, manifest))
	if _, reused := analyzeShard(t, analyzer, s); !reused {
		t.Error("a manifest without ContentIDs was not reused")
	}
	assertMetadataOnly()
}

func TestCorruptCacheFileIsRebuilt(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		ctx := t.Context()
		analyzer, s := newFixture(t, directory)
		analyzeShard(t, analyzer, s)
		files, err := storage.List(ctx, analyzer.Workspace.Root)
		requireNoError(t, err)
		for _, file := range files {
			expected, err := storage.ReadFile(ctx, file.Path)
			requireNoError(t, err)
			flipped := slices.Clone(expected)
			flipped[len(flipped)/2] ^= 1
			for name, corrupt := range map[string]func() error{
				"bit flip":   func() error { return storage.WriteFile(ctx, file.Path, flipped) },
				"truncation": func() error { return storage.WriteFile(ctx, file.Path, expected[:len(expected)/2]) },
				"removal":    func() error { return storage.Remove(ctx, file.Path) },
			} {
				requireNoError(t, corrupt())
				_, reused := analyzeShard(t, analyzer, s)
				if actual, err := storage.ReadFile(ctx, file.Path); reused || !slices.Equal(actual, expected) {
					t.Errorf("%s of %s: reused = %t, error = %v", name, file.Path, reused, err)
				}
			}
		}
	})
}

func TestPanicInWorkerFailsShard(t *testing.T) {
	analyzer, s := newFixture(t, t.TempDir())
	<-analyzer.workers
	analyzer.workers <- nil
	if _, _, err := analyzer.Analyze(t.Context(), s, func(int64) {}); err == nil || !strings.Contains(err.Error(), "worker.go") {
		t.Errorf("error = %v, expected a stack trace", err)
	}
}

func TestDetectedLanguageIsCachedUntilInputChanges(t *testing.T) {
	input, outputDirectory := storagetest.Bucket(t), t.TempDir()
	var downloadCount atomic.Int64
	storagetest.Proxy(input, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if storagetest.IsDownload(r) {
			downloadCount.Add(1)
		}
		next.ServeHTTP(w, r)
	})
	for expected, text := range map[string]string{"en": "The central bank raised the rate.", "zh": "中国的汽车市场今年保持了快速的增长。"} {
		requireNoError(t, storage.WriteFile(t.Context(), input+"/page.txt", []byte(text)))
		listing, err := corpus.List(t.Context(), []string{input}, "")
		requireNoError(t, err)
		for _, isCached := range []bool{false, true} {
			downloadCount.Store(0)
			language, err := DetectLanguage(t.Context(), outputDirectory, listing, corpus.Options{})
			if language != expected || isCached != (downloadCount.Load() == 0) {
				t.Errorf("isCached = %t: language %q after %d downloads, expected %q: %v", isCached, language, downloadCount.Load(), expected, err)
			}
		}
	}
}
