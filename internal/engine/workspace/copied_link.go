package workspace

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"termsift/internal/storage"
)

func isLinkTarget(target string) bool {
	return filepath.Dir(target) == runsDirectory && idPattern.MatchString(filepath.Base(target))
}

// identifyCopiedLink reports whether "latest" is what a copy or an archive makes of the symlink: a file that holds
// its target, an empty directory, or a copy of the run with runID.
func (w Workspace) identifyCopiedLink() (runID string, isCopy bool) {
	path := filepath.Join(w.Root, latestLink)
	info, err := os.Lstat(path)
	if _, pointerErr := os.Stat(filepath.Join(w.Root, LatestFile)); err != nil || pointerErr != nil {
		return "", false
	}
	if info.Mode().IsRegular() && info.Size() < 100 {
		target, _ := os.ReadFile(path)
		return "", isLinkTarget(string(target))
	}
	entries, err := os.ReadDir(path)
	if err != nil || !info.IsDir() {
		return "", false
	}
	var manifest struct{ ID string }
	data, _ := os.ReadFile(filepath.Join(path, ManifestFile))
	if json.Unmarshal(data, &manifest) == nil && idPattern.MatchString(manifest.ID) {
		return manifest.ID, true
	}
	return "", len(entries) == 0
}

// removeCopiedLink removes "latest" if it is a copy of the symlink. Files that were added to a copy of a run,
// or edited in it, are retained in a subdirectory of that run.
func (w Workspace) removeCopiedLink(ctx context.Context) error {
	path := filepath.Join(w.Root, latestLink)
	runID, isCopy := w.identifyCopiedLink()
	if !isCopy {
		return nil
	} else if runID == "" {
		return storage.IgnoreNotExist(os.Remove(path))
	}
	runDirectory := JoinRunDirectory(w.Root, runID)
	copyDirectory := filepath.Join(runDirectory, "edited-"+rand.Text()[:6])
	if err := errors.Join(os.MkdirAll(runDirectory, 0o777), os.Rename(path, copyDirectory)); err != nil {
		return storage.IgnoreNotExist(err) // a concurrent run has moved it
	}
	var removable []string
	err := fs.WalkDir(os.DirFS(copyDirectory), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.IsDir() || hasEqualContent(filepath.Join(copyDirectory, name), filepath.Join(runDirectory, name))) {
			removable = append(removable, filepath.Join(copyDirectory, name))
		}
		return errors.Join(err, ctx.Err())
	})
	for _, path := range slices.Backward(removable) {
		os.Remove(path) // fails for a directory that is not empty
	}
	return err
}

// hasEqualContent compares two files in constant memory. It is false if either cannot be read.
func hasEqualContent(firstPath, secondPath string) bool {
	first, second := hashFile(firstPath), hashFile(secondPath)
	return first != nil && bytes.Equal(first, second)
}

func hashFile(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	hasher := sha256.New()
	if _, err := io.Copy(hasher, file); err != nil {
		return nil
	}
	return hasher.Sum(nil)
}
