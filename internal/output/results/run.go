package results

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"sync"

	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
	"termsift/internal/storage"
)

// ErrNoRun is Open's error for a directory in which no run has been published.
var ErrNoRun = errors.New("no published run here: pass the --out directory of 'termsift run'")

// Run is a run's directory and its manifest.
type Run struct {
	Directory string
	Manifest
	Parent *Run // the bilingual run of which this is one language, or nil

	intactTables *sync.Map // the names of the verified tables; nil for a run that is being written
}

// Open opens a run directory, or the latest run of an output directory.
func Open(ctx context.Context, directory string) (*Run, error) {
	var latest struct {
		Format int    `json:"format"`
		Path   string `json:"path"`
	}
	runDirectory := directory
	err := readJSON(ctx, storage.Join(directory, workspace.LatestFile), &latest, &latest.Format)
	if err == nil {
		runDirectory = storage.Join(directory, latest.Path)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	run, err := openDirectory(ctx, runDirectory)
	if err != nil {
		return nil, err
	}
	return run, run.openParent(ctx)
}

func openDirectory(ctx context.Context, directory string) (*Run, error) {
	run := &Run{Directory: directory, intactTables: new(sync.Map)}
	err := readJSON(ctx, storage.Join(directory, ManifestFile), &run.Manifest, &run.Format)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", directory, ErrNoRun)
	}
	return run, err
}

// readJSON decodes a file into value and validates its format version. format must point to a field of value.
func readJSON(ctx context.Context, path string, value any, format *int) error {
	data, err := storage.ReadFile(ctx, path)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, value)
	switch {
	case *format > FormatVersion: // checked first, since a newer format may not decode
		return fmt.Errorf("%s has format %d, and this termsift reads up to %d: upgrade termsift", path, *format, FormatVersion)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case *format == 0:
		return fmt.Errorf("%s was not written by termsift: %w", path, ErrNoRun)
	}
	return nil
}

// ReadTerms yields a domain's term list, in order.
func (r *Run) ReadTerms(ctx context.Context, domain Domain) iter.Seq2[mining.Term, error] {
	return readFile(ctx, r, domain.TermsFile(), TermColumns)
}

// ReadKeywords yields a domain's single words, in order.
func (r *Run) ReadKeywords(ctx context.Context, domain Domain) iter.Seq2[mining.Term, error] {
	if domain.Keywords == 0 {
		return func(func(mining.Term, error) bool) {}
	}
	return readFile(ctx, r, domain.KeywordsFile(), TermColumns)
}

// ReadUnlisted yields the domain's other terms at the threshold.
func (r *Run) ReadUnlisted(ctx context.Context, domain Domain) iter.Seq2[mining.Term, error] {
	return readFile(ctx, r, domain.UnlistedFile(), UnlistedColumns)
}

// ReadPairs yields a relation's list, in order, for a domain or for the Corpus.
func (r *Run) ReadPairs(ctx context.Context, relation string, domain Domain) iter.Seq2[mining.Pair, error] {
	return readFile(ctx, r, domain.PairsFile(relation), PairColumns)
}

func readFile[T any](ctx context.Context, run *Run, table string, columns []Column[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		file, err := run.openTable(ctx, table)
		if err != nil {
			yield(*new(T), err)
			return
		}
		defer file.Close()
		for row, err := range ReadTable(file, columns) {
			if err != nil {
				err = fmt.Errorf("%s: %w", storage.Join(run.Directory, table), err)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}
