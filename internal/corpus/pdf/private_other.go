//go:build !unix

package pdf

import "os"

// isPrivate is true on Windows, where the cache and temporary directories are inside the user's profile.
func isPrivate(os.FileInfo) bool { return true }
