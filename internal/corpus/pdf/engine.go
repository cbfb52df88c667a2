package pdf

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	webassembly "github.com/klippa-app/go-pdfium/experimental/wazy"
	"github.com/samyfodil/wazy"
	"github.com/samyfodil/wazy/api"
)

const (
	maxEngineBytes = 1 << 30 // the linear memory of one instance
	wasmPageBytes  = 64 << 10
)

// getEnginePool compiles PDFium on its first call, or loads the machine code from the cache.
//
// The runtime is wazy rather than go-pdfium's default, wazero, which is four times slower when it has to be interruptible.
var getEnginePool = sync.OnceValues(func() (pdfium.Pool, error) {
	if directory := findCacheDirectory(); directory != "" {
		if cache, err := wazy.NewCompilationCacheWithDir(directory); err == nil {
			if pool, err := newEnginePool(cache); err == nil {
				return pool, nil
			}
		}
		_ = os.RemoveAll(directory) // it is corrupt or full; the next process refills it
	}
	return newEnginePool(wazy.NewCompilationCache())
})

func newEnginePool(cache wazy.CompilationCache) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context:  api.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal: -1,
		FSConfig: wazy.NewFSConfig(), // no mounts; nil would mount the root directory
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazy.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | api.CoreFeatureExceptionHandling).
			WithMemoryLimitPages(maxEngineBytes / wasmPageBytes).
			WithCompilationCache(cache),
	})
}

// findCacheDirectory returns a directory that only this user can write, or "". The cache holds executable code.
func findCacheDirectory() string {
	var candidates []string
	if userCache, err := os.UserCacheDir(); err == nil {
		candidates = append(candidates, filepath.Join(userCache, "termsift-pdf"))
	}
	for _, directory := range append(candidates, filepath.Join(os.TempDir(), fmt.Sprint("termsift-pdf-", os.Getuid()))) {
		if os.MkdirAll(directory, 0o700) != nil {
			continue
		}
		if info, err := os.Lstat(directory); err == nil && info.IsDir() && isPrivate(info) {
			return directory
		}
	}
	return ""
}
