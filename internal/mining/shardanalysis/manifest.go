// Package shardanalysis analyzes and counts one shard of a corpus, and caches the results for later runs.
//
// A shard's pages are split into batches. Each batch is one cache file, keyed by its pages and the settings that
// affect it. A manifest, keyed by the shard's stored bytes, lists the batches. An unchanged shard is therefore
// not parsed, and only the new pages of an appended file are analyzed.
package shardanalysis

import (
	"termsift/internal/corpus"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining/corpusstats"
)

// Manifest lists the batches of a completed shard.
type Manifest struct {
	Name      string // the manifest's cache key
	ReadStats corpus.ReadStats
	Batches   []Batch
	// ContentIDs has the storage.FileInfo.ContentID of each batch's file, by name, from when it was written or last verified.
	ContentIDs map[string]string `json:",omitempty"`
}

// Batch is the footer of a batch file. Its tables are stored without a path, so that the output directory can be moved.
type Batch struct {
	Name              string
	Sizes             corpusstats.Sizes
	Text              shuffle.Block
	Links             shuffle.Block `json:",omitzero"` // of the pages of a bilingual run
	Candidates, Pairs shuffle.Table
}

// ResolvePaths returns the batch with the paths of its tables in a workspace.
func (b Batch) ResolvePaths(w workspace.Workspace) Batch { return b.withPath(w.CachePath(b.Name)) }

func (b Batch) withPath(path string) Batch {
	b.Text.Path, b.Candidates.Path, b.Pairs.Path = path, path, path
	if b.Links.Length > 0 {
		b.Links.Path = path
	}
	return b
}
