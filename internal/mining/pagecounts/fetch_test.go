package pagecounts

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"termsift/internal/mining/formula"
	"termsift/internal/nlp/langregistry"
)

const secret = "s3cret/+key"

var (
	strongTea = Pair{"amod", "tea", "strong"}
	makeTea   = Pair{"obj", "make", "tea"}
	teaPages  = []string{"strong tea", "stronger teas", "make the tea", "strong coffee", "tea", "made tea and strong tea"}
)

// fakeService is a loopback server that counts teaPages, in the protocol of each request.
type fakeService struct {
	*httptest.Server
	Options
	directory string

	mutex   sync.Mutex
	queries []string
	times   []time.Time
	// fault can override the response to request n, counted from 0.
	fault func(n int, w http.ResponseWriter, r *http.Request) bool
}

func newFakeService(t *testing.T, name string) *fakeService {
	s := &fakeService{directory: t.TempDir()}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	for _, variable := range []string{"SERPAPI_KEY", "OPENSEARCH_KEY", "ELASTICSEARCH_KEY"} {
		t.Setenv(variable, secret)
	}
	s.Options = Options{Sources: []string{name + ":" + s.URL + "/pages"}, Rate: 1e6}
	if name != "infini-gram" {
		s.Words = 1000
	}
	return s
}

func (s *fakeService) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	body, _ := io.ReadAll(r.Body)
	s.queries, s.times = append(s.queries, r.FormValue("q")+string(body)), append(s.times, time.Now())
	if s.fault != nil && s.fault(len(s.queries)-1, w, r) {
		return
	}
	count := func(phrases []string) int64 {
		return countByBruteForce(grammar{langregistry.Get("en")}, teaPages, phrases)
	}
	switch {
	case r.Method == http.MethodGet && r.FormValue("api_key") == secret && r.FormValue("nfpr") == "1":
		fmt.Fprintf(w, serpResponse, "Results for exact spelling", count(strings.Split(strings.Trim(r.FormValue("q"), `"`), `" OR "`)))
	case r.URL.Path == "/pages/_count" && r.Header.Get("Authorization") == "ApiKey "+secret:
		var search struct {
			Query struct {
				Bool struct {
					Should []map[string]map[string]string
				}
			}
		}
		_ = json.Unmarshal(body, &search)
		var phrases []string
		for _, clause := range search.Query.Bool.Should {
			phrases = append(phrases, clause["match_phrase"]["text"])
		}
		if phrases == nil {
			phrases = teaPages
		}
		fmt.Fprintf(w, `{"count":%d,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0}}`, count(phrases))
	case strings.Contains(string(body), `"query":""`):
		fmt.Fprint(w, `{"count":1000,"approx":false}`)
	case strings.Contains(string(body), `"query_type":"count"`):
		var search struct{ Query string }
		_ = json.Unmarshal(body, &search)
		// Like the service, it counts occurrences, and samples an OR query: the count is wrong, yet marked exact.
		occurrenceCount := strings.Count(" "+strings.Join(teaPages, " . ")+" ", " "+search.Query+" ")
		if strings.Contains(search.Query, " OR ") {
			occurrenceCount = 50_000
		}
		fmt.Fprintf(w, `{"count":%d,"approx":false}`, occurrenceCount)
	default:
		w.WriteHeader(http.StatusBadRequest)
	}
}

const serpResponse = `{"search_metadata":{"status":"Success"},"search_information":{"organic_results_state":%q,"total_results":%d}}`

