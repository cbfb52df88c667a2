package transforms

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/internal/corpus"
	"termsift/internal/storage"
)

// Document is one page of a corpus.
type Document struct {
	Domain string // documents without one form a single domain
	Source string // a URL or an identifier, which the results cite
	Text   string
}

// stagedFileSize is the size in bytes at which a file of staged documents ends. Each file is one shard.
const stagedFileSize = 32 << 20

func init() {
	registerElement[Document]()
	beam.RegisterDoFn(&stageDocumentsFn{})
}

// StageDocuments writes a PCollection<Document> to temporary JSON Lines files, and emits them as shards.
func StageDocuments(s beam.Scope, job JobRef, documents beam.PCollection) Collection[Shard] {
	return Collection[Shard]{beam.ParDo(s.Scope("StageDocuments"), &stageDocumentsFn{Job: job}, documents), job}
}

type stageDocumentsFn struct {
	Job JobRef

	lines []byte
}

func (fn *stageDocumentsFn) StartBundle(func(int, Shard)) { fn.lines = nil }

func (fn *stageDocumentsFn) ProcessElement(ctx context.Context, document Document, emit func(int, Shard)) error {
	// Without the defaults, the reader would derive both from the temporary file's name.
	line, err := json.Marshal(map[string]string{
		"domain": cmp.Or(document.Domain, "corpus"), "id": cmp.Or(document.Source, "document"), "text": document.Text,
	})
	if fn.lines = append(append(fn.lines, line...), '\n'); err != nil || len(fn.lines) < stagedFileSize {
		return err
	}
	return fn.FinishBundle(ctx, emit)
}

func (fn *stageDocumentsFn) FinishBundle(ctx context.Context, emit func(int, Shard)) error {
	if len(fn.lines) == 0 {
		return nil
	}
	ctx = fn.Job.applyTo(ctx)
	process, err := loadProcessState(ctx, fn.Job.Path)
	if err != nil {
		return err
	}
	path := process.job.Workspace.NewTempPath("documents")
	if err := storage.WriteFile(ctx, path, fn.lines); err != nil {
		return err
	}
	fn.lines = nil
	info, err := storage.Stat(ctx, path)
	if err != nil {
		return err
	}
	part := corpus.Part{File: corpus.File{FileInfo: info, Name: "documents.jsonl", IsArgument: true}, Length: info.Size}
	blocks, err := saveShards(ctx, process.job.Workspace.NewTempPath("shards"), []corpus.Shard{{Parts: []corpus.Part{part}}})
	if err == nil {
		emit(0, Shard(blocks[0]))
	}
	return err
}
