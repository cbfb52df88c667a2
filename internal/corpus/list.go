package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"termsift/internal/engine/panics"
	"termsift/internal/storage"
)

// File is one input file.
type File struct {
	storage.FileInfo
	Name           string // relative to the input directory, with slashes; the base name if IsArgument
	IsArgument     bool   `json:",omitempty"` // the file was named directly, not found in a directory or by a glob
	Domain         string `json:",omitempty"` // from DOMAIN= on its argument
	DuplicateIndex int    `json:",omitempty"` // distinguishes files from different inputs that have the same Name
	Language       string `json:",omitempty"` // from AssignLanguages

	skipReason string // why a symbolic link or an unreadable directory is skipped
}

// getDisplayName returns the name of f in messages.
func (f File) getDisplayName() string {
	if f.Domain != "" {
		return f.Domain + "=" + f.Name
	}
	return f.Name
}

// Listing is the set of files that a run's arguments resolve to.
type Listing struct {
	Files       []File
	Unsupported ReadErrors // the files that their names or links exclude
}

// List resolves args to files. An argument is a file, a directory, a glob, or @FILE (a list of further arguments),
// optionally prefixed with DOMAIN=. Hidden files and the results in outputDirectory are excluded.
// The result is independent of the order of args and of duplicates.
func List(ctx context.Context, args []string, outputDirectory string) (*Listing, error) {
	files, _, err := expandArguments(ctx, args, "")
	if err != nil {
		return nil, err
	}
	files = removeResults(deduplicateFiles(files), outputDirectory)
	markDuplicateLinks(files)
	listing := new(Listing)
	hasDomains := slices.ContainsFunc(files, func(file File) bool { return file.Domain == "" && mayHaveOwnDomain(file.Name) })
	for _, file := range files {
		if reason, isSkipped := findSkipReason(file.Name, hasDomains && file.Domain == ""); isSkipped || file.skipReason != "" {
			listing.Unsupported.add(ReadError{File: file.getDisplayName(), Reason: cmp.Or(file.skipReason, reason)})
		} else {
			listing.Files = append(listing.Files, file)
		}
	}
	listing.Unsupported.sortAndTruncate()
	files = listing.Files
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(files); i++ {
		if files[i].Name == files[i-1].Name {
			files[i].DuplicateIndex = files[i-1].DuplicateIndex + 1
		}
	}
	return listing, nil
}

// expandArguments resolves args concurrently, because each takes a request on GCS. It reports the first failure.
func expandArguments(ctx context.Context, args []string, listDirectory string) (files []File, failedIndex int, err error) {
	found, errs := make([][]File, len(args)), make([]error, len(args))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(args), 32) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(args)); i = next.Add(1) - 1 {
				errs[i] = panics.Guard(func() (err error) {
					found[i], err = expandArgument(ctx, args[i], listDirectory)
					return err
				})()
				if errs[i] != nil {
					next.Store(int64(len(args)))
				}
			}
		})
	}
	workers.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, i, errs[i]
	}
	return slices.Concat(found...), 0, nil
}

// expandArgument resolves one argument. For a line of an @FILE, listDirectory is the directory of that file.
func expandArgument(ctx context.Context, arg, listDirectory string) ([]File, error) {
	files, err := resolveInput(ctx, arg, listDirectory) // a path may itself contain "=", as in lang=en/
	domain, input, hasDomain := strings.Cut(arg, "=")
	if !errors.Is(err, fs.ErrNotExist) || !hasDomain || !storage.IsLocal(arg) {
		return files, err
	}
	if domain = normalizeDomain(domain); domain == "" || input == "" {
		return nil, fmt.Errorf("input %q: write DOMAIN=INPUT, with no space around the equals sign", arg)
	}
	if err := validateDomainName(domain); err != nil {
		return nil, err
	}
	files, err = resolveInput(ctx, input, listDirectory)
	for i := range files {
		files[i].Domain = cmp.Or(files[i].Domain, domain)
	}
	return files, err
}

func resolveInput(ctx context.Context, input, listDirectory string) ([]File, error) {
	if listPath, ok := strings.CutPrefix(input, "@"); ok && listDirectory == "" {
		return expandList(ctx, expandHome(listPath))
	}
	files, err := findPath(ctx, expandHome(input))
	if errors.Is(err, fs.ErrNotExist) && listDirectory != "" && storage.IsLocal(input) {
		if relativeFiles, err := findPath(ctx, storage.Join(listDirectory, input)); err == nil {
			return relativeFiles, nil
		}
	}
	return files, err
}

