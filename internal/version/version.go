// Package version names the build of termsift.
package version

import (
	"cmp"
	"runtime/debug"
)

// release is set by -ldflags "-X termsift/internal/version.release=v1.2.3".
var release string

// String returns the release, or else the version that Go derived from the source's commit.
func String() string {
	var built string
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return cmp.Or(release, built, "(devel)")
}
