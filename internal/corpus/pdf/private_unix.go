//go:build unix

package pdf

import (
	"os"
	"syscall"
)

// isPrivate reports whether this user owns the file, and no other user has access to it.
func isPrivate(info os.FileInfo) bool {
	status, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(status.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}