func expandList(ctx context.Context, listPath string) ([]File, error) {
	text, err := readSettings(ctx, listPath)
	if err != nil {
		return nil, err
	}
	directory, _ := splitPath(canonicalizePath(listPath))
	var args []string
	var lineNumbers []int
	for number, line := range iterateSettingLines(text) {
		args, lineNumbers = append(args, strings.Trim(line, `"`)), append(lineNumbers, number)
	}
	files, failedIndex, err := expandArguments(ctx, args, directory)
	if err != nil {
		return nil, fmt.Errorf("%s, line %d: %w", listPath, lineNumbers[failedIndex], err)
	}
	return files, nil
}

// findPath resolves a file, a directory or a glob.
func findPath(ctx context.Context, input string) ([]File, error) {
	info, err := storage.Stat(ctx, canonicalizePath(input))
	switch {
	case err == nil:
		if local, err := os.Stat(input); err == nil && !local.Mode().IsRegular() {
			return nil, fmt.Errorf("input %s is a pipe or a device, which can be read only once: save it to a file", input)
		}
		_, name := splitPath(input)
		return []File{{FileInfo: info, Name: name, IsArgument: true}}, nil
	case errors.Is(err, storage.ErrIsDirectory):
		infos, err := storage.List(ctx, canonicalizePath(input))
		return collectVisibleFiles(canonicalizePath(input), infos, findUnreadable(canonicalizePath(input), map[string]bool{})), err
	case errors.Is(err, fs.ErrNotExist) && strings.ContainsAny(input, "*?[{"):
		return findGlob(ctx, input)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return nil, fmt.Errorf("input %s: %w", input, err)
}

// findGlob uses the prefix of pattern before its first wildcard as the input directory.
func findGlob(ctx context.Context, pattern string) ([]File, error) {
	infos, err := storage.Glob(ctx, pattern)
	if err != nil {
		return nil, fmt.Errorf("input %s: %w", pattern, err)
	}
	base, _ := doublestar.SplitPattern(filepath.ToSlash(pattern))
	directory := canonicalizePath(base)
	var unreadablePaths []string
	if storage.IsLocal(pattern) {
		unreadablePaths = findUnreadableMatches(pattern, directory)
		for i, info := range infos {
			name, err := filepath.Rel(base, info.Path)
			if err != nil {
				return nil, err
			}
			infos[i].Path = filepath.Join(directory, name)
		}
	}
	if len(infos)+len(unreadablePaths) == 0 {
		return nil, fmt.Errorf("input %s matches nothing: %w", pattern, fs.ErrNotExist)
	}
	return collectVisibleFiles(directory, infos, unreadablePaths), nil
}

// collectVisibleFiles returns the files that are not hidden, named relative to directory.
func collectVisibleFiles(directory string, infos []storage.FileInfo, unreadablePaths []string) []File {
	files, regularCount := make([]File, 0, len(infos)), len(infos)
	for _, name := range unreadablePaths {
		infos = append(infos, storage.FileInfo{Path: name})
	}
	for i, info := range infos {
		name := strings.TrimLeft(filepath.ToSlash(strings.TrimPrefix(info.Path, directory)), "/")
		if !isHidden(name) {
			if files = append(files, File{FileInfo: info, Name: name}); i >= regularCount {
				files[len(files)-1].skipReason = cmp.Or(describeUnreadable(info.Path), "changed while it was listed")
			}
		}
	}
	return files
}

func isHidden(name string) bool {
	for element := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(element, ".") || element == "__MACOSX" || element == "_SUCCESS" {
			return true
		}
	}
	return false
}

// deduplicateFiles sorts files by path and keeps one entry for each, preferring one with a DOMAIN=, and then the one
// from the outermost directory. A file that is assigned to two domains keeps both entries.
func deduplicateFiles(files []File) []File {
	slices.SortFunc(files, func(a, b File) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(b.Domain, a.Domain),
			len(b.Name)-len(a.Name), strings.Compare(a.Name, b.Name), compareArgumentsFirst(a, b))
	})
	kept := files[:0]
	for _, file := range files {
		if n := len(kept) - 1; n < 0 || kept[n].Path != file.Path || file.Domain != "" && file.Domain != kept[n].Domain {
			kept = append(kept, file)
		}
	}
	return kept
}

func compareArgumentsFirst(a, b File) int {
	switch {
	case a.IsArgument == b.IsArgument:
		return 0
	case a.IsArgument:
		return -1
	}
	return 1
}

// canonicalizePath returns an absolute path without symlinks, which is valid in any worker's working directory.
func canonicalizePath(name string) string {
	if !storage.IsLocal(name) {
		return name
	}
	if absolutePath, err := filepath.Abs(name); err == nil {
		name = absolutePath
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	return name
}

// expandHome expands a leading "~/", which shells do not expand after DOMAIN= or @.
func expandHome(name string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return home + name[1:]
	}
	return name
}

func splitPath(name string) (directory, base string) { return path.Split(filepath.ToSlash(name)) }
