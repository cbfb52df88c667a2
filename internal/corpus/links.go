package corpus

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"termsift/internal/storage"
)

const permissionDenied = "permission denied"

// describeUnreadable returns why storage omits a local path from a listing, or "" if it does not.
func describeUnreadable(path string) string {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		var directory *os.File
		if directory, err = os.Open(path + string(filepath.Separator) + "."); err == nil { // "." needs search permission too
			directory.Close()
		}
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return permissionDenied
	case err != nil:
		return "a link whose target does not exist"
	}
	return ""
}

// findUnreadable returns the links and directories below directory that storage.List omits. visited holds resolved directories.
func findUnreadable(directory string, visited map[string]bool) (paths []string) {
	resolved := canonicalizePath(directory)
	if !storage.IsLocal(directory) || visited[resolved] {
		return nil
	}
	visited[resolved] = true
	entries, _ := os.ReadDir(directory) // an error for the input itself comes from storage.List
	for _, entry := range entries {
		if path := filepath.Join(directory, entry.Name()); entry.Type().IsRegular() || isHidden(entry.Name()) {
			continue
		} else if describeUnreadable(path) != "" {
			paths = append(paths, path)
		} else if target, err := os.Stat(path); err == nil && target.IsDir() {
			paths = append(paths, findUnreadable(path, visited)...)
		}
	}
	return paths
}

// findUnreadableMatches returns the links and directories that a local glob would match or search, but cannot read.
func findUnreadableMatches(pattern, directory string) (paths []string) {
	_, rest := doublestar.SplitPattern(filepath.ToSlash(pattern))
	elements := strings.Split(rest, "/")
	for i := range elements {
		prefix := strings.Join(elements[:i+1], "/")
		if elements[i] == "**" { // by itself it matches only the directories that it can read
			prefix += "/*"
		}
		matches, _ := doublestar.Glob(os.DirFS(directory), prefix, doublestar.WithNoFollow()) // storage.Glob has validated it
		for _, match := range matches {
			path := filepath.Join(directory, match)
			if reason := describeUnreadable(path); reason == permissionDenied || reason != "" && i == len(elements)-1 {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return slices.DeleteFunc(paths, func(path string) bool { return describeUnreadable(filepath.Dir(path)) != "" }) // its parent is named
}

// markDuplicateLinks sets skipReason on each file that is reached through a link and is already listed for the same
// domain. A link from one domain's directory into another's is kept, since it assigns the file to both.
func markDuplicateLinks(files []File) {
	type identity struct{ path, domain string }
	resolvedDirectories := map[string]string{}
	resolveDirectory := func(directory string) string {
		if resolvedDirectories[directory] == "" {
			resolvedDirectories[directory] = canonicalizePath(directory)
		}
		return resolvedDirectories[directory]
	}
	identities, firstIndexes := make([]identity, len(files)), map[identity]int{}
	for i, file := range files {
		if !storage.IsLocal(file.Path) || file.skipReason != "" {
			continue
		}
		id := identity{filepath.Join(resolveDirectory(filepath.Dir(file.Path)), filepath.Base(file.Path)), file.Domain}
		if info, err := os.Lstat(file.Path); err == nil && info.Mode().Type() == fs.ModeSymlink {
			id.path = canonicalizePath(file.Path)
		}
		if _, rest, ok := strings.Cut(file.Name, "/"); ok && file.Domain == "" { // a link to a top directory is an alias
			id.domain = filepath.Base(resolveDirectory(strings.TrimSuffix(file.Path, filepath.FromSlash(rest))))
		}
		if _, ok := firstIndexes[id]; !ok || id.path == file.Path {
			firstIndexes[id] = i
		}
		identities[i] = id
	}
	for i, id := range identities {
		if first, ok := firstIndexes[id]; ok && first != i {
			files[i].skipReason = "a link to " + files[first].Name + ", which is read once"
		}
	}
}
