package transforms

import (
	"os"
	"path/filepath"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/output/results"
)

func TestSelectShortlistsIncludesEmptyLists(t *testing.T) {
	f := newFixture(t, nil)
	lengths := map[lists.ID]int{}
	for _, buckets := range runAndCollect(f, f.buildStages().buckets) {
		for _, shortlist := range buckets[0].Shortlists {
			entries, err := shortlist.ReadEntries(t.Context())
			requireNoError(t, err)
			lengths[shortlist.List] = len(entries)
		}
	}
	if length, ok := lengths[lists.PairListID(0, 0)]; !ok || length != 0 || lengths[lists.TermListID(0)] != 5 {
		t.Errorf("shortlist lengths = %v", lengths)
	}
}

func TestCollectEvidenceWriteListsAndPublish(t *testing.T) {
	for _, local := range []bool{true, false} {
		f := newFixture(t, func(job *Job) { job.Local = local })
		g := f.buildStages()
		published := Publish(f.scope, WriteLists(f.scope, g.buckets, Flatten(f.scope, g.words, g.evidence)))
		RemoveTempFiles(f.scope, published, f.job.Workspace)
		directory := runAndCollect(f, published)[0][0].Directory

		run, err := results.Open(t.Context(), f.job.Workspace.Root)
		requireNoError(t, err)
		if run.Directory != directory || run.Domains[0].ListedTerms != 5 || run.Corpus.Pairs["amod"] != 3 {
			t.Errorf("local=%t: latest run = %+v", local, run)
		}
		for term, err := range run.ReadTerms(t.Context(), run.Domains[0]) {
			if requireNoError(t, err); term.Term != "soft contact lens" || term.Pages != 2 || term.Source == "" {
				t.Errorf("local=%t: first term = %+v", local, term)
			}
			break
		}
		if _, err := os.Stat(filepath.Dir(f.ref.Path)); !os.IsNotExist(err) {
			t.Errorf("local=%t: the temporary files remain: %v", local, err)
		}
	}
}

func TestCountPagesInCrawlReachesListsOfItsRelation(t *testing.T) {
	f := newFixture(t, func(job *Job) { job.WebTop = 1 })
	s, g := f.scope, f.buildStages()
	counts := CountPagesInCrawl(s, SelectPageCountQueries(s, g.buckets, g.evidence))
	bucket := runAndCollect(f, JoinPageCounts(s, g.buckets, counts))[int(lists.PairListID(0, 1).Bucket())][0]
	var actual []pagecounts.Count
	requireNoError(t, shuffle.Load(t.Context(), bucket.PageCounts[1], &actual))
	if len(actual) != 1 || actual[0].Head != "lens" || actual[0].X != 3 {
		t.Errorf("page counts = %+v, expected one pair whose head is on 3 pages", actual)
	}
}
