// Package shuffletest writes and merges shuffle files in a test's temporary directory.
package shuffletest

import (
	"path/filepath"
	"testing"

	"termsift/internal/engine/shuffle"
)

func newSpillOptions(t *testing.T) shuffle.SpillOptions {
	return shuffle.SpillOptions{Memory: 16 << 20, NewTempPath: func() string { return filepath.Join(t.TempDir(), "rows") }}
}

// WriteFile calls fill with a new file, and commits the file.
func WriteFile(t *testing.T, fill func(*shuffle.File) error) {
	t.Helper()
	if err := shuffle.WriteFile(t.Context(), newSpillOptions(t).NewTempPath(), fill); err != nil {
		t.Fatal(err)
	}
}

// MergeTables returns an iterator over the rows of tables, which is closed when the test ends.
func MergeTables(t *testing.T, tables ...shuffle.Table) *shuffle.MergeIterator {
	t.Helper()
	rows, err := shuffle.Merge(t.Context(), shuffle.ListBlocks(tables), newSpillOptions(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rows.Close)
	return rows
}

// SortRows returns an iterator over the rows that fill adds, in key order.
func SortRows(t *testing.T, fill func(*shuffle.Sorter) error) *shuffle.MergeIterator {
	t.Helper()
	sorter := shuffle.NewSorter(t.Context(), newSpillOptions(t))
	if err := fill(sorter); err != nil {
		t.Fatal(err)
	}
	tables, err := sorter.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return MergeTables(t, tables...)
}
