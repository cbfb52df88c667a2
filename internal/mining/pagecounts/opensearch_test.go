//go:build opensearch

package pagecounts

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp/langregistry"
)

// indexPages stores pages under the field "text" of a new index, and returns the options that name it.
// .ci/checks/opensearch starts the server.
func indexPages(t *testing.T, name string, pages []string) Options {
	t.Helper()
	server := os.Getenv("OPENSEARCH_URL")
	if !strings.HasPrefix(server, "http://127.0.0.1:") {
		t.Fatal("OPENSEARCH_URL must name a server on loopback: run .ci/checks/opensearch")
	}
	var bulk strings.Builder
	for _, page := range pages {
		text, _ := json.Marshal(page)
		fmt.Fprintf(&bulk, "{\"index\":{}}\n{\"text\":%s}\n", text)
	}
	response, err := http.Post(server+"/"+name+"/_bulk?refresh=true", "application/x-ndjson", strings.NewReader(bulk.String()))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), `"errors":false`) {
		t.Fatalf("indexing returned %.500s", body)
	}
	return Options{Sources: []string{"opensearch:" + server + "/" + name}, Words: 1e6, Budget: 1000, Rate: 1000}
}

// The pages have no punctuation, across which OpenSearch would match a phrase.
func TestOpenSearchCountsEqualScanCounts(t *testing.T) {
	for _, language := range langregistry.ListCodes() {
		var pairs []Pair
		var pages []string
		anyPair, anyPage := newPairGenerator(language), newPageGenerator(language, false)
		for seed := range 1500 {
			if pair := anyPair.Example(seed); !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
			pages = append(pages, anyPage.Example(seed))
		}
		counts, err := FetchCounts(t.Context(), indexPages(t, language, pages), language, t.TempDir(), pairs)
		if err != nil {
			t.Fatal(err)
		}
		var matches int64
		for i, expected := range scanAll(language, pairs, pages) {
			actual := counts[i]
			if matches += actual.C; [3]int64{actual.C, actual.X, actual.Y} != expected {
				t.Errorf("OpenSearch returned %v, and the scan %v", actual, expected)
			}
		}
		if t.Logf("%s: %d pairs, %d pages, %d matches", language, len(pairs), len(pages), matches); matches < 100 {
			t.Error("fewer than 100 matches")
		}
	}
}

func TestOpenSearchConfigurationErrorsAreReported(t *testing.T) {
	valid := indexPages(t, "tea", teaPages)
	wrongField, wrongIndex, emptyPattern := valid, valid, valid
	wrongField.Field = "body"
	wrongIndex.Sources = []string{valid.Sources[0] + "s"}
	emptyPattern.Sources = []string{valid.Sources[0] + "s*"}
	for expected, o := range map[string]Options{`field "body"`: wrongField, "no such index [teas]": wrongIndex, "index's name": emptyPattern} {
		if _, err := FetchCounts(t.Context(), o, "en", t.TempDir(), []Pair{strongTea}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual %v, expected %q", err, expected)
		}
	}
}
