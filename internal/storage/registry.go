package storage

import (
	"strings"

	"termsift/internal/storage/backend"
	"termsift/internal/storage/gcs"
	"termsift/internal/storage/local"
)

// backendsByScheme is the registry of remote backends. A new backend is one package and one entry here.
var backendsByScheme = map[string]backend.Backend{
	gcs.Scheme: gcs.New(),
}

// findBackend returns the backend of path's URL scheme. A path without a scheme is local.
func findBackend(path string) backend.Backend {
	if scheme, _, isURL := strings.Cut(path, "://"); isURL && backendsByScheme[scheme] != nil {
		return backendsByScheme[scheme]
	} else if isURL && schemePattern.MatchString(scheme) {
		return unknownScheme(scheme)
	}
	return local.Backend{}
}

// IsLocal reports whether path is on the local file system.
func IsLocal(path string) bool {
	_, isLocal := findBackend(path).(local.Backend)
	return isLocal
}
