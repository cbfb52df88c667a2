// Package storage reads and writes files through the backend that is registered for a path's URL scheme.
//
// A path is a local path or gs://bucket/name, and is taken literally: nothing in it is escaped.
// A missing file is reported as fs.ErrNotExist.
package storage

import (
	"context"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"termsift/internal/storage/backend"
	"termsift/internal/storage/local"
)

type (
	// FileInfo identifies one version of a file.
	FileInfo = backend.FileInfo
	// Writer writes a file that becomes visible when it is committed.
	Writer = backend.Writer
)

// ErrIsDirectory is Stat's error for a directory.
var ErrIsDirectory = backend.ErrIsDirectory

// PartialPrefix starts the name of an uncommitted local file.
const PartialPrefix = local.PartialPrefix

// Join appends elements, which may contain slashes, to base.
func Join(base string, elem ...string) string {
	if IsLocal(base) {
		return filepath.Join(base, filepath.Join(elem...))
	}
	return strings.TrimSuffix(strings.TrimSuffix(base, "/")+"/"+path.Join(elem...), "/")
}

// Stat describes the file at path. It returns ErrIsDirectory for a directory.
func Stat(ctx context.Context, path string) (FileInfo, error) {
	return findBackend(path).Stat(ctx, path)
}

// List returns every file below directory, sorted by path. It follows symlinks.
// GCS has no empty directories, so there it returns fs.ErrNotExist for one.
func List(ctx context.Context, directory string) ([]FileInfo, error) {
	return sortByPath(findBackend(directory).List(ctx, directory))
}

// Glob returns the files that match pattern, sorted by path. It supports *, **, ?, [a-z] and {a,b}.
func Glob(ctx context.Context, pattern string) ([]FileInfo, error) {
	if strings.HasSuffix(pattern, "/**") { // doublestar matches a/** with the file a too
		pattern += "/*"
	}
	return sortByPath(findBackend(pattern).Glob(ctx, pattern))
}

func sortByPath(files []FileInfo, err error) ([]FileInfo, error) {
	slices.SortFunc(files, func(a, b FileInfo) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}

// Open reads length bytes of a file from offset, or to the end if length is negative.
// Only file.Path is required; if file.Generation is set, only that version is read.
func Open(ctx context.Context, file FileInfo, offset, length int64) (io.ReadCloser, error) {
	return findBackend(file.Path).Open(ctx, file, offset, length)
}

// OpenBounded is Open for a caller that keeps many streams open: on GCS, each buffers at most gcs.BoundedBufferSize bytes.
func OpenBounded(ctx context.Context, file FileInfo, offset, length int64) (io.ReadCloser, error) {
	return findBackend(file.Path).OpenBounded(ctx, file, offset, length)
}

// ReadFile returns a file's content.
func ReadFile(ctx context.Context, path string) ([]byte, error) {
	r, err := Open(ctx, FileInfo{Path: path}, 0, -1)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// Create starts writing a file at path. Defer Abort, and call Commit when the content is written.
func Create(ctx context.Context, path string) (*Writer, error) {
	return findBackend(path).Create(ctx, path)
}

// WriteFile atomically writes data to path.
func WriteFile(ctx context.Context, path string, data []byte) error {
	w, err := Create(ctx, path)
	if err != nil {
		return err
	}
	return w.WriteAndCommit(data)
}

// Update durably replaces a small file's content with change(content), atomically with respect to other Updates.
// A missing file's content is nil, and unchanged content is not written. change may be called again after a conflict.
func Update(ctx context.Context, path string, change func(old []byte) ([]byte, error)) error {
	return findBackend(path).Update(ctx, path, change)
}

// Sync makes all committed files below directory durable across a power failure.
func Sync(directory string) error { return findBackend(directory).Sync(directory) }

// Touch sets a file's Modified time to now, and describes the file. On GCS it is one request.
func Touch(ctx context.Context, path string) (FileInfo, error) {
	return findBackend(path).Touch(ctx, path)
}

// Remove deletes files, and ignores missing ones.
func Remove(ctx context.Context, paths ...string) error {
	return backend.RemoveFiles(ctx, paths, func(ctx context.Context, path string) error { return findBackend(path).Remove(ctx, path) })
}

// RemoveAll deletes a directory recursively, and ignores a missing one.
func RemoveAll(ctx context.Context, directory string) error {
	return IgnoreNotExist(findBackend(directory).RemoveAll(ctx, directory))
}

// IgnoreNotExist returns err, or nil if err is fs.ErrNotExist.
func IgnoreNotExist(err error) error {
	return backend.IgnoreNotExist(err)
}
