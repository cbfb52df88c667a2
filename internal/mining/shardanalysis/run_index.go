package shardanalysis

import (
	"context"

	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
)

// getRunIndexPath hashes the fingerprint with this build's cache.Version, so that the batches of another are not found.
func getRunIndexPath(w workspace.Workspace, fingerprint string) string {
	return w.CachePath(cache.ComputeKey(fingerprint))
}

// SaveRunIndex caches the names of a run's shard manifests under the run's fingerprint, for LoadRunIndex.
func SaveRunIndex(ctx context.Context, w workspace.Workspace, fingerprint string, shardNames []string) error {
	path := getRunIndexPath(w, fingerprint)
	if hit, err := cache.Load(ctx, path, new([]string)); hit || err != nil {
		return err
	}
	return shuffle.Save(ctx, path, shardNames)
}

// LoadRunIndex returns the names of the shard manifests of the run with that fingerprint.
func LoadRunIndex(ctx context.Context, w workspace.Workspace, fingerprint string) (shardNames []string, err error) {
	err = shuffle.Load(ctx, getRunIndexPath(w, fingerprint), &shardNames)
	return shardNames, err
}
