package pagecounts

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"termsift/internal/storage"
)

// cacheFormat is the format version of a cache file. The responses cost money, so every later release must read it.
const cacheFormat = 1

// responseCache is the persistent cache of one collection's counts.
type responseCache struct {
	Format     int              `json:"format"`
	Counts     map[string]int64 `json:"answers"` // by query
	IsComplete bool             `json:"whole"`   // the last run got a count for every query

	path         string
	isDirty      bool
	nextSaveTime time.Time // the earliest time at which add saves again
}

// openCache loads the cache of the client's collection from directory.
func (c *client) openCache(ctx context.Context, directory string) (*responseCache, error) {
	collection := xxh3.HashString(fmt.Sprintln(strings.TrimSuffix(c.address, "/"), c.Index, c.getField(), c.language))
	path := storage.Join(directory, fmt.Sprintf("%s-%016x.json", c.service.name, collection))
	data, err := storage.ReadFile(ctx, path)
	if storage.IgnoreNotExist(err) != nil {
		return nil, err
	}
	cache := &responseCache{Format: cacheFormat, Counts: map[string]int64{}, path: path}
	cache.IsComplete, err = cache.merge(data)
	return cache, err
}

// merge adds the counts of a cache file, and returns its IsComplete.
func (c *responseCache) merge(data []byte) (isComplete bool, err error) {
	if data == nil {
		return false, nil
	}
	var stored responseCache
	err = json.Unmarshal(data, &stored)
	if stored.Format > cacheFormat {
		return false, fmt.Errorf("%s has format %d, and this termsift reads up to %d: upgrade termsift", c.path, stored.Format, cacheFormat)
	} else if err != nil {
		return false, fmt.Errorf("%s is corrupt; restore it, or delete it to repeat the queries: %w", c.path, err)
	}
	for query, count := range stored.Counts {
		if c.isMissing(query) {
			c.Counts[query] = count
		}
	}
	return stored.IsComplete, nil
}

// isMissing reports whether query has no count: it was never sent, or its response had no total.
func (c *responseCache) isMissing(query string) bool {
	count, wasSent := c.Counts[query]
	return !wasSent || count == Unknown
}

// sumCounts returns the total of the queries' counts, or Unknown if one is missing.
func (c *responseCache) sumCounts(queries ...string) (total int64) {
	for _, query := range queries {
		if c.isMissing(query) {
			return Unknown
		}
		total += c.Counts[query]
	}
	return total
}

// selectMissing returns the distinct queries without a count. Those that were never sent come first, so that under an
// hourly limit each run makes progress; otherwise the order is retained, so that pairs are completed one by one.
func (c *responseCache) selectMissing(queries []string) []string {
	var unsent, withoutTotal []string
	isSelected := map[string]bool{}
	for _, query := range queries {
		if count, wasSent := c.Counts[query]; !wasSent && !isSelected[query] {
			unsent = append(unsent, query)
		} else if count == Unknown && !isSelected[query] {
			withoutTotal = append(withoutTotal, query)
		}
		isSelected[query] = true
	}
	return append(unsent, withoutTotal...)
}

// add caches a count. Saves are throttled to a tenth of the elapsed time, so slow responses are each saved at once.
func (c *responseCache) add(ctx context.Context, query string, count int64) error {
	c.Counts[query], c.isDirty = count, true
	start := time.Now()
	if start.Before(c.nextSaveTime) {
		return nil
	}
	err := c.save(ctx)
	c.nextSaveTime = start.Add(10 * time.Since(start))
	return err
}

// save writes the cache even if ctx is canceled, and merges in any counts that a concurrent attempt has written.
func (c *responseCache) save(ctx context.Context) error {
	if !c.isDirty {
		return nil
	}
	c.isDirty = false
	return storage.Update(context.WithoutCancel(ctx), c.path, func(old []byte) ([]byte, error) {
		if _, err := c.merge(old); err != nil {
			return nil, err
		}
		return json.MarshalIndent(c, "", "")
	})
}
