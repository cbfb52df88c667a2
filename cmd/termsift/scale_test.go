//go:build slow

package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	pipepb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/pipeline_v1"
	gcs "google.golang.org/api/storage/v1"
	"google.golang.org/protobuf/proto"

	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

// simulateCrawl returns a GCS directory of fileCount files of equal size, and the number of requests made to it.
// They are too large for the fake server, so a proxy lists them, 1,000 per page as GCS does, and synthesizes their first bytes.
func simulateCrawl(t *testing.T, fileCount int, size uint64) (string, *atomic.Int64) {
	bucket := storagetest.Bucket(t)
	prefix := bytes.Repeat(encodeRecord("", "中国的汽车市场今年保持了快速的增长，新能源汽车的销量再创新高。"), 20_000)
	var requestCount atomic.Int64
	storagetest.Proxy(bucket, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		requestCount.Add(1)
		switch query := r.URL.Query(); {
		case strings.HasSuffix(r.URL.Path, ".jsonl"):
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(prefix[:min(len(prefix), int(size))]))
		case query.Get("prefix") == "crawl/":
			var page gcs.Objects
			first, _ := strconv.Atoi(query.Get("pageToken"))
			for i := first; i < min(first+1000, fileCount); i++ {
				page.Items = append(page.Items, &gcs.Object{
					Bucket: strings.TrimPrefix(bucket, "gs://"), Name: fmt.Sprintf("crawl/domain-%02d/part-%07d.jsonl", i*20/fileCount, i),
					Size: size, Generation: 1_800_000_000_000_000 + int64(i), Crc32c: "AAAAAQ==",
					Md5Hash: fmt.Sprintf("%021dA==", i), Updated: "2027-01-01T00:00:00Z",
				})
			}
			if first+1000 < fileCount {
				page.NextPageToken = strconv.Itoa(first + 1000)
			}
			_ = json.NewEncoder(w).Encode(page)
		default:
			next.ServeHTTP(w, r)
		}
	})
	return bucket + "/crawl", &requestCount
}

// TestSubmitHundredMillionPages plans 330 GB, at Sogou's 3.3 KB per page, for a fake Dataflow service that does not execute the job.
func TestSubmitHundredMillionPages(t *testing.T) {
	const corpusBytes, graphLimit = 100_000_000 * 3300, 10_000_000
	for _, fileCount := range []int{3000, 500_000} {
		t.Run(strconv.Itoa(fileCount), func(t *testing.T) {
			crawl, requestCount := simulateCrawl(t, fileCount, uint64(corpusBytes/fileCount))
			var graphBytes int
			api := runnertest.NewDataflow(t, func(_ context.Context, p *pipepb.Pipeline) error {
				graphBytes = proto.Size(p)
				return nil
			})
			s := &corpusFixture{TB: t, in: crawl, out: storagetest.Bucket(t), flags: api.Args()}
			startTime := time.Now()
			p := s.startRun("--runner=dataflow", "--async")
			s.expectExit(p, 0, "")
			api.Wait()
			request, err := json.Marshal(api.Request)
			s.requireNoError(err)
			var planBytes int64
			for _, file := range s.listFiles(s.out) {
				planBytes += file.Size
			}
			t.Logf("%v, %v of it the launcher's CPU time; %d requests to the crawl; plan %d bytes in %d files, graph %d, request %d",
				time.Since(startTime), p.ProcessState.UserTime()+p.ProcessState.SystemTime(), requestCount.Load(), planBytes, len(s.listFiles(s.out)), graphBytes, len(request))
			if graphBytes == 0 || graphBytes+len(request) > graphLimit || requestCount.Load() > int64(fileCount/1000+200) {
				t.Error("the job is too large to submit, or the launcher reads too much of the crawl")
			}
		})
	}
}
