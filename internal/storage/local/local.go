// Package local is the storage backend for the local file system.
package local

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"termsift/internal/storage/backend"
)

// PartialPrefix starts the name of an uncommitted file. A killed process leaves such files behind.
const PartialPrefix = ".termsift-partial-"

// Backend implements backend.Backend for the local file system.
type Backend struct{}

func newFileInfo(path string, info fs.FileInfo) backend.FileInfo {
	return backend.FileInfo{Path: path, Size: info.Size(), Modified: info.ModTime()}
}

// Stat implements backend.Backend.
func (Backend) Stat(_ context.Context, path string) (backend.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return backend.FileInfo{}, err
	}
	if info.IsDir() {
		return backend.FileInfo{}, &fs.PathError{Op: "stat", Path: path, Err: backend.ErrIsDirectory}
	}
	return newFileInfo(path, info), nil
}

// Open implements backend.Backend.
func (Backend) Open(_ context.Context, file backend.FileInfo, offset, length int64) (io.ReadCloser, error) {
	f, err := os.Open(file.Path)
	if err != nil {
		return nil, err
	}
	if offset == 0 && length < 0 {
		return f, nil // the file may be a pipe, which cannot seek
	}
	if length < 0 {
		length = 1 << 62
	}
	return struct {
		io.Reader
		io.Closer
	}{io.NewSectionReader(f, offset, length), f}, nil
}

// OpenBounded is Open: a local file has no receive buffer.
func (d Backend) OpenBounded(ctx context.Context, file backend.FileInfo, offset, length int64) (io.ReadCloser, error) {
	return d.Open(ctx, file, offset, length)
}

// Create implements backend.Backend.
func (Backend) Create(_ context.Context, path string) (*backend.Writer, error) {
	return createFile(path, false)
}

func createFile(path string, durable bool) (*backend.Writer, error) {
	directory := filepath.Dir(path)
	if err := os.MkdirAll(directory, 0o777); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(filepath.Join(directory, PartialPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return backend.NewWriter(
		f,
		func() (err error) {
			if durable {
				err = f.Sync()
			}
			if err = errors.Join(err, f.Close()); err != nil {
				return err
			}
			return os.Rename(f.Name(), path)
		},
		func() {
			f.Close()
			os.Remove(f.Name())
		},
	), nil
}

// Update holds an operating system lock, which is released when its process exits and so is never stale.
func (Backend) Update(_ context.Context, path string, change func([]byte) ([]byte, error)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(filepath.Dir(path), ".termsift-lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	old, err := os.ReadFile(path)
	if backend.IgnoreNotExist(err) != nil {
		return err
	}
	data, err := change(old)
	if err != nil || bytes.Equal(data, old) {
		return err
	}
	w, err := createFile(path, true)
	if err != nil {
		return err
	}
	if err := w.WriteAndCommit(data); err != nil {
		return err
	}
	return syncPath(filepath.Dir(path))
}

// Sync flushes all committed files below directory to stable storage.
func (Backend) Sync(directory string) error {
	err := filepath.WalkDir(directory, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			err = syncPath(path)
		}
		return backend.IgnoreNotExist(err) // a retried step's partial file may disappear
	})
	return errors.Join(err, syncPath(filepath.Dir(directory)))
}

func syncPath(path string) error {
	if runtime.GOOS == "windows" { // Windows can flush neither directories nor read-only file handles
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.Sync()
}

// Touch implements backend.Backend.
func (d Backend) Touch(ctx context.Context, path string) (backend.FileInfo, error) {
	if err := os.Chtimes(path, time.Time{}, time.Now()); err != nil {
		return backend.FileInfo{}, err
	}
	return d.Stat(ctx, path)
}

// Remove implements backend.Backend.
func (Backend) Remove(_ context.Context, path string) error { return os.Remove(path) }

// RemoveAll implements backend.Backend.
func (Backend) RemoveAll(_ context.Context, directory string) error { return os.RemoveAll(directory) }
