//go:build slow && linux

package main_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"termsift/internal/engine/progress"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
)

// flinkCluster submits to the cluster of scripts/flink --task-managers 2, and records the workers that it starts.
type flinkCluster struct {
	corpusFixture
	workerScript string
}

func newFlinkCluster(t *testing.T) *flinkCluster {
	c := &flinkCluster{corpusFixture{TB: t}, filepath.Join(t.TempDir(), "worker")}
	binary, err := exec.LookPath("termsift")
	c.requireNoError(err)
	c.requireNoError(os.WriteFile(c.workerScript, []byte("#!/bin/sh\necho $$ $PPID >>\"$0.pids\"\nexec '"+binary+"' \"$@\"\n"), 0o755))
	config, err := json.Marshal(map[string]any{"command": c.workerScript, "env": storagetest.Environment(t)})
	c.requireNoError(err)
	c.flags = []string{"--runner=flink", "--endpoint=" + os.Getenv("TERMSIFT_JOB_SERVER"), "--parallelism=2", "--environment_config=" + string(config)}
	return c
}

// listWorkers returns the PID of each worker's task manager, by the worker's PID.
func (c *flinkCluster) listWorkers() map[int]int {
	taskManagers := map[int]int{}
	for line := range strings.Lines(string(c.readFile(c.workerScript + ".pids"))) {
		var worker, taskManager int
		_, err := fmt.Sscan(line, &worker, &taskManager)
		c.requireNoError(err)
		taskManagers[worker] = taskManager
	}
	return taskManagers
}

// getJobState returns the state of the job with a --job_name, as Flink's REST API reports it.
func (c *flinkCluster) getJobState(name string) string {
	response, err := http.Get("http://" + os.Getenv("TERMSIFT_FLINK_REST") + "/jobs/overview")
	c.requireNoError(err)
	defer response.Body.Close()
	var overview struct {
		Jobs []struct{ Name, State string }
	}
	c.requireNoError(json.NewDecoder(response.Body).Decode(&overview))
	for _, job := range overview.Jobs {
		if strings.HasPrefix(job.Name, name) {
			return job.State
		}
	}
	return ""
}

// checkBalancedRun runs a job that must publish the expected tables on its first attempt, analyze no cached shard
// again, and give each task manager at least a quarter of the input bytes.
func checkBalancedRun(t *testing.T, s *corpusFixture, expected tables) {
	t.Helper()
	cluster, cachedShards, startTime := newFlinkCluster(t), s.listShards(), time.Now()
	p := s.startRun(cluster.flags...)
	bytesByWorker := pollAnalyzedBytes(s, p)
	t.Logf("Flink took %.1f s", time.Since(startTime).Seconds())
	if output := s.expectExit(p, 0, "Results"); strings.Contains(output, "Resubmitting") {
		t.Errorf("the first attempt failed:\n%s", output)
	}
	s.checkTables(expected)
	if _, rewritten := s.listShards().countChanges(cachedShards); rewritten != 0 {
		t.Errorf("%d cached shards were analyzed again", rewritten)
	}
	bytesByTaskManager, totalBytes := map[int]int64{}, int64(0)
	for worker, taskManager := range cluster.listWorkers() {
		bytesByTaskManager[taskManager] += bytesByWorker[worker]
		totalBytes += bytesByWorker[worker]
	}
	t.Logf("analyzed bytes by task manager: %v", bytesByTaskManager)
	for taskManager, byteCount := range bytesByTaskManager {
		if len(bytesByTaskManager) != 2 || byteCount == 0 || 4*byteCount < totalBytes {
			t.Errorf("task manager %d analyzed %d of %d bytes, expected at least a quarter on each of two", taskManager, byteCount, totalBytes)
		}
	}
}

// pollAnalyzedBytes reads the workers' progress files until p exits, and returns their byte counts by PID.
func pollAnalyzedBytes(s *corpusFixture, p *process) map[int]int64 {
	exited := make(chan int)
	go func() { exited <- p.waitForExit() }()
	bytesByWorker := map[int]int64{}
	for {
		select {
		case <-exited:
			return bytesByWorker
		case <-time.After(time.Second / 2):
		}
		files, _ := storage.List(s.Context(), storage.Join(s.out, "work")) // files come and go during a job
		for _, file := range files {
			prefix, _, _ := strings.Cut(path.Base(file.Path), "-")
			pid, err := strconv.Atoi(prefix)
			if err != nil || !strings.Contains(file.Path, "/progress/") {
				continue
			}
			var state progress.State
			if data, err := storage.ReadFile(s.Context(), file.Path); err == nil && json.Unmarshal(data, &state) == nil {
				bytesByWorker[pid] = max(bytesByWorker[pid], state.Bytes)
			}
		}
	}
}

