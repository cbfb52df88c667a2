package workspace

import "termsift/internal/storage"

// FormatVersion is the version of the published layout. Readers reject a newer one.
const FormatVersion = 1

const (
	// LatestFile names the newest published run of an output directory.
	LatestFile = "latest.json"
	// ManifestFile is written last, and marks its run directory as complete.
	ManifestFile = "manifest.json"

	latestLink             = "latest"
	runsDirectory          = "runs"
	responseCacheDirectory = "web"
	workDirectory          = "work"
	cacheDirectory         = "shards"
	cacheFileSuffix        = ".sift"
	stateFile              = "state.json"
)

// JoinRunDirectory returns the directory of a run's results.
func JoinRunDirectory(outputDirectory, runID string) string {
	return storage.Join(outputDirectory, runsDirectory, runID)
}

// ResponseCacheDirectory returns the directory of cached page-count responses, which is never cleaned.
func (w Workspace) ResponseCacheDirectory() string {
	return storage.Join(w.Root, responseCacheDirectory)
}
