package shardanalysis

import (
	"context"

	"termsift/internal/corpus"
	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/pagecounts"
)

// CrawlScanner counts one set of pairs in the shards of a crawl, and caches the counts for later runs.
// It is safe for concurrent use.
type CrawlScanner struct {
	*pagecounts.Matcher
	workspace   workspace.Workspace
	input       corpus.Options
	settingsKey string // a hash of all settings that affect the counts
}

// NewCrawlScanner returns a scanner for pairs, in input.Language.
func NewCrawlScanner(w workspace.Workspace, input corpus.Options, pairs []pagecounts.Pair) *CrawlScanner {
	return &CrawlScanner{pagecounts.NewMatcher(input.Language, pairs), w, input, cache.ComputeKey("crawl", input, pairs)}
}

// Scan returns the path of the shard's pagecounts.CrawlCounts, and whether it was already cached.
func (c *CrawlScanner) Scan(ctx context.Context, s corpus.Shard, fingerprint string, threadCount int) (path string, reused bool, err error) {
	var counts pagecounts.CrawlCounts
	path = c.workspace.CachePath(cache.ComputeKey(c.settingsKey, fingerprint))
	if reused, err = cache.Load(ctx, path, &struct{}{}); reused || err != nil {
		return path, reused, err
	}
	if counts, err = c.CountShard(ctx, s, c.input, threadCount); err == nil {
		err = checkUnchanged(ctx, s, fingerprint)
	}
	if err != nil {
		return "", false, err
	}
	if counts.ReadStats.HasTimeout { // no lookup computes this path, so the next scan reads the shard again
		path = c.workspace.CachePath(cache.ComputeKey(c.settingsKey, fingerprint, counts.ReadStats))
	}
	return path, false, shuffle.Save(ctx, path, counts)
}
