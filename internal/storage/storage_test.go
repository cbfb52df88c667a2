package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"termsift/internal/testutil/storagetest"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readRange(t *testing.T, file FileInfo, offset, length int64) string {
	t.Helper()
	r, err := Open(t.Context(), file, offset, length)
	requireNoError(t, err)
	defer r.Close()
	data, err := io.ReadAll(r)
	requireNoError(t, err)
	return string(data)
}

func listRelativeNames(directory string, files []FileInfo) (list []string) {
	for _, file := range files {
		list = append(list, filepath.ToSlash(file.Path[len(directory)+1:]))
	}
	return list
}

func TestListingAndNames(t *testing.T) {
	allNames := []string{"a b/100%.txt", "a b/x/#1?.txt", "a.txt", "新闻/体育.jsonl"}
	storagetest.Each(t, func(t *testing.T, directory string) {
		ctx := t.Context()
		for _, name := range allNames {
			requireNoError(t, WriteFile(ctx, Join(directory, name), []byte(name)))
		}
		requireNoError(t, WriteFile(ctx, directory+"-sibling", nil))
		files, err := List(ctx, directory+"/")
		if actual := listRelativeNames(directory, files); err != nil || !slices.Equal(actual, allNames) {
			t.Fatalf("listed %q, %v", actual, err)
		}
		for i, file := range files {
			if actual := readRange(t, file, 0, -1); actual != allNames[i] || file.Size != int64(len(actual)) {
				t.Errorf("%+v contains %q", file, actual)
			}
		}
		for pattern, expected := range map[string][]string{
			"*.txt": allNames[2:3], "**/*.txt": allNames[:3], "新*/??.{jsonl,gz}": allNames[3:], "*.gz": nil,
			"*/*": {allNames[0], allNames[3]}, "a*/**": allNames[:2], "{a b/x,none}/*": allNames[1:2], "none/*": nil,
		} {
			files, err := Glob(ctx, Join(directory, pattern))
			if actual := listRelativeNames(directory, files); err != nil || !slices.Equal(actual, expected) {
				t.Errorf("%s matched %q, %v", pattern, actual, err)
			}
		}
		for name, expected := range map[string]error{"a.txt": nil, "a b": ErrIsDirectory, "a": fs.ErrNotExist} {
			if _, err := Stat(ctx, Join(directory, name)); !errors.Is(err, expected) {
				t.Errorf("Stat(%s) = %v, expected %v", name, err, expected)
			}
		}

		requireNoError(t, RemoveAll(ctx, Join(directory, "a b")))
		requireNoError(t, Remove(ctx, Join(directory, "a.txt"), Join(directory, "missing")))
		if files, _ := List(ctx, directory); !slices.Equal(listRelativeNames(directory, files), allNames[3:]) {
			t.Errorf("remaining files: %v", files)
		}
		_, listErr := List(ctx, Join(directory, "a b"))
		_, readErr := ReadFile(ctx, Join(directory, "a.txt"))
		_, touchErr := Touch(ctx, Join(directory, "a.txt"))
		for _, err := range []error{listErr, readErr, touchErr} {
			if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), directory) {
				t.Errorf("error = %v", err)
			}
		}
	})
}

func TestListAndGlobFollowSymlinksButNotCycles(t *testing.T) {
	directory, otherDirectory := t.TempDir(), t.TempDir()
	requireNoError(t, WriteFile(t.Context(), Join(otherDirectory, "a.txt"), nil))
	for name, target := range map[string]string{"linked": otherDirectory, "loop": directory, "dangling": "nowhere", "self.txt": "self.txt"} {
		requireNoError(t, os.Symlink(target, Join(directory, name)))
	}
	files, err := List(t.Context(), directory)
	if actual := listRelativeNames(directory, files); err != nil || !slices.Equal(actual, []string{"linked/a.txt"}) {
		t.Errorf("listed %q, %v", actual, err)
	}
	for _, pattern := range []string{"**/*.txt", "*/*.txt"} {
		if matches, err := Glob(t.Context(), Join(directory, pattern)); err != nil || !slices.Equal(matches, files) {
			t.Errorf("%s matched %v, %v", pattern, matches, err)
		}
	}
}

func TestRanges(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		file := FileInfo{Path: Join(directory, "digits")}
		requireNoError(t, WriteFile(t.Context(), file.Path, []byte("0123456789")))
		for byteRange, expected := range map[[2]int64]string{{2, 3}: "234", {7, -1}: "789", {8, 5}: "89", {4, 0}: "", {10, -1}: "", {20, 1}: ""} {
			if actual := readRange(t, file, byteRange[0], byteRange[1]); actual != expected {
				t.Errorf("range %v = %q, expected %q", byteRange, actual, expected)
			}
		}
	})
}

func TestCreateIsAtomic(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		file := FileInfo{Path: Join(directory, "file")}
		requireNoError(t, WriteFile(t.Context(), file.Path, []byte("old")))
		for _, commit := range []bool{false, true} {
			w, err := Create(t.Context(), file.Path)
			requireNoError(t, err)
			fmt.Fprint(w, "new")
			if actual := readRange(t, file, 0, -1); actual != "old" {
				t.Errorf("before Commit: %q", actual)
			}
			if commit {
				requireNoError(t, w.Commit())
			}
			w.Abort()
		}
		if files, _ := List(t.Context(), directory); len(files) != 1 || readRange(t, file, 0, -1) != "new" {
			t.Errorf("after Commit: %v", files)
		}
	})
}

func TestConcurrentUpdatesAreSerialized(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		file := FileInfo{Path: Join(directory, "counter")}
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if err := Update(t.Context(), file.Path, func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if actual := readRange(t, file, 0, -1); actual != "xxxxxxxx" {
			t.Errorf("counter = %q", actual)
		}
	})
}

func TestTouch(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, directory string) {
		path := Join(directory, "file")
		requireNoError(t, WriteFile(t.Context(), path, []byte("text")))
		before, _ := Stat(t.Context(), path)
		time.Sleep(10 * time.Millisecond)
		after, err := Touch(t.Context(), path)
		requireNoError(t, err)
		later := after.Modified.After(before.Modified) || !IsLocal(path) // unlike GCS, the fake does not update the timestamp on a metadata change
		if !later || after.Generation != before.Generation || after.ContentID != before.ContentID {
			t.Errorf("%+v became %+v", before, after)
		}
	})
}

func TestOnlyURLsAreRemote(t *testing.T) {
	for path, expected := range map[string]bool{"gs://bucket/a": false, "gs": true, "gs:/a": true, "a/gs://b": true, "other://a": false, "": true} {
		if actual := IsLocal(path); actual != expected {
			t.Errorf("IsLocal(%q) = %t, expected %t", path, actual, expected)
		}
	}
}