// failFrom makes the service return the same response to every request from the nth on.
func (s *fakeService) failFrom(first, status int, body string) {
	s.fault = func(n int, w http.ResponseWriter, _ *http.Request) bool {
		if n >= first {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
		return n >= first
	}
}

func (s *fakeService) fetchCounts(ctx context.Context, pairs ...Pair) ([]Count, error) {
	options, err := s.Resolve()
	if err != nil {
		return nil, err
	}
	return FetchCounts(ctx, options, "en", s.directory, pairs)
}

func (s *fakeService) readCacheFiles(t *testing.T) (text string) {
	files, _ := filepath.Glob(filepath.Join(s.directory, "*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text += file + string(content)
	}
	return text
}

var teaCounts = []Count{{strongTea, formula.ContingencyTable{C: 3, X: 5, Y: 4, N: 1000}}, {makeTea, formula.ContingencyTable{C: 2, X: 2, Y: 5, N: 1000}}}

// getExpectedCounts returns the counts of strongTea and makeTea: occurrences of four wordings for infini-gram, otherwise pages.
func getExpectedCounts(service string) []Count {
	if service == "infini-gram" {
		return []Count{{strongTea, formula.ContingencyTable{C: 3, X: 6, Y: 4, N: 1000}}, {makeTea, formula.ContingencyTable{C: 2, X: 2, Y: 6, N: 1000}}}
	}
	return teaCounts
}

func TestServicesReturnCountsWithoutRepeatedQueries(t *testing.T) {
	for _, service := range services {
		t.Run(service.name, func(t *testing.T) {
			s := newFakeService(t, service.name)
			for range 2 {
				if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, getExpectedCounts(service.name)) {
					t.Fatalf("actual %v and %v, expected %v", actual, err, getExpectedCounts(service.name))
				}
			}
			if distinct := slices.Compact(slices.Sorted(slices.Values(s.queries))); len(distinct) != len(s.queries) {
				t.Errorf("a query was repeated: %q", s.queries)
			}
			if text := s.readCacheFiles(t); !strings.Contains(text, "strong tea") || strings.Contains(text, "s3cret") {
				t.Errorf("expected the counts and no key in the cache, got %s", text)
			}
		})
	}
}

func TestServiceErrorKeepsCachedCounts(t *testing.T) {
	for _, c := range []struct {
		service        string
		status         int
		body, expected string
	}{
		{"serpapi", 401, `{"error":"Invalid API key ` + secret + `"}`, "the key is missing or was refused"},
		{"serpapi", 429, `{"error":"Your account has run out of searches."}`, "quota is exhausted"},
		{"serpapi", 503, `{"error":"at /search?api_key=` + url.QueryEscape(secret) + `"}`, "the service is busy"},
		{"serpapi", 302, ``, "HTTP 302"},
		{"serpapi", 200, `<html>Sign in to this network</html>`, "no count in the response"},
		{"infini-gram", 200, `{"error":"Invalid index: v5"}`, "Invalid index: v5"},
		{"opensearch", 404, `{"error":{"type":"index_not_found_exception","reason":"no such index [pages]"}}`, "no such index [pages]"},
		{"elasticsearch", 403, `{"error":{"reason":"` + base64.StdEncoding.EncodeToString([]byte(secret)) + `"}}`, "refused (HTTP 403: [key])"},
	} {
		s := newFakeService(t, c.service)
		s.failFrom(3, c.status, c.body)
		_, err := s.fetchCounts(t.Context(), strongTea, makeTea)
		if err == nil || !strings.Contains(err.Error(), c.expected) || !strings.Contains(err.Error(), c.service) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s, %d: actual %v, expected %q and no key", c.service, c.status, err, c.expected)
		}
		cachedQueries, queryCount := s.queries[1:3], len(s.queries)
		s.fault = nil
		if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, getExpectedCounts(c.service)) {
			t.Errorf("%s, %d: the next run returned %v and %v", c.service, c.status, actual, err)
		}
		if slices.ContainsFunc(s.queries[queryCount:], func(query string) bool { return slices.Contains(cachedQueries, query) }) {
			t.Errorf("%s, %d: a cached query was repeated: %q", c.service, c.status, s.queries)
		}
	}
}

func TestConnectionErrorRedactsKey(t *testing.T) {
	s := newFakeService(t, "serpapi")
	s.Sources[0] = strings.Replace(s.Sources[0], "http:", "https:", 1)
	defer func(wait time.Duration) { initialBackoff = wait }(initialBackoff)
	initialBackoff = time.Microsecond
	if _, err := s.fetchCounts(t.Context(), strongTea); err == nil || !strings.Contains(err.Error(), "HTTPS") || strings.Contains(err.Error(), "api_key") {
		t.Errorf("actual %v", err)
	}
}

func TestCancellationKeepsCachedCounts(t *testing.T) {
	s := newFakeService(t, "serpapi")
	ctx, cancel := context.WithCancel(t.Context())
	s.fault = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 4 {
			cancel()
			<-r.Context().Done()
		}
		return n == 4
	}
	if _, err := s.fetchCounts(ctx, strongTea, makeTea); err == nil {
		t.Fatal("the run was not stopped")
	}
	if _, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || len(s.queries) != 6 {
		t.Errorf("expected five queries and one retry; actual %v and %q", err, s.queries)
	}
}

