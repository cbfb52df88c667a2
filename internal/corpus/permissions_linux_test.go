package corpus

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestUnreadableDirectoriesAreSkippedAndNamed(t *testing.T) {
	directory := fileSet{"auto/a.txt": "Read.", "auto/private/b.txt": "x", "listable/c.txt": "x", "lost+found/d.txt": "x"}.writeToTempDir(t)
	for name, mode := range map[string]os.FileMode{"..": 0o755, ".": 0o755, "auto": 0o755, "auto/a.txt": 0o644, "auto/private": 0, "listable": 0o444, "lost+found": 0} {
		path := filepath.Join(directory, name)
		must(0, os.Chmod(path, mode))
		t.Cleanup(func() { must(0, os.Chmod(path, 0o755)) })
	}
	if os.Geteuid() == 0 { // root ignores permissions
		const nobodyID = 65534
		if err := syscall.Seteuid(nobodyID); err != nil {
			t.Skip("cannot drop root's privileges: ", err)
		}
		t.Cleanup(func() { must(0, syscall.Seteuid(0)) })
	}
	for _, input := range []string{directory, directory + "/**/*.txt"} {
		listing := must(List(t.Context(), []string{input}, ""))
		if len(listing.Files) != 1 || listing.Files[0].Name != "auto/a.txt" {
			t.Errorf("%s: listed %v; expected auto/a.txt", input, listing.Files)
		}
		var skipped []string
		for _, entry := range listing.Unsupported.First {
			skipped = append(skipped, entry.String())
		}
		assertElements(t, skipped, "auto/private: permission denied", "listable: permission denied", "lost+found: permission denied")
	}
	if _, err := List(t.Context(), []string{directory + "/lost+found"}, ""); !errors.Is(err, os.ErrPermission) {
		t.Errorf("an unreadable input gave %v; expected a permission error", err)
	}
}
