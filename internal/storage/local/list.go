package local

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"termsift/internal/storage/backend"
)

// List implements backend.Backend. It omits the subdirectories that the user may not read.
func (Backend) List(ctx context.Context, directory string) ([]backend.FileInfo, error) {
	return walkFiles(ctx, directory, func(string, bool) bool { return true })
}

// Glob implements backend.Backend. It walks as List does, because doublestar's own walk follows symlink cycles.
func (Backend) Glob(ctx context.Context, pattern string) ([]backend.FileInfo, error) {
	directory, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	if !doublestar.ValidatePattern(pattern) {
		return nil, doublestar.ErrBadPattern
	}
	files, err := walkFiles(ctx, filepath.FromSlash(directory), func(name string, isDirectory bool) bool {
		if isDirectory {
			return mayContainMatch(pattern, name)
		}
		return doublestar.MatchUnvalidated(pattern, name)
	})
	return files, backend.IgnoreNotExist(err)
}

// mayContainMatch reports whether pattern can match a path below directory. Both are relative, with slashes.
func mayContainMatch(pattern, directory string) bool {
	if strings.Count(directory, "/") >= strings.Count(pattern, "/") && !strings.Contains(pattern, "**") {
		return false
	}
	for name := range strings.SplitSeq(directory, "/") {
		var element string
		element, pattern, _ = strings.Cut(pattern, "/")
		if strings.Contains(element, "**") || strings.Contains(element, "{") { // either may span several names
			return true
		} else if !doublestar.MatchUnvalidated(element, name) {
			return false
		}
	}
	return true
}

// walkFiles returns the regular files below directory, and follows the symlinks that form no cycle.
// isIncluded selects files and subdirectories by their relative names, with slashes.
func walkFiles(ctx context.Context, directory string, isIncluded func(name string, isDirectory bool) bool) ([]backend.FileInfo, error) {
	var files []backend.FileInfo
	var walk func(fullPath, name string, ancestors []fs.FileInfo) error
	walk = func(fullPath, name string, ancestors []fs.FileInfo) error {
		info, err := os.Stat(fullPath)
		switch {
		case ancestors != nil && (errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fs.ErrPermission)):
			return nil // a symlink that cannot be resolved, or an entry of a directory that cannot be searched
		case err != nil:
			return err
		case ancestors != nil && !isIncluded(name, info.IsDir()):
			return nil
		case info.Mode().IsRegular():
			files = append(files, newFileInfo(fullPath, info))
		}
		isCycle := func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }
		if !info.IsDir() || slices.ContainsFunc(ancestors, isCycle) {
			return ctx.Err()
		}
		entries, err := os.ReadDir(fullPath)
		if ancestors != nil && errors.Is(err, fs.ErrPermission) {
			return nil
		}
		for _, entry := range entries {
			err := walk(filepath.Join(fullPath, entry.Name()), path.Join(name, entry.Name()), append(ancestors, info))
			if backend.IgnoreNotExist(err) != nil { // a dangling symlink or a concurrently removed file is skipped
				return err
			}
		}
		return err
	}
	err := walk(directory, "", nil)
	return files, err
}
