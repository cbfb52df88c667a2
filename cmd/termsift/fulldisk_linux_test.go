//go:build slow

package main_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestFullDisk retries a refresh with increasing free space, until it succeeds.
func TestFullDisk(t *testing.T) {
	r := newRefreshFixture(t, t.TempDir())
	mountPoint := t.TempDir()
	if err := syscall.Mount("tmpfs", mountPoint, "tmpfs", 0, ""); err != nil {
		t.Fatalf("%v: run this test under 'unshare --map-root-user --mount'", err)
	}
	t.Cleanup(func() { r.requireNoError(syscall.Unmount(mountPoint, 0)) })
	resize := func(blocks uint64) {
		r.requireNoError(syscall.Mount("tmpfs", mountPoint, "tmpfs", syscall.MS_REMOUNT, fmt.Sprint("nr_blocks=", blocks)))
	}
	r.out = filepath.Join(mountPoint, "out")
	for freeBlocks, failureCount := uint64(0), 0; ; freeBlocks, failureCount = freeBlocks+1+freeBlocks/8, failureCount+1 {
		r.restoreOutput()
		var usage syscall.Statfs_t
		r.requireNoError(syscall.Statfs(mountPoint, &usage))
		resize(usage.Blocks - usage.Bfree + freeBlocks)
		firstID := r.openLatest().ID
		p := r.startRun()
		if p.waitForExit() == 0 {
			r.checkTables(r.newTables)
			if t.Logf("%d runs failed on a full disk", failureCount); failureCount == 0 {
				t.Error("the disk was never full")
			}
			return
		}
		r.expectExit(p, 1, "no space left on device")
		if strings.Count(p.output(), "\n") > 20 || r.openLatest().ID != firstID {
			t.Errorf("with %d free blocks, %s is the latest run, after:\n%s", freeBlocks, r.openLatest().ID, p.output())
		}
		r.checkTables(r.oldTables)
		resize(usage.Blocks)
		r.resumeRun(r.newTables)
	}
}
