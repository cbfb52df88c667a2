//go:build slow

package main_test

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp/relations"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

// requestCounter counts a bucket's requests. The job must have one thread, so that its merges do not overlap.
type requestCounter struct {
	mutex                                    sync.Mutex
	readCount, uploadCount, metadataCount    int64
	largestFinalMergeBytes, pendingReadBytes int64
}

func (c *requestCounter) recordRequest(w http.ResponseWriter, r *http.Request, next http.Handler) {
	name := r.URL.Query().Get("name")
	c.mutex.Lock()
	switch {
	case strings.Contains(r.URL.Path+name+r.URL.Query().Get("prefix"), "/progress"): // these depend on the job's duration
	case storagetest.IsDownload(r):
		c.readCount++
		var first, last int64
		if _, err := fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &first, &last); err == nil {
			c.pendingReadBytes += last - first + 1
		}
	case r.Method == http.MethodPost:
		// A merge opens all its blocks at once, so those of a list's last task are read between two uploads.
		if strings.Contains(name, "/runs/") && strings.Count(name, "/") > strings.Count("out/runs/ID/", "/") {
			c.largestFinalMergeBytes = max(c.largestFinalMergeBytes, c.pendingReadBytes)
		}
		c.uploadCount++
		c.pendingReadBytes = 0
	default:
		c.metadataCount++
	}
	c.mutex.Unlock()
	next.ServeHTTP(w, r)
}

// measureTraffic runs termsift with one thread, and returns its requests.
func (s *corpusFixture) measureTraffic(label string, flags ...string) *requestCounter {
	c := new(requestCounter)
	storagetest.Proxy(s.out, c.recordRequest)
	s.run(append(flags, "--threads=1")...)
	storagetest.Proxy(s.out, new(requestCounter).recordRequest)
	s.Logf("%s: %d range reads, %d uploads, %d other requests; the largest final merge has %d bytes",
		label, c.readCount, c.uploadCount, c.metadataCount, c.largestFinalMergeBytes)
	return c
}

// measureShape returns the shape of the corpusFixture's only run.
func (s *corpusFixture) measureShape() jobShape {
	run := s.openLatest()
	shape := jobShape{wordCount: run.Corpus.Words, domainCount: int64(len(run.Domains)), relationCount: int64(relations.Count)}
	var bucketBytes [2][shuffle.BucketCount]int64
	for _, file := range s.listFiles(storage.Join(s.out, "work/shards")) {
		var shardNames []string
		if shuffle.Load(s.Context(), file.Path, &shardNames) == nil { // the run's index of shards
			continue
		}
		var manifest shardanalysis.Manifest
		s.requireNoError(shuffle.Load(s.Context(), file.Path, &manifest))
		shape.shardCount += int64(min(len(manifest.Batches), 1))
		shape.batchCount += int64(len(manifest.Batches))
		shape.cacheBytes += file.Size
		for _, batch := range manifest.Batches {
			for _, size := range batch.Sizes {
				for relation, tripleCount := range size.Triples {
					if relation < int(relations.PaperCount) {
						shape.paperTripleCount += tripleCount
					}
					shape.tripleCount += tripleCount
				}
			}
			for i, table := range []shuffle.Table{batch.Candidates, batch.Pairs} {
				for bucket := range shuffle.BucketCount {
					length := table.Block(bucket, shuffle.BucketCount).Length
					bucketBytes[i][bucket] += length
					shape.countBytes += length
				}
			}
		}
	}
	for _, sizes := range bucketBytes {
		shape.largestBucketBytes = max(shape.largestBucketBytes, slices.Max(sizes[:]))
	}
	s.Logf("%+v", shape)
	return shape
}

// checkReadModel fails unless the measured range reads are at most, and near to, what the projection's model gives.
func (s *corpusFixture) checkReadModel(shape jobShape, measured *requestCounter) {
	estimate := shape.estimateRangeReads()
	if s.Logf("the model gives %d range reads", estimate); measured.readCount > estimate || measured.readCount < estimate/2 {
		s.Errorf("%d range reads, but the model gives %d", measured.readCount, estimate)
	}
}

// TestHundredMillionPagesModel checks the projection's assumptions about the graph, on more batches than there are groups.
func TestHundredMillionPagesModel(t *testing.T) {
	const copyCount = 400
	s := newCorpusFixture(t, storagetest.Bucket(t))
	s.writeInput("pages.jsonl", bytes.Repeat(s.readFile(storage.Join(s.in, "pages.jsonl")), copyCount))
	s.flags = []string{"--lang=en", "--shard-size=6KB"}
	cluster := s.measureTraffic("cluster", startJobServer(t, runnertest.Execute)...)
	shape := s.measureShape()
	if shape.batchCount < 2*shuffle.BucketCount {
		t.Fatalf("%d batches are too few to be grouped", shape.batchCount)
	}
	s.checkReadModel(shape, cluster)

	// Each scan finds the same entries, so uncombined evidence would be several times that of the local run's single scan.
	s.out, s.flags = storagetest.Bucket(t)+"/out", []string{"--lang=en"}
	local := s.measureTraffic("local")
	if cluster.largestFinalMergeBytes == 0 || cluster.largestFinalMergeBytes > local.largestFinalMergeBytes*3/2 {
		t.Errorf("a final merge has %d bytes on a cluster, and %d with one scan", cluster.largestFinalMergeBytes, local.largestFinalMergeBytes)
	}
}

// TestHundredMillionPagesProjection runs all the Sogou pages, as one file, from and to GCS with a cluster's settings.
// It scales the measurements to 100 million pages.
func TestHundredMillionPagesProjection(t *testing.T) {
	const pageCount, domainCount, rangeReadLimit, mergeByteLimit = 100_000_000, 20, 1_000_000, 2_000_000_000
	files := loadSogou(t, "sogou*")
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text = append(text, files[name]...)
	}
	bucket := storagetest.Bucket(t)
	s := &corpusFixture{TB: t, in: bucket + "/crawl", out: bucket + "/out"}
	s.writeInput("pages.jsonl", text)
	measured := s.measureTraffic("first run", startJobServer(t, runnertest.Execute)...)
	shape := s.measureShape()
	shape.finalMergeBytes = measured.largestFinalMergeBytes
	s.checkReadModel(shape, measured)
	s.measureTraffic("nothing new", startJobServer(t, runnertest.Execute)...)

	projected := shape.scale(pageCount / int64(bytes.Count(text, []byte("\n"))))
	projected.domainCount = domainCount
	readCount, mergeBytes := projected.estimateRangeReads(), projected.estimateMergeBytes()
	t.Logf("projected: %+v; %d passes a scan; %d range reads; merges %v", projected, projected.estimateScanPasses(), readCount, mergeBytes)
	// All the relations, which are the default, exceed rangeReadLimit: see docs/benchmarks.md.
	paper := projected
	paper.relationCount, paper.tripleCount = int64(relations.PaperCount), projected.paperTripleCount
	paperReadCount := paper.estimateRangeReads()
	if t.Logf("with the paper's relations: %d range reads", paperReadCount); paperReadCount >= rangeReadLimit {
		t.Errorf("%d range reads with the paper's relations, expected under %d", paperReadCount, rangeReadLimit)
	}
	for step, byteCount := range mergeBytes {
		if byteCount >= mergeByteLimit {
			t.Errorf("%s merges %d bytes, expected under %d", step, byteCount, mergeByteLimit)
		}
	}
	projected.domainCount = 100
	t.Logf("with %d domains: %d range reads", projected.domainCount, projected.estimateRangeReads())
}
