// Package cache computes the keys of the files that later runs reuse, and validates such a file before reuse.
// A cache file is a shuffle work file with a footer, stored at workspace.Workspace.CachePath(key).
package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/shuffle"
	"termsift/internal/storage"
)

// Version is part of every key. Increment it whenever the same input and settings give a different cache file:
// after a change to the file layout, a format reader, the candidate patterns, the row keys or the crawl matcher.
// TestCachedResultsMatchVersion in internal/mining/shardanalysis detects such changes.
const Version = 2

// ComputeKey returns a hash of Version and values. It panics if values cannot be encoded as JSON.
func ComputeKey(values ...any) string {
	hash := xxh3.New()
	if err := json.NewEncoder(hash).Encode([]any{Version, values}); err != nil {
		panic(err)
	}
	return FormatKey(hash)
}

// FormatKey returns the key of a streamed hash, whose input must include a result of ComputeKey.
func FormatKey(hash *xxh3.Hasher) string { return fmt.Sprintf("%x", hash.Sum128().Bytes()) }

// Load touches the file at path so that it is not evicted, verifies its checksums and decodes its footer.
// hit is false, with a nil error, if the file is missing or corrupt.
func Load(ctx context.Context, path string, footer any) (hit bool, err error) {
	file, err := storage.Touch(ctx, path)
	if err == nil {
		err = shuffle.LoadFile(ctx, file, footer)
	}
	return err == nil, IgnoreMiss(err)
}

// IgnoreMiss returns err, or nil if err reports a missing or corrupt file.
func IgnoreMiss(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, shuffle.ErrCorrupt) {
		return nil
	}
	return err
}
