package shardanalysis

import (
	"context"
	"fmt"
	"strconv"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"termsift/internal/corpus"
	"termsift/internal/engine/cache"
	"termsift/internal/engine/panics"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/nlp/analyzer"
	"termsift/internal/nlp/langregistry"
)

// Options are the run settings that analysis depends on.
type Options struct {
	Workspace    workspace.Workspace
	Settings     mining.Parameters
	Input        corpus.Options
	Model        []byte // empty for the embedded model of the settings' language
	Dictionary   []byte
	Threads      int
	ThreadMemory int64
	TextBytes    int64 // the estimated size of the whole corpus
	Cluster      bool  // on a cluster each batch costs hundreds of requests, so all batches are large
}

// Analyzer analyzes shards. It is safe for concurrent use. All shards share its threads,
// so one large file uses them as fully as many small files do.
type Analyzer struct {
	Options
	settingsKey string // a hash of all settings that affect a batch
	workers     chan *worker
}

// NewAnalyzer loads the model.
func NewAnalyzer(o Options) (*Analyzer, error) {
	model, err := o.loadModel()
	if err != nil {
		return nil, err
	}
	options := analyzer.Options{Parse: o.Settings.HasCollocations()}
	if len(o.Dictionary) > 0 {
		if options.Dictionary, err = analyzer.ReadDictionary(string(o.Dictionary)); err != nil {
			return nil, err
		}
	}
	s := o.Settings
	a := &Analyzer{Options: o, workers: make(chan *worker, o.Threads)}
	a.settingsKey = cache.ComputeKey(model.ID(), xxh3.Hash(o.Dictionary), s.Only, corpusstats.NewPattern(s), s.MinSentenceWords, s.MaxSentenceWords)
	for range o.Threads {
		a.workers <- &worker{settings: s, analyzer: analyzer.New(model, options)}
	}
	return a, nil
}

func (o Options) loadModel() (*analyzer.Model, error) {
	if len(o.Model) > 0 {
		return analyzer.ReadModel(o.Model)
	}
	return langregistry.LoadModel(o.Settings.Language)
}

// Analyze returns the path of the shard's Manifest, and whether it was already cached.
// It calls reportProgress with each increment of stored bytes processed.
func (a *Analyzer) Analyze(ctx context.Context, s corpus.Shard, reportProgress func(int64)) (path string, reused bool, err error) {
	fingerprint, err := s.Fingerprint(ctx)
	if err != nil {
		return "", false, err
	}
	manifest := Manifest{Name: cache.ComputeKey(a.settingsKey, a.Input, fingerprint)}
	path = a.Workspace.CachePath(manifest.Name)
	if reused, err = a.loadCachedShard(ctx, path); reused || err != nil {
		reportProgress(s.Size())
		return path, reused, err
	}
	if manifest.ReadStats, manifest.Batches, err = a.analyzeShard(ctx, s, reportProgress); err != nil {
		return "", false, err
	}
	if err := checkUnchanged(ctx, s, fingerprint); err != nil {
		return "", false, err
	}
	if manifest.ContentIDs, err = a.statBatches(ctx, manifest.Batches); err != nil {
		return "", false, err
	}
	if manifest.ReadStats.HasTimeout {
		// No lookup computes this name, so the next run reads the shard again. A run's fingerprint is a hash of its
		// manifests' names, so that run is published if it reads more.
		manifest.Name = cache.ComputeKey(manifest.Name, manifest.ReadStats, manifest.Batches)
		path = a.Workspace.CachePath(manifest.Name)
	}
	return path, false, shuffle.Save(ctx, path, manifest)
}

// checkUnchanged prevents caching a file that changed during the read under its old fingerprint.
func checkUnchanged(ctx context.Context, s corpus.Shard, fingerprint string) error {
	after, err := s.Fingerprint(ctx)
	if err == nil && after != fingerprint {
		err = fmt.Errorf("%s, or another file in its shard, changed while it was read: run again", s.Parts[0].Path)
	}
	return err
}

// analyzeShard reads the shard, and dispatches each batch of pages to the next idle worker.
func (a *Analyzer) analyzeShard(ctx context.Context, s corpus.Shard, reportProgress func(int64)) (corpus.ReadStats, []Batch, error) {
	limit := a.chooseBatchBytes()
	var (
		pages   []corpus.Page
		size    int64
		batches []*Batch
	)
	group, ctx := errgroup.WithContext(ctx)
	dispatchBatch := func() error {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case w := <-a.workers:
			batch, batchPages := new(Batch), pages
			batches, pages, size = append(batches, batch), nil, 0
			group.Go(panics.Guard(func() (err error) {
				defer func() { a.workers <- w }()
				*batch, err = a.loadOrBuildBatch(ctx, w, batchPages)
				return err
			}))
			return nil
		}
	}
	stats, err := s.Read(ctx, a.Input, reportProgress, func(page corpus.Page) error {
		pages = append(pages, page)
		if size += int64(len(page.Text)+len(page.Source)) + pageOverheadBytes; size >= limit {
			return dispatchBatch()
		}
		return nil
	})
	if err == nil && pages != nil {
		err = dispatchBatch()
	}
	if workerErr := group.Wait(); workerErr != nil {
		err = workerErr
	}
	completed := make([]Batch, len(batches))
	for i, batch := range batches {
		completed[i] = *batch
	}
	return stats, completed, err
}

// loadOrBuildBatch returns the cached batch of pages, or builds it with w.
func (a *Analyzer) loadOrBuildBatch(ctx context.Context, w *worker, pages []corpus.Page) (Batch, error) {
	hash := xxh3.New()
	header := shuffle.Fields(a.settingsKey)
	for _, p := range pages {
		header = header.AddText(p.Domain).AddText(p.Source).AddInt(int64(p.ChunkIndex)).AddUint64(p.ID).AddInt(int64(len(p.Text)))
		header = strconv.AppendBool(header, p.CoNLLU)
		if p.Link.Key != 0 {
			header = appendLink(header, p)
		}
		_, _ = hash.Write(header) // hash writes never fail
		_, _ = hash.WriteString(p.Text)
		header = header[:0]
	}
	name := cache.FormatKey(hash)
	path := a.Workspace.CachePath(name)
	var batch Batch
	if ok, err := cache.Load(ctx, path, &batch); ok || err != nil {
		return batch, err
	}
	err := shuffle.WriteFile(ctx, path, func(file *shuffle.File) (err error) {
		if batch, err = w.writeBatch(ctx, pages, file); err != nil {
			return err
		}
		batch = batch.withPath("")
		batch.Name = name
		return file.WriteFooter(batch)
	})
	return batch, err
}