// TestRealFlink is one test, since its last subtest leaves the cluster with one task manager.
func TestRealFlink(t *testing.T) {
	taskManagerPIDs := strings.Fields(os.Getenv("TERMSIFT_TASK_MANAGER_PIDS"))
	if len(taskManagerPIDs) != 2 {
		t.Skip("needs scripts/flink --task-managers 2: see .ci/checks/clusters")
	}
	t.Run("web crawl", testWebCrawl)
	t.Run("sogou", testSogou)
	t.Run("refresh", testRefresh)
	t.Run("interrupt", func(t *testing.T) {
		cluster := newFlinkCluster(t)
		newRefreshFixture(t, storagetest.Bucket(t)).checkInterrupt(append(cluster.flags, "--job_name=interrupted"), func() bool {
			return cluster.getJobState("interrupted") == "CANCELED"
		})
	})
	t.Run("killed worker", func(t *testing.T) {
		checkRecovery(t, func(workers map[int]int) (pids []int) {
			for worker, taskManager := range workers {
				// Flink has stopped the workers of earlier steps, and their PIDs may be reused.
				if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", worker)); strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", taskManager)) {
					pids = append(pids, worker)
				}
			}
			return pids
		})
	})
	t.Run("killed task manager", func(t *testing.T) {
		pid, err := strconv.Atoi(taskManagerPIDs[0])
		if err != nil {
			t.Fatal(err)
		}
		checkRecovery(t, func(map[int]int) []int { return []int{pid} })
	})
}

func testSogou(t *testing.T) {
	files := loadSogou(t, "sogou")
	var expected tables
	storagetest.Each(t, func(t *testing.T, directory string) {
		s := &corpusFixture{t, storage.Join(directory, "crawl"), storage.Join(directory, "out"), []string{"--shard-size=4MB"}}
		for name, data := range files {
			s.writeInput(name, data)
		}
		if expected == nil {
			startTime := time.Now()
			expected = s.computeExpectedTables()
			t.Logf("direct took %.1f s", time.Since(startTime).Seconds())
		}
		checkBalancedRun(t, s, expected)
	})
}

func testWebCrawl(t *testing.T) {
	s := newCorpusFixture(t, t.TempDir())
	s.flags = append(s.flags, "--web="+s.in, "--measure=web_freq")
	checkBalancedRun(t, s, s.computeExpectedTables())
}

func testRefresh(t *testing.T) {
	r := newRefreshFixture(t, t.TempDir())
	checkBalancedRun(t, r.corpusFixture, r.newTables)
	flags := newFlinkCluster(t).flags
	r.expectExit(r.startRun(flags...), 0, "Nothing has changed")

	// A step's own error is reported as it is, and the job is not resubmitted.
	r.requireNoError(storage.Remove(t.Context(), storage.Join(r.in, "more.jsonl")))
	output := r.expectExit(r.startRun(append(flags, "--max-shrink=0.1")...), 1, "--max-shrink")
	if strings.Contains(output, "Resubmitting") || strings.Contains(output, "java.") {
		t.Errorf("expected only the step's error:\n%s", output)
	}
}

// checkRecovery kills the processes that selectPIDs returns while a refresh analyzes its new shards.
func checkRecovery(t *testing.T, selectPIDs func(taskManagerByWorker map[int]int) []int) {
	r, cluster := newRefreshFixture(t, storagetest.Bucket(t)), newFlinkCluster(t)
	p, unblock := r.startBlocked(cluster.flags...)
	finishedShards := r.listShards()
	for _, pid := range selectPIDs(cluster.listWorkers()) {
		r.requireNoError(syscall.Kill(pid, syscall.SIGKILL))
	}
	unblock()
	r.expectExit(p, 0, "Resubmitting")
	r.checkTables(r.newTables)
	if _, rewritten := r.listShards().countChanges(finishedShards); rewritten != 0 {
		t.Errorf("%d of %d finished shards were analyzed again", rewritten, len(finishedShards))
	}
}
