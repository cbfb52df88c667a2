package results

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"termsift/internal/storage"
)

// ErrDamaged reports that a file of a run differs from the one that was published.
var ErrDamaged = errors.New("repeat the 'termsift run' command to publish a complete run, and edit only copies of its files")

// FileChecksum identifies the content of a published file.
type FileChecksum struct {
	Size int64  `json:"size"`
	XXH3 string `json:"xxh3"`
	// ContentID is the file's storage.FileInfo.ContentID. A match avoids a download.
	ContentID string `json:"content_id,omitempty"`
}

// RecordChecksums sets r.Checksums from the files in r.Directory, which must be complete except for the manifest.
func (r *Run) RecordChecksums(ctx context.Context) error {
	files, err := r.listFiles(ctx)
	if err != nil {
		return err
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(name string) bool {
		return name == ManifestFile || strings.HasPrefix(filepath.Base(name), storage.PartialPrefix)
	})
	hashes, err := MapConcurrently(names, func(name string) (string, error) { return hashFile(ctx, files[name].Path) })
	r.Checksums = map[string]FileChecksum{}
	for i, name := range names {
		r.Checksums[name] = FileChecksum{files[name].Size, hashes[i], files[name].ContentID}
	}
	return err
}

// FindDamagedFiles returns the sorted names of the files that were modified or deleted after publication.
func (r *Run) FindDamagedFiles(ctx context.Context) ([]string, error) {
	files, err := r.listFiles(ctx)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(r.Checksums))
	if r.Checksums == nil {
		names = slices.Sorted(maps.Keys(r.listRowCounts()))
	}
	damagedNames, err := MapConcurrently(names, func(name string) (string, error) {
		file, exists := files[name]
		if !exists {
			return name, nil
		}
		if isIntact, err := r.isIntact(ctx, name, file); isIntact || err != nil {
			return "", err
		}
		return name, nil
	})
	return slices.DeleteFunc(damagedNames, func(name string) bool { return name == "" }), err
}

// listFiles returns the files in r.Directory, by relative path with slashes.
func (r *Run) listFiles(ctx context.Context) (map[string]storage.FileInfo, error) {
	directory := storage.Join(r.Directory)
	files, err := storage.List(ctx, directory)
	filesByName := make(map[string]storage.FileInfo, len(files))
	for _, file := range files {
		filesByName[strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(file.Path, directory)), "/")] = file
	}
	return filesByName, err
}

// openTable opens the table name. For a published run, it returns ErrDamaged if the table was modified or deleted.
func (r *Run) openTable(ctx context.Context, name string) (io.ReadCloser, error) {
	path := storage.Join(r.Directory, name)
	if r.intactTables != nil {
		if _, isVerified := r.intactTables.Load(name); !isVerified {
			if err := r.verifyTable(ctx, name, path); err != nil {
				return nil, err
			}
			r.intactTables.Store(name, true)
		}
	}
	return storage.Open(ctx, storage.FileInfo{Path: path}, 0, -1)
}

func (r *Run) verifyTable(ctx context.Context, name, path string) error {
	file, err := storage.Stat(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w: %w", path, fs.ErrNotExist, ErrDamaged)
	} else if err != nil {
		return err
	}
	if isIntact, err := r.isIntact(ctx, name, file); isIntact || err != nil {
		return err
	}
	return fmt.Errorf("%s was modified after it was published: %w", path, ErrDamaged)
}

func (r *Run) isIntact(ctx context.Context, name string, file storage.FileInfo) (bool, error) {
	expected, hasChecksum := r.Checksums[name]
	switch {
	case !hasChecksum:
		return r.hasValidStructure(ctx, name)
	case file.Size != expected.Size:
		return false, nil
	case file.ContentID != "" && file.ContentID == expected.ContentID:
		return true, nil
	}
	hash, err := hashFile(ctx, file.Path)
	return hash == expected.XXH3, err
}

func hashFile(ctx context.Context, path string) (string, error) {
	file, err := storage.Open(ctx, storage.FileInfo{Path: path}, 0, -1)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hasher := xxh3.New()
	_, err = io.Copy(hasher, file)
	return fmt.Sprintf("%016x", hasher.Sum64()), err
}
