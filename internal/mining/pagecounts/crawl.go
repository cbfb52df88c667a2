package pagecounts

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"termsift/internal/corpus"
	"termsift/internal/engine/panics"
	"termsift/internal/engine/shuffle"
	"termsift/internal/nlp/conllu"
)

// CrawlCounts is the page counts of some shards of a crawl. The zero value is empty.
type CrawlCounts struct {
	Pages            pageCounts // by target ID
	Runs, Ideographs int64      // the size of the text: runs of letters, and Chinese characters
	// Open maps the ID of each page that may continue in another shard to the target IDs found in it so far. They are
	// not yet counted in Pages.
	Open      map[uint64][]int32
	ReadStats corpus.ReadStats
}

// pageCounts are stored as varints, which load ten times faster than JSON's numbers.
type pageCounts []int64

func (p pageCounts) MarshalJSON() ([]byte, error) {
	var data shuffle.Fields
	for _, n := range p {
		data = data.AddInt(n)
	}
	return json.Marshal(data)
}

func (p *pageCounts) UnmarshalJSON(text []byte) error {
	var data shuffle.Fields
	err := json.Unmarshal(text, &data)
	for *p = make(pageCounts, 0, len(data)); len(data) > 0; {
		*p = append(*p, data.Int())
	}
	return err
}

// Add merges the counts of other shards, which must come from the same Matcher.
func (c *CrawlCounts) Add(other CrawlCounts) {
	if c.Pages == nil {
		c.Pages = make([]int64, len(other.Pages))
	}
	for targetID, pages := range other.Pages {
		c.Pages[targetID] += pages
	}
	c.Runs += other.Runs
	c.Ideographs += other.Ideographs
	for id, found := range other.Open {
		c.addChunk(id, found)
	}
	c.ReadStats.Add(other.ReadStats)
}

func (c *CrawlCounts) addChunk(id uint64, found []int32) {
	if c.Open == nil {
		c.Open = map[uint64][]int32{}
	}
	all := slices.Concat(c.Open[id], found)
	slices.Sort(all)
	c.Open[id] = slices.Compact(all)
}

func (c *CrawlCounts) addPage(found []int32) {
	for _, targetID := range found {
		c.Pages[targetID]++
	}
}

// closePages counts the open pages, except those with the given IDs.
func (c *CrawlCounts) closePages(except ...uint64) {
	for id, found := range c.Open {
		if !slices.Contains(except, id) {
			c.addPage(found)
			delete(c.Open, id)
		}
	}
}

const (
	bundleSize     = 256 << 10 // bytes of text per unit of work
	maxThreadCount = 4         // the most that one reader can saturate
)

// CountShard reads one shard of a crawl, and scans it on up to threadCount goroutines.
func (m *Matcher) CountShard(ctx context.Context, shard corpus.Shard, o corpus.Options, threadCount int) (CrawlCounts, error) {
	threadCount = min(threadCount, maxThreadCount)
	bundles, threadCounts := make(chan []corpus.Page, threadCount), make([]CrawlCounts, threadCount)
	group, ctx := errgroup.WithContext(ctx)
	for i := range threadCounts {
		group.Go(panics.Guard(func() error {
			threadCounts[i] = m.countBundles(bundles)
			return nil
		}))
	}
	send := func(bundle []corpus.Page) {
		select {
		case bundles <- bundle:
		case <-ctx.Done(): // the receivers may have panicked
		}
	}
	closeBundles := sync.OnceFunc(func() { close(bundles) })
	defer closeBundles() // also when the reader panics
	var bundle []corpus.Page
	var boundaryPageIDs []uint64 // the IDs of the first page and the last
	size := 0
	read, err := shard.Read(ctx, o, nil, func(page corpus.Page) error {
		boundaryPageIDs, bundle = append(boundaryPageIDs[:min(len(boundaryPageIDs), 1)], page.ID), append(bundle, page)
		if size += len(page.Text); size >= bundleSize {
			send(bundle)
			bundle, size = nil, 0
		}
		return ctx.Err()
	})
	send(bundle)
	closeBundles()
	err = cmp.Or(err, ctx.Err()) // send may have dropped the last bundle
	if err = cmp.Or(group.Wait(), err); err != nil {
		return CrawlCounts{}, err
	}

	sum := CrawlCounts{ReadStats: read}
	for _, counts := range threadCounts {
		sum.Add(counts)
	}
	sum.closePages(boundaryPageIDs...)
	return sum, nil
}

func (m *Matcher) countBundles(bundles <-chan []corpus.Page) CrawlCounts {
	scanner, counts := m.newScanner(), CrawlCounts{Pages: make([]int64, m.countTargets())}
	for bundle := range bundles {
		for _, page := range bundle {
			if found := scanner.scan(getPageText(page)); page.ID == 0 {
				counts.addPage(found)
			} else {
				counts.addChunk(page.ID, found)
			}
		}
	}
	counts.Runs, counts.Ideographs = scanner.tokenizer.Runs, scanner.tokenizer.Ideographs
	return counts
}

// getPageText returns a page's raw text. In CoNLL-U, a tab ends each sentence, so that no phrase spans two.
func getPageText(page corpus.Page) string {
	if !page.CoNLLU {
		return page.Text
	}
	var text strings.Builder
	_ = conllu.ReadRows(page.Text, func(sentence []conllu.Row) { // the reader has validated it
		for _, row := range sentence {
			if text.WriteString(row.Form); row.SpaceAfter {
				text.WriteByte(' ')
			}
		}
		text.WriteByte('\t')
	})
	return text.String()
}

// ToPairCounts converts the counts of a complete crawl into a Count per pair. Chinese is not segmented, so its word
// count is estimated as 3/5 of its character count.
func (m *Matcher) ToPairCounts(c CrawlCounts) ([]Count, error) {
	c.closePages()
	counts := make([]Count, len(m.pairs))
	for i, pair := range m.pairs {
		head, dependent := pair.getWords()
		counts[i] = newCount(pair, c.Pages[i], c.Pages[m.words[head]], c.Pages[m.words[dependent]], max(1, c.Runs+c.Ideographs*3/5))
	}
	return counts, validateCounts(counts)
}
