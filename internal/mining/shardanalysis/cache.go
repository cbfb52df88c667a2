package shardanalysis

import (
	"context"
	"maps"
	"reflect"

	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/storage"
)

// loadCachedShard reports whether the manifest at path and all its batches exist and are valid, and touches them.
// A batch on GCS is not read if it has the ContentID that the manifest records: GCS computes that from the stored bytes.
func (a *Analyzer) loadCachedShard(ctx context.Context, path string) (bool, error) {
	var manifest Manifest
	if ok, err := cache.Load(ctx, path, &manifest); !ok {
		return false, err
	}
	contentIDs := map[string]string{}
	for _, listed := range manifest.Batches {
		file, err := storage.Touch(ctx, a.Workspace.CachePath(listed.Name))
		if err != nil {
			return false, cache.IgnoreMiss(err)
		}
		if file.ContentID != "" {
			if contentIDs[listed.Name] = file.ContentID; file.ContentID == manifest.ContentIDs[listed.Name] {
				continue
			}
		}
		var stored Batch
		if err := shuffle.LoadFile(ctx, file, &stored); err != nil || !reflect.DeepEqual(stored, listed) {
			return false, cache.IgnoreMiss(err)
		}
	}
	if maps.Equal(contentIDs, manifest.ContentIDs) {
		return true, nil
	}
	manifest.ContentIDs = contentIDs // the cache was copied from another location
	return true, shuffle.Save(ctx, path, manifest)
}

// statBatches returns the value of Manifest.ContentIDs for batches that were just written or verified.
func (a *Analyzer) statBatches(ctx context.Context, batches []Batch) (map[string]string, error) {
	contentIDs := map[string]string{}
	for _, batch := range batches {
		file, err := storage.Stat(ctx, a.Workspace.CachePath(batch.Name))
		if err != nil {
			return nil, err
		}
		if file.ContentID != "" {
			contentIDs[batch.Name] = file.ContentID
		}
	}
	return contentIDs, nil
}
