package pagecounts

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp/langregistry"
)

func TestInfiniGramIgnoresCachedOrQueries(t *testing.T) {
	s := newFakeService(t, "infini-gram")
	if _, err := s.fetchCounts(t.Context(), strongTea); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(s.directory, "infini-gram-*.json"))
	released := `{"format":1,"whole":true,"answers":{"":1000,"tea\nteas":70,"strong\nstronger\nstrongest":80,"strong tea\nstrong teas\nstronger tea\nstronger teas":90}}`
	if err := os.WriteFile(files[0], []byte(released), 0o600); err != nil {
		t.Fatal(err)
	}
	if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, getExpectedCounts("infini-gram")) {
		t.Errorf("actual %v and %v", actual, err)
	}
	if strings.Contains(strings.Join(s.queries, "\n"), " OR ") {
		t.Errorf("an OR query was sent: %q", s.queries)
	}
}

func TestDefaultTopFitsDefaultBudget(t *testing.T) {
	relationCount := 0
	for _, language := range langregistry.BuiltIn {
		relationCount = max(relationCount, len(language.PhraseOrders))
	}
	for _, s := range services {
		queryCount := 3 * s.top * relationCount
		if s.sumsPhrases {
			queryCount = queryCount*s.maxPhraseCount + 1
		}
		if queryCount > s.budget {
			t.Errorf("%s may need %d queries, and its budget is %d", s.name, queryCount, s.budget)
		}
	}
}

func TestHourlyLimitLeavesCountsForNextRun(t *testing.T) {
	s := newFakeService(t, "serpapi")
	s.failFrom(3, http.StatusTooManyRequests, `{"error":"Your account has exceeded the hourly throughput limit."}`)
	actual, err := s.fetchCounts(t.Context(), strongTea, makeTea)
	if err != nil || actual[0] != teaCounts[0] || actual[1].C != Unknown || len(s.queries) != 4 {
		t.Fatalf("actual %v and %v after %d queries", actual, err, len(s.queries))
	}
	if !HasPendingQueries(t.Context(), s.Options, "en", s.directory) {
		t.Error("no query is pending")
	}
	s.fault = nil
	if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, teaCounts) || len(s.queries) != 6 {
		t.Errorf("the next run returned %v and %v after %d queries", actual, err, len(s.queries))
	}
}

func TestMissingTotalIsRequestedAgainAfterNewQueries(t *testing.T) {
	s := newFakeService(t, "serpapi")
	s.failFrom(2, http.StatusOK, fmt.Sprintf(serpResponse, "Results for exact spelling", 0))
	if actual, err := s.fetchCounts(t.Context(), strongTea); err != nil || actual[0].Y != Unknown {
		t.Fatalf("actual %v and %v", actual, err)
	}
	s.fault = nil
	actual, err := s.fetchCounts(t.Context(), strongTea, makeTea)
	if err != nil || !slices.Equal(actual, teaCounts) || len(s.queries) != 6 || s.queries[5] != s.queries[2] {
		t.Errorf("the next run returned %v and %v after %q", actual, err, s.queries)
	}
}

func TestPrivateCertificateAuthority(t *testing.T) {
	s := newFakeService(t, "opensearch")
	server := httptest.NewTLSServer(s)
	defer server.Close()
	s.Sources = []string{"opensearch:" + server.URL + "/pages"}
	if _, err := s.fetchCounts(t.Context(), strongTea); err == nil || !strings.Contains(err.Error(), "--web-ca-file") {
		t.Errorf("an unknown authority returned %v", err)
	}
	s.CAFile = filepath.Join(t.TempDir(), "ca.pem")
	content := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte(secret)})
	for _, hasCertificate := range []bool{false, true} {
		if hasCertificate {
			content = append(content, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})...)
		}
		if err := os.WriteFile(s.CAFile, content, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := s.LoadCertificates(t.Context()); (err == nil) != hasCertificate || strings.Contains(string(s.CACertificates), "PRIVATE") {
			t.Fatalf("hasCertificate %v: actual %v and %s", hasCertificate, err, s.CACertificates)
		}
	}
	if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, teaCounts) {
		t.Errorf("actual %v and %v", actual, err)
	}
}
