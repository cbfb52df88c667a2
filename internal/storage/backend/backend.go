// Package backend defines the interface that a storage system implements, and the code that implementations share.
package backend

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"time"

	"golang.org/x/sync/errgroup"

	"termsift/internal/engine/panics"
)

// ErrIsDirectory is Stat's error for a directory.
var ErrIsDirectory = errors.New("is a directory")

// FileInfo describes a file.
type FileInfo struct {
	Path       string
	Size       int64
	Modified   time.Time // when the file was last written or touched
	Generation int64     // the object's version; GCS only
	ContentID  string    // changes whenever the content does; GCS only
}

// Backend is one storage system. Each method has the contract of the function of the same name in package storage,
// except that listings may be unsorted, and removals may return fs.ErrNotExist.
type Backend interface {
	Stat(ctx context.Context, path string) (FileInfo, error)
	List(ctx context.Context, directory string) ([]FileInfo, error)
	Glob(ctx context.Context, pattern string) ([]FileInfo, error)
	Open(ctx context.Context, file FileInfo, offset, length int64) (io.ReadCloser, error)
	OpenBounded(ctx context.Context, file FileInfo, offset, length int64) (io.ReadCloser, error)
	Create(ctx context.Context, path string) (*Writer, error)
	Update(ctx context.Context, path string, change func(old []byte) ([]byte, error)) error
	Sync(directory string) error
	Touch(ctx context.Context, path string) (FileInfo, error)
	Remove(ctx context.Context, path string) error
	RemoveAll(ctx context.Context, directory string) error
}

// maxConcurrentRemovals hides the latency of GCS, which takes one request per file.
const maxConcurrentRemovals = 32

// RemoveFiles calls removeFile concurrently for each path, and ignores missing files.
func RemoveFiles(ctx context.Context, paths []string, removeFile func(context.Context, string) error) error {
	var group errgroup.Group
	group.SetLimit(maxConcurrentRemovals)
	for _, path := range paths {
		group.Go(panics.Guard(func() error { return IgnoreNotExist(removeFile(ctx, path)) }))
	}
	return group.Wait()
}

// IgnoreNotExist returns err, or nil if err is fs.ErrNotExist.
func IgnoreNotExist(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
