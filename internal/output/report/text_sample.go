package report

import (
	"context"
	"iter"

	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp/batch"
	"termsift/internal/output/results"
)

// These limits bound the sample of analyzed text, independently of the corpus's size.
const (
	maxSampleShards = 256
	maxSampleWords  = 3_000_000 // shared among the domains; twice as many if batches mix domains unevenly
)

// SampleText yields a sample of the run's analyzed text from the cache of w. Each batch is valid until the next.
// The sample ends at a missing cache entry, since the report is usable without it.
func SampleText(ctx context.Context, w workspace.Workspace, run *results.Run) iter.Seq2[*batch.Batch, error] {
	return func(yield func(*batch.Batch, error) bool) {
		blocks, err := selectTextBlocks(ctx, w, run)
		var decoded batch.Batch
		var encoded []byte
		for _, block := range blocks {
			if encoded, err = block.AppendBlob(ctx, encoded[:0]); err != nil {
				break
			}
			if decoded.Decode(encoded); !yield(&decoded, nil) {
				return
			}
		}
		if err = cache.IgnoreMiss(err); err != nil {
			yield(nil, err)
		}
	}
}

// selectTextBlocks returns the first batches of each domain, from evenly spaced shards.
func selectTextBlocks(ctx context.Context, w workspace.Workspace, run *results.Run) (blocks []shuffle.Block, err error) {
	shardNames, err := shardanalysis.LoadRunIndex(ctx, w, run.Fingerprint)
	if err != nil {
		return nil, err
	}
	sampledNames := make([]string, min(len(shardNames), maxSampleShards))
	for i := range sampledNames {
		sampledNames[i] = shardNames[i*len(shardNames)/len(sampledNames)]
	}
	manifests, err := results.MapConcurrently(sampledNames, func(name string) (manifest shardanalysis.Manifest, err error) {
		err = shuffle.Load(ctx, w.CachePath(name), &manifest)
		return manifest, err
	})
	if err != nil {
		return nil, err
	}
	wordsPerDomain, remainingWords := int64(maxSampleWords/max(1, len(run.Domains))), int64(2*maxSampleWords)
	wordsByDomain := map[string]int64{}
	for _, manifest := range manifests {
		for _, storedBatch := range manifest.Batches {
			isNeeded := false
			for domain := range storedBatch.Sizes {
				isNeeded = isNeeded || wordsByDomain[domain] < wordsPerDomain
			}
			if !isNeeded || remainingWords <= 0 {
				continue
			}
			for domain, size := range storedBatch.Sizes {
				wordsByDomain[domain] += size.Words
			}
			blocks, remainingWords = append(blocks, storedBatch.ResolvePaths(w).Text), remainingWords-storedBatch.Sizes.Words()
		}
	}
	return blocks, nil
}
