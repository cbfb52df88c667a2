package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"termsift/internal/storage"
)

// staleFileTTL is how long another run's files must be unused before they are removed.
const staleFileTTL = 24 * time.Hour

// publishTimeout is how long a launcher may take to detect that its run is published, and to open it.
const publishTimeout = 10 * time.Minute

// Finish ends the run in the launcher, even if ctx is canceled. It removes the run's temporary
// files, its results unless they were published, and the files of crashed runs.
func (w Workspace) Finish(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	// On a full disk the phase cannot be written. discardRun then frees space, and still retains a complete run.
	phase, err := w.transitionPhase(ctx, phaseAbandoned)
	if err == nil && phase == phaseAbandoned {
		err = storage.RemoveAll(ctx, w.RunDirectory())
	}
	// An earlier run may have crashed between replacing latest.json and replacing the symlink.
	return errors.Join(err, w.updateLatestLink(ctx), w.discardRun(ctx, w.ID), w.removeStaleFiles(ctx, false))
}

// discardRun removes a run's temporary files, and its results unless they are complete.
func (w Workspace) discardRun(ctx context.Context, id string) error {
	complete, err := w.isComplete(ctx, id)
	if err == nil && !complete {
		err = storage.RemoveAll(ctx, JoinRunDirectory(w.Root, id))
	}
	if err != nil {
		return err
	}
	return storage.RemoveAll(ctx, storage.Join(w.Root, workDirectory, id))
}

// removeStaleFiles discards the runs that have written nothing for staleFileTTL and, if includeCache is set, the cache
// files unused for as long. Only a completed run may set includeCache: an incomplete one may still reuse an old file.
func (w Workspace) removeStaleFiles(ctx context.Context, includeCache bool) error {
	entries, err := w.listEntries(ctx, workDirectory)
	if err != nil {
		return err
	}
	cutoff := time.Now().Add(-staleFileTTL)
	active := map[string]bool{}
	for _, e := range entries {
		if e.belongsToRun() {
			active[e.directory] = active[e.directory] || e.directory == w.ID || e.Modified.After(cutoff)
		}
	}
	for id := range active {
		if !active[id] {
			err = errors.Join(err, w.discardRun(ctx, id))
		} else if parseStartTime(id).Before(cutoff) { // a long run still needs the files that it touched at its start
			cutoff = parseStartTime(id)
		}
	}
	var unused []string
	for _, e := range entries {
		if includeCache && e.isCacheFile() && e.Modified.Before(cutoff) {
			unused = append(unused, e.Path)
		}
	}
	return errors.Join(err, storage.Remove(ctx, unused...))
}

// pruneRuns removes all complete runs except the newest keepCount, those that an active run
// compares with, and those that their launcher has not reported yet.
func (w Workspace) pruneRuns(ctx context.Context, keepCount int, listFiles RunFileLister) error {
	if keepCount <= 0 {
		return nil
	}
	latest, err := w.readLatestID(ctx)
	if err != nil {
		return err
	}
	retained := map[string]bool{w.ID: true}
	work, err := w.listEntries(ctx, workDirectory)
	for _, e := range work {
		if e.belongsToRun() && filepath.Base(e.Path) == stateFile {
			s, stateErr := w.readState(ctx, e.directory)
			if err = errors.Join(err, stateErr); s.Phase == phaseRunning {
				retained[e.directory], retained[s.Previous] = true, true
			} else if s.Phase == phasePublishing && time.Since(e.Modified) < publishTimeout {
				retained[e.directory] = true
			}
		}
	}
	runs, listErr := w.listEntries(ctx, runsDirectory)
	if err = errors.Join(err, listErr); err != nil {
		return err
	}
	for _, e := range slices.Backward(runs) {
		if e.belongsToRun() && e.directory <= latest && e.Path == storage.Join(JoinRunDirectory(w.Root, e.directory), ManifestFile) {
			if keepCount--; keepCount < 0 && !retained[e.directory] {
				err = errors.Join(err, removeRun(ctx, JoinRunDirectory(w.Root, e.directory), listFiles))
			}
		}
	}
	return err
}

// removeRun removes a run's manifest and the files that it implies. Files that a user added are retained.
func removeRun(ctx context.Context, directory string, listFiles RunFileLister) error {
	manifest := storage.Join(directory, ManifestFile)
	data, err := storage.ReadFile(ctx, manifest)
	if err != nil {
		return storage.IgnoreNotExist(err)
	}
	files, ok := listFiles(data)
	if !ok {
		return nil
	}
	for i, name := range files {
		if !filepath.IsLocal(name) {
			return newReservedPathError(manifest)
		}
		files[i] = storage.Join(directory, name)
	}
	if err := storage.Remove(ctx, files...); err != nil {
		return err
	}
	if err := storage.Remove(ctx, manifest); err != nil || !storage.IsLocal(directory) { // last, so that an interrupted removal is retried
		return err
	}
	for _, file := range files {
		for parent := filepath.Dir(file); len(parent) >= len(directory); parent = filepath.Dir(parent) {
			os.Remove(parent) // fails unless it is empty
		}
	}
	return nil
}
