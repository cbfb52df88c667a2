// Package workspace owns the layout and the life cycle of an output directory.
//
//	latest.json            names the newest published run
//	latest                 a symlink to that run, on a local disk
//	runs/<id>/             a run's results; complete once they include a manifest
//	work/shards/*.sift     content-addressed cache files, kept for refreshes
//	work/<id>/             a run's temporary files, and its state
//	web/                   cached page-count responses
//
// Any number of runs may share the directory, and any may crash at any time. They hold no long-lived lock:
// a run's state file determines whether it is published or abandoned, and the run that started last is the latest.
// Only files under runs/ and work/ with the names above are ever removed.
package workspace

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"termsift/internal/storage"
)

// idLayout formats a run's start time in UTC. A run ID is that time and a random suffix.
const idLayout = "20060102-150405"

var idPattern = regexp.MustCompile(`^\d{8}-\d{6}-[a-z2-7]{6}$`)

func parseStartTime(id string) time.Time {
	t, _ := time.Parse(idLayout, id[:len(idLayout)]) // an invalid date gives the zero time
	return t
}

// Workspace is one run's view of the output directory. It is serialized in DoFn fields.
type Workspace struct {
	Root     string // absolute, or on GCS
	ID       string
	Previous string // the run that was latest when this one began, if any
	Language string // set in the view of one language of a bilingual run, whose results are in a subdirectory
}

// Open returns the workspace in outputDirectory without starting a run, so only CachePath may be used.
// It returns ErrReservedPath if a reserved path holds files that termsift did not create.
func Open(ctx context.Context, outputDirectory string) (Workspace, error) {
	w, _, err := openWorkspace(ctx, outputDirectory)
	return w, err
}

func openWorkspace(ctx context.Context, outputDirectory string) (w Workspace, latest string, err error) {
	if w.Root = outputDirectory; storage.IsLocal(outputDirectory) {
		if w.Root, err = filepath.Abs(outputDirectory); err != nil {
			return w, "", err
		}
	}
	latest, err = w.readLatestID(ctx)
	if err == nil {
		err = w.checkLatestLink()
	}
	if err == nil && latest == "" {
		err = w.checkDirectories(ctx)
	}
	return w, latest, err
}

// Begin opens the workspace in outputDirectory, and starts a run in it.
func Begin(ctx context.Context, outputDirectory string) (Workspace, error) {
	w, latest, err := openWorkspace(ctx, outputDirectory)
	if err != nil {
		return w, err
	}
	now := time.Now().UTC()
	if latest != "" {
		if next := parseStartTime(latest).Add(time.Second); now.Before(next) { // IDs increase even if the clock goes backward
			now = next
		}
		if complete, err := w.isComplete(ctx, latest); err != nil {
			return w, err
		} else if complete {
			w.Previous = latest
		}
	}
	w.ID = now.Format(idLayout) + "-" + strings.ToLower(rand.Text()[:6])
	data, _ := json.Marshal(runState{Phase: phaseRunning, Previous: w.Previous})
	return w, storage.WriteFile(ctx, w.SharedPath(stateFile), data)
}

// CachePath returns the path of a content-addressed file that is kept for later runs.
// A run that reuses the file must call storage.Touch on it.
func (w Workspace) CachePath(name string) string {
	return storage.Join(w.Root, workDirectory, cacheDirectory, name+cacheFileSuffix)
}

// NewTempPath returns a unique path among the run's temporary files.
func (w Workspace) NewTempPath(step string) string { return w.SharedPath(step + "-" + rand.Text()) }

// SharedPath returns a fixed path among the run's temporary files.
func (w Workspace) SharedPath(name string) string {
	return storage.Join(w.Root, workDirectory, w.ID, name)
}

// LanguagePath is SharedPath for a file that each language of a bilingual run has its own copy of.
func (w Workspace) LanguagePath(name string) string { return w.SharedPath(name + w.Language) }

// RunDirectory returns the directory of the run's results. The manifest must be written last.
func (w Workspace) RunDirectory() string {
	return storage.Join(JoinRunDirectory(w.Root, w.ID), w.Language)
}

// isComplete reports whether a run has its manifest.
func (w Workspace) isComplete(ctx context.Context, id string) (bool, error) {
	_, err := storage.Stat(ctx, storage.Join(JoinRunDirectory(w.Root, id), ManifestFile))
	return err == nil, storage.IgnoreNotExist(err)
}

// entry is a file below runs/ or work/.
type entry struct {
	storage.FileInfo
	directory string // the first path element below runs/ or work/; empty for a file directly in them
}

func (w Workspace) listEntries(ctx context.Context, directory string) ([]entry, error) {
	root := storage.Join(w.Root, directory)
	files, err := storage.List(ctx, root)
	entries := make([]entry, len(files))
	for i, file := range files {
		entries[i].FileInfo = file
		if first, _, nested := strings.Cut(strings.TrimPrefix(filepath.ToSlash(file.Path[len(root):]), "/"), "/"); nested {
			entries[i].directory = first
		}
	}
	return entries, storage.IgnoreNotExist(err)
}

func (e entry) belongsToRun() bool { return idPattern.MatchString(e.directory) }

func (e entry) isCacheFile() bool {
	name := filepath.Base(e.Path)
	return e.directory == cacheDirectory && (strings.HasSuffix(name, cacheFileSuffix) || strings.HasPrefix(name, storage.PartialPrefix))
}

func (w Workspace) checkDirectories(ctx context.Context) error {
	for _, directory := range []string{runsDirectory, workDirectory} {
		entries, err := w.listEntries(ctx, directory)
		if err != nil {
			return err
		}
		for _, e := range entries {
			hidden := strings.HasPrefix(filepath.Base(e.Path), ".") // such as a file manager's metadata
			if !e.belongsToRun() && !e.isCacheFile() && !hidden {
				return newReservedPathError(e.Path)
			}
		}
	}
	return nil
}

// ErrReservedPath reports that a reserved path of the output directory is used by another program.
var ErrReservedPath = errors.New("reserved output path holds files that termsift did not create: move them, or choose another --out")

func newReservedPathError(path string) error { return fmt.Errorf("%s: %w", path, ErrReservedPath) }
