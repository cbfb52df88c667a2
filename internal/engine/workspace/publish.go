package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"termsift/internal/storage"
)

// latestPointer is the content of latest.json.
type latestPointer struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	Path   string `json:"path"`
}

// readLatestID returns the ID of the newest published run, or "".
func (w Workspace) readLatestID(ctx context.Context) (string, error) {
	data, err := storage.ReadFile(ctx, storage.Join(w.Root, LatestFile))
	if err != nil {
		return "", storage.IgnoreNotExist(err)
	}
	return w.parseLatest(data)
}

func (w Workspace) parseLatest(data []byte) (string, error) {
	if data == nil {
		return "", nil
	}
	var p latestPointer
	err := json.Unmarshal(data, &p)
	path := storage.Join(w.Root, LatestFile)
	if p.Format > FormatVersion {
		return "", fmt.Errorf("%s has format %d, from a newer termsift; this version reads format %d: upgrade, or choose another --out", path, p.Format, FormatVersion)
	}
	if err != nil || p.Format < 1 || !idPattern.MatchString(p.ID) {
		return "", newReservedPathError(path)
	}
	return p.ID, nil
}

// runState is the content of a run's state file. Phase changes once, from phaseRunning to another phase.
type runState struct {
	Phase    string `json:"phase"`
	Previous string `json:"previous"`
}

const (
	phaseRunning    = "running"
	phasePublishing = "publishing"
	phaseAbandoned  = "abandoned"
)

// readState reads a run's state. Phase is empty if the file is missing or invalid.
func (w Workspace) readState(ctx context.Context, id string) (s runState, err error) {
	data, err := storage.ReadFile(ctx, storage.Join(w.Root, workDirectory, id, stateFile))
	_ = json.Unmarshal(data, &s)
	return s, storage.IgnoreNotExist(err)
}

// transitionPhase moves a running run to phase, and returns the resulting phase. A worker may publish
// while the launcher abandons the run: compare-and-swap makes the two mutually exclusive.
func (w Workspace) transitionPhase(ctx context.Context, phase string) (string, error) {
	var s runState
	err := storage.Update(ctx, w.SharedPath(stateFile), func(old []byte) ([]byte, error) {
		s = runState{}
		if json.Unmarshal(old, &s) != nil || s.Phase != phaseRunning {
			return old, nil //nolint:nilerr // a missing state stays missing
		}
		s.Phase = phase
		return json.Marshal(s)
	})
	return s.Phase, err
}

// RunFileLister returns the files that a manifest implies, relative to the run directory.
// ok is false for an invalid manifest or one of a newer format, whose run is never removed.
type RunFileLister func(manifest []byte) (files []string, ok bool)

// Publish makes the run, whose manifest must be written, the latest unless a newer run is already published.
// It then removes all but the newest keepCount runs (0 keeps all), and unused work files.
// It is idempotent and safe for concurrent use.
func (w Workspace) Publish(ctx context.Context, keepCount int, listFiles RunFileLister) error {
	if err := errors.Join(ctx.Err(), storage.Sync(w.RunDirectory())); err != nil {
		return err
	}
	if phase, err := w.transitionPhase(ctx, phasePublishing); err != nil {
		return err
	} else if phase != phasePublishing {
		return fmt.Errorf("run %s was canceled, or its work files were removed", w.ID)
	}
	err := storage.Update(ctx, storage.Join(w.Root, LatestFile), func(old []byte) ([]byte, error) {
		if latest, err := w.parseLatest(old); err != nil || latest >= w.ID {
			return old, err
		}
		data, err := json.Marshal(latestPointer{FormatVersion, w.ID, runsDirectory + "/" + w.ID})
		return append(data, '\n'), err
	})
	if err == nil {
		err = w.updateLatestLink(ctx)
	}
	if err != nil {
		return err
	}
	return errors.Join(w.removeStaleFiles(ctx, true), w.pruneRuns(ctx, keepCount, listFiles))
}

// IsPublished reports whether the run was published. Call it before Finish.
func (w Workspace) IsPublished(ctx context.Context) (bool, error) {
	latest, err := w.readLatestID(ctx)
	if err != nil || latest <= w.ID {
		return latest == w.ID, err
	}
	s, err := w.readState(ctx, w.ID)
	return s.Phase == phasePublishing, err
}

// checkLatestLink returns an error unless "latest" is missing, or is a symlink that termsift created or a copy of one.
func (w Workspace) checkLatestLink() error {
	if !storage.IsLocal(w.Root) {
		return nil
	}
	path := filepath.Join(w.Root, latestLink)
	if _, err := os.Lstat(path); err != nil {
		return storage.IgnoreNotExist(err)
	}
	_, isCopy := w.identifyCopiedLink()
	if target, _ := os.Readlink(path); !isCopy && !isLinkTarget(target) {
		return newReservedPathError(path)
	}
	return nil
}

// updateLatestLink points the "latest" symlink at the run that latest.json names. It then rereads latest.json,
// in case it has overwritten the symlink of a newer run.
func (w Workspace) updateLatestLink(ctx context.Context) error {
	for path := filepath.Join(w.Root, latestLink); storage.IsLocal(w.Root); {
		latest, err := w.readLatestID(ctx)
		target := filepath.Join(runsDirectory, latest)
		if current, _ := os.Readlink(path); err != nil || latest == "" || current == target {
			return err
		}
		if err := errors.Join(w.checkLatestLink(), w.removeCopiedLink(ctx)); err != nil {
			return err
		}
		tempLink := w.NewTempPath(latestLink)
		err = os.Symlink(target, tempLink)
		if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrPermission) || err != nil && os.PathSeparator != '/' {
			return nil // the file system has no symlinks, or Windows restricts them to administrators
		}
		if err == nil {
			err = os.Rename(tempLink, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
