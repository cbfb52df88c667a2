package transforms

import (
	"bytes"
	"context"
	"encoding/gob"
	"slices"
	"time"

	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/storage"
)

// Job is the input of every task. It is stored among the run's work files,
// so the graph holds only its path, whatever the size of the corpus, the rules or the model.
type Job struct {
	Config
	Workspace workspace.Workspace
	Created   time.Time
	Version   string // of termsift
	Local     bool   // one process does all the work

	// Languages is set only in a bilingual job, which aligns and publishes what these jobs list.
	Languages []JobRef

	InputsHash   string // results.HashInputs, in the launcher's working directory
	HasNewInputs bool   // the input arguments differ from those of the previous run

	DictionaryPath string // the file that holds Config.Dictionary, which JSON would copy several times

	Unsupported corpus.ReadErrors // the files in unsupported formats, found by the listing
	TextBytes   int64             // the sum of the shards' EstimateTextBytes
	Shards      []shuffle.Block   // each holds a corpus.Shard
	Crawl       []shuffle.Block   // each holds a corpus.Shard of the crawl
}

// JobRef locates a stored Job. It is the only configuration in the DoFns' fields.
type JobRef struct {
	Path           string
	BillingProject string // for requester-pays buckets
}

func (r JobRef) applyTo(ctx context.Context) context.Context {
	return storage.WithBillingProject(ctx, r.BillingProject)
}

// Save stores the job with the shards of its corpus and its crawl.
func (j Job) Save(ctx context.Context, shards, crawl []corpus.Shard) (JobRef, error) {
	blocks, err := saveShards(ctx, j.Workspace.NewTempPath("shards"), slices.Concat(shards, crawl))
	if err != nil {
		return JobRef{}, err
	}
	j.Shards, j.Crawl = blocks[:len(shards)], blocks[len(shards):]
	for _, shard := range shards {
		j.TextBytes += shard.EstimateTextBytes()
	}
	if len(j.Dictionary) > 0 {
		if err := j.saveDictionary(ctx); err != nil {
			return JobRef{}, err
		}
	}
	path := j.Workspace.NewTempPath("job")
	return JobRef{path, storage.BillingProject(ctx)}, shuffle.Save(ctx, path, j)
}

// saveShards uses gob, which unlike JSON keeps a file name that is not UTF-8.
func saveShards(ctx context.Context, path string, shards []corpus.Shard) (blocks []shuffle.Block, err error) {
	err = shuffle.WriteFile(ctx, path, func(file *shuffle.File) error {
		var data bytes.Buffer
		for _, shard := range shards {
			data.Reset()
			if err := gob.NewEncoder(&data).Encode(shard); err != nil {
				return err
			}
			blocks = append(blocks, file.WriteBlob(data.Bytes()))
		}
		return nil
	})
	return blocks, err
}

func loadShard(ctx context.Context, block shuffle.Block) (shard corpus.Shard, err error) {
	data, err := block.ReadBlob(ctx)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&shard)
	}
	return shard, err
}
