package concordance

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// ErrNoText reports that the analyzed text of a run is not in the output directory's cache.
var ErrNoText = errors.New("this run's analyzed text is missing from work/ in the output directory, or is corrupt: " +
	"repeat the 'termsift run' command with the same inputs and --out to rebuild it")

// maxRunDepth is the depth of a run's directory below the output directory: runs/<id>/<language>.
const maxRunDepth = 3

// listTextBlocks returns the blocks of the run's batches that have pages of the domain, or for "" all of them.
func listTextBlocks(ctx context.Context, run *results.Run, domain string) ([]shuffle.Block, error) {
	w, shardNames, err := findRunIndex(ctx, run)
	if err != nil {
		return nil, explainCacheMiss(err)
	}
	byShard, err := results.MapConcurrently(shardNames, func(name string) (blocks []shuffle.Block, err error) {
		var manifest shardanalysis.Manifest
		err = shuffle.Load(ctx, w.CachePath(name), &manifest)
		for _, batch := range manifest.Batches {
			if _, hasDomain := batch.Sizes[domain]; hasDomain || domain == "" {
				blocks = append(blocks, batch.ResolvePaths(w).Text)
			}
		}
		return blocks, err
	})
	return slices.Concat(byShard...), explainCacheMiss(err)
}

// findRunIndex searches the ancestors of the run's directory for the cache.
func findRunIndex(ctx context.Context, run *results.Run) (w workspace.Workspace, shardNames []string, err error) {
	if w.Root = run.Directory; storage.IsLocal(w.Root) {
		if w.Root, err = filepath.Abs(w.Root); err != nil {
			return w, nil, err
		}
	}
	for range maxRunDepth {
		w.Root = w.Root[:max(0, strings.LastIndexAny(strings.TrimSuffix(w.Root, "/"), "/"+string(filepath.Separator)))]
		if w.Root == "" || strings.HasSuffix(w.Root, ":/") { // above the root directory, or the bucket
			break
		}
		if shardNames, err = shardanalysis.LoadRunIndex(ctx, w, run.Fingerprint); err == nil || cache.IgnoreMiss(err) != nil {
			return w, shardNames, err
		}
	}
	return w, nil, ErrNoText
}

func explainCacheMiss(err error) error {
	if err != nil && cache.IgnoreMiss(err) == nil {
		return ErrNoText
	}
	return err
}