func TestRequestsHonorRetryAfterAndRateLimit(t *testing.T) {
	s := newFakeService(t, "serpapi")
	s.Rate = 20
	s.fault = func(n int, w http.ResponseWriter, _ *http.Request) bool {
		if n == 0 {
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return n == 0
	}
	if actual, err := s.fetchCounts(t.Context(), strongTea, makeTea); err != nil || !slices.Equal(actual, teaCounts) {
		t.Fatalf("actual %v and %v", actual, err)
	}
	// The retry leaves no sooner than 2 s, and the four other queries 50 ms apart after it.
	if retry, last := s.times[1].Sub(s.times[0]), s.times[5].Sub(s.times[0]); retry < 2*time.Second || last < 2190*time.Millisecond {
		t.Errorf("the retry came after %v, and the last query after %v", retry, last)
	}
}

func TestExceededBudgetSendsNoQueries(t *testing.T) {
	s := newFakeService(t, "serpapi")
	s.Budget = 4
	if _, err := s.fetchCounts(t.Context(), strongTea, makeTea); err == nil || !strings.Contains(err.Error(), "5 queries are needed") || len(s.queries) > 0 {
		t.Errorf("actual %v after %d queries", err, len(s.queries))
	}
}

func TestUnknownFieldIsReported(t *testing.T) {
	s := newFakeService(t, "opensearch")
	s.Field = "txet"
	s.failFrom(0, 200, `{"count":0,"_shards":{"total":1,"successful":1}}`)
	if _, err := s.fetchCounts(t.Context(), strongTea); err == nil || !strings.Contains(err.Error(), `field "txet"`) || s.readCacheFiles(t) != "" {
		t.Errorf("actual %v", err)
	}
}

func TestMissingCountsAreUnknown(t *testing.T) {
	for _, c := range []struct {
		service, body string
		expected      int64
		isCached      bool
	}{
		{"serpapi", fmt.Sprintf(serpResponse, "Showing results for exact spelling despite spelling suggestion", 2), 2, true},
		{"serpapi", `{"search_metadata":{"status":"Success"},"search_information":{"organic_results_state":"Fully Empty"},"error":"No results."}`, 0, true},
		{"serpapi", fmt.Sprintf(serpResponse, "Empty showing fixed spelling results", 70), 0, true},
		{"serpapi", fmt.Sprintf(serpResponse, "Some results for exact spelling but showing fixed spelling", 70), Unknown, true},
		{"serpapi", fmt.Sprintf(serpResponse, "Results for exact spelling", 0), Unknown, true},
		{"serpapi", fmt.Sprintf(serpResponse, "Results for exact spelling", 10), Unknown, true},
		{"serpapi", `{"search_metadata":{"status":"Success"}}`, Unknown, true},
		{"serpapi", `{"search_metadata":{"status":"Processing"}}`, Unknown, false},
		{"infini-gram", `{"count":0,"approx":true}`, Unknown, true},
		{"opensearch", `{"count":1,"_shards":{"total":2,"successful":1,"failed":1}}`, Unknown, false},
		{"opensearch", `{"count":1,"terminated_early":true}`, Unknown, false},
	} {
		s := newFakeService(t, c.service)
		s.fault = func(n int, w http.ResponseWriter, _ *http.Request) bool {
			isPair := strings.Contains(s.queries[n], "strong tea")
			if isPair {
				fmt.Fprint(w, c.body)
			}
			return isPair
		}
		if actual, err := s.fetchCounts(t.Context(), strongTea); err != nil || actual[0].C != c.expected || actual[0].X != getExpectedCounts(c.service)[0].X {
			t.Errorf("%s returned %v and %v, expected %d", c.body, actual, err, c.expected)
		}
		if isCached := strings.Contains(s.readCacheFiles(t), "strong tea"); isCached != c.isCached || HasPendingQueries(t.Context(), s.Options, "en", s.directory) != (c.expected == Unknown) {
			t.Errorf("%s is in the cache: %v", c.body, isCached)
		}
	}
}

func TestQueryOperatorsAreEscaped(t *testing.T) {
	pair := Pair{"amod", `tea" OR site:x *`, "-x AND y"}
	for name, expected := range map[string]string{
		"serpapi":     `"x AND y tea OR site x" OR "`,
		"infini-gram": `"query":"-x and y tea\" or site:x *"`,
		"opensearch":  `{"match_phrase":{"text":"-x AND y tea\" OR site:x *"}}`,
	} {
		s := newFakeService(t, name)
		if _, err := s.fetchCounts(t.Context(), strongTea, pair); err != nil || !strings.Contains(strings.Join(s.queries, "\n"), expected) {
			t.Errorf("%s: actual %v and %s, expected %s", name, err, s.queries, expected)
		}
	}
}

func TestKeyFileEncodings(t *testing.T) {
	t.Setenv("SERPAPI_KEY", "")
	o := Options{Sources: []string{"serpapi"}}
	if _, err := o.ReadKey(t.Context()); err == nil || !strings.Contains(err.Error(), "SERPAPI_KEY") {
		t.Errorf("no key returned %v", err)
	}
	o.KeyFile = filepath.Join(t.TempDir(), "s3cret")
	if _, err := o.ReadKey(t.Context()); err == nil || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("a key passed as the path returned %v", err)
	}
	for _, content := range []string{"ab", "\uFEFFab \r\n\r\n", "\xff\xfea\x00b\x00\n\x00"} {
		if err := os.WriteFile(o.KeyFile, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if key, err := o.ReadKey(t.Context()); key != "ab" || err != nil {
			t.Errorf("%q returned %q and %v", content, key, err)
		}
	}
}

func TestCacheOfFormatOneOpens(t *testing.T) {
	s := newFakeService(t, "serpapi")
	if _, err := s.fetchCounts(t.Context(), strongTea); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(s.directory, "serpapi-*.json"))
	for content, expected := range map[string]string{
		`{"format":1,"answers":{"tea\nteas":70,"strong\nstronger\nstrongest":80,"strong tea\nstrong teas\nstronger tea\nstronger teas":90}}`: "{90 90 90 1000}}] <nil>",
		`{"format":2,"answers":[]}`: "upgrade termsift",
		`{"format":1,"ans`:          "is corrupt",
	} {
		if err := os.WriteFile(files[0], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if actual := fmt.Sprint(s.fetchCounts(t.Context(), strongTea)); !strings.Contains(actual, expected) {
			t.Errorf("%s returned %s, expected %s", content, actual, expected)
		}
	}
}
