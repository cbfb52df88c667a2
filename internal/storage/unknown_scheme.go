package storage

import (
	"context"
	"fmt"
	"io"
	"regexp"
)

// schemePattern matches a URL scheme. A single letter is a Windows drive.
var schemePattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+$`)

// CheckScheme returns an error if path is a URL whose scheme has no backend.
func CheckScheme(path string) error {
	if scheme, isUnknown := findBackend(path).(unknownScheme); isUnknown {
		return scheme
	}
	return nil
}

// unknownScheme is the backend of a URL scheme that is not registered, and the error of each of its operations.
type unknownScheme string

func (s unknownScheme) Error() string {
	return fmt.Sprintf("the URL scheme %s:// is not supported: use a local path or gs://", string(s))
}

func (s unknownScheme) Stat(context.Context, string) (FileInfo, error)   { return FileInfo{}, s }
func (s unknownScheme) List(context.Context, string) ([]FileInfo, error) { return nil, s }
func (s unknownScheme) Glob(context.Context, string) ([]FileInfo, error) { return nil, s }
func (s unknownScheme) Create(context.Context, string) (*Writer, error)  { return nil, s }
func (s unknownScheme) Sync(string) error                                { return s }
func (s unknownScheme) Touch(context.Context, string) (FileInfo, error)  { return FileInfo{}, s }
func (s unknownScheme) Remove(context.Context, string) error             { return s }
func (s unknownScheme) RemoveAll(context.Context, string) error          { return s }

func (s unknownScheme) Open(context.Context, FileInfo, int64, int64) (io.ReadCloser, error) {
	return nil, s
}

func (s unknownScheme) OpenBounded(context.Context, FileInfo, int64, int64) (io.ReadCloser, error) {
	return nil, s
}

func (s unknownScheme) Update(context.Context, string, func([]byte) ([]byte, error)) error { return s }
