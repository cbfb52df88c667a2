package main_test

import (
	"bytes"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	jobpb "github.com/apache/beam/sdks/v2/go/pkg/beam/model/jobmanagement_v1"

	"termsift/internal/engine/shuffle"
	"termsift/internal/storage"
	"termsift/internal/testutil/storagetest"
	"termsift/runners/runnertest"
)

func TestRefreshWithoutListedChecksums(t *testing.T) {
	bucket := storagetest.Bucket(t)
	storagetest.OmitListedChecksums(bucket)
	s := newCorpusFixture(t, bucket)
	s.run()
	s.expectExit(s.startRun(), 0, "Nothing has changed")
	s.writeInput("pages.jsonl", bytes.Replace(s.readFile(storage.Join(s.in, "pages.jsonl")), []byte("black hole"), []byte("white hole"), 2))
	s.run()
	s.checkTables(s.computeExpectedTables())
}

func TestUnchangedRefreshReadsOnlyMetadata(t *testing.T) {
	s := newCorpusFixture(t, storagetest.Bucket(t))
	s.run("--lang=auto")
	isBatch := map[string]bool{}
	for name, file := range s.listFiles(storage.Join(s.out, "work/shards")) {
		var footer any // an object, or an array in a run's index of shards
		s.requireNoError(shuffle.Load(t.Context(), file.Path, &footer))
		fields, _ := footer.(map[string]any)
		isBatch[name] = fields["Text"] != nil
	}
	storagetest.Proxy(s.out, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if name := r.URL.Path; storagetest.IsDownload(r) && (strings.Contains(name, "/crawl/") || isBatch[path.Base(name)] || strings.HasSuffix(name, ".tsv")) {
			t.Errorf("%s was downloaded", name)
		}
		next.ServeHTTP(w, r)
	})
	s.expectExit(s.startRun("--lang=auto"), 0, "Nothing has changed")
}

func TestRequesterPaysBucket(t *testing.T) {
	s := newCorpusFixture(t, storagetest.Bucket(t))
	rejectedCount := storagetest.RequireBillingProject(s.out, "payer")
	s.expectExit(s.startRun(), 2, "set --billing-project")

	rejectedCount.Store(0)
	config := filepath.Join(t.TempDir(), "termsift.toml")
	s.requireNoError(os.WriteFile(config, []byte(`billing_project = "payer"`), 0o600))
	s.run(append(startJobServer(t, runnertest.Execute), "--config="+config)...) // the worker is another process
	s.expectExit(s.startRun("--billing-project=payer"), 0, "Nothing has changed")
	s.expectExit(s.startCommand("show", s.out, "black hole", "--billing-project=payer"), 0, "black hole")
	if rejectedCount.Load() != 0 {
		t.Errorf("%d requests had no billing project", rejectedCount.Load())
	}
}

func TestDetachedRunLeavesNoTempFiles(t *testing.T) {
	for name, launch := range map[string]func(*corpusFixture){
		"async": func(s *corpusFixture) {
			api := runnertest.NewDataflow(s.TB, runnertest.Execute)
			s.expectExit(s.startRun(append(api.Args(), "--runner=dataflow", "--async")...), 0, "The job is submitted")
			if state := api.Wait(); state != jobpb.JobState_DONE {
				s.Fatalf("the job is %v", state)
			}
		},
		"template": func(s *corpusFixture) { s.launchTemplate(map[string]string{"inputs": s.in, "out": s.out}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newCorpusFixture(t, storagetest.Bucket(t))
			for _, round := range []string{"first run", "nothing new"} {
				launch(s)
				for name := range s.listFiles(storage.Join(s.out, "work")) {
					if !strings.HasPrefix(name, "shards/") {
						t.Errorf("%s: work/%s remains", round, name)
					}
				}
				if runs := s.listRunIDs(); len(runs) != 1 || s.openLatest().ID != runs[0] {
					t.Errorf("%s: runs = %v", round, runs)
				}
			}
		})
	}
}
