package pagecounts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/hashicorp/go-retryablehttp"
)

// service is one kind of page-count service: its defaults, and its request and response formats.
type service struct {
	name           string
	address        string // empty when the user must specify it
	keyVariable    string // the environment variable that holds its key
	needsKey       bool
	englishOnly    bool
	reportsSize    bool // an empty query returns the collection's size
	checksField    bool // an empty query counts the pages that have the field
	sumsPhrases    bool // each phrase is a query of its own, and their counts are added
	maxPhraseCount int  // the maximum number of alternatives in a query
	top, budget    int
	rate           float64

	// newRequest builds a query for the number of pages that contain any of the phrases.
	newRequest func(c *client, phrases []string) (*retryablehttp.Request, error)
	// parseResponse parses a response of any status. It returns Unknown for a successful response without a count.
	parseResponse func(status int, body []byte) (int64, error)
}

var services = []*service{
	{
		name: "serpapi", address: "https://serpapi.com/search.json", keyVariable: "SERPAPI_KEY", needsKey: true,
		maxPhraseCount: 4, top: 8, budget: 250, rate: 1, newRequest: newSerpAPIRequest, parseResponse: parseSerpAPIResponse,
	},
	{
		name: "infini-gram", address: "https://api.infini-gram.io/", englishOnly: true, reportsSize: true,
		sumsPhrases:    true, // it counts occurrences, and only samples those of an OR query
		maxPhraseCount: 4, top: 80, budget: 10_000, rate: 1, newRequest: newInfiniGramRequest, parseResponse: parseInfiniGramResponse,
	},
	newSearchEngineService("opensearch", "OPENSEARCH_KEY"),
	newSearchEngineService("elasticsearch", "ELASTICSEARCH_KEY"),
}

func newSearchEngineService(name, keyVariable string) *service {
	return &service{
		name: name, keyVariable: keyVariable, checksField: true,
		maxPhraseCount: 1024, top: 10_000, budget: 300_000, rate: 100, newRequest: newSearchEngineRequest, parseResponse: parseSearchEngineResponse,
	}
}

var (
	errBusy    = errors.New("the service is busy")                  // retryable
	errPartial = errors.New("the service returned a partial count") // the count is Unknown, and is not cached
	// errHourlyLimit ends a run's queries without failing it.
	errHourlyLimit = errors.New("the hourly limit is reached")
)

// newResponseError returns the error for a failed response.
func newResponseError(status int, message string) error {
	err := fmt.Errorf("HTTP %d: %s", status, cmp.Or(message, "no count in the response"))
	switch {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("the key is missing or was refused (%w)", err)
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return fmt.Errorf("%w (%w)", errBusy, err)
	}
	return err
}

func newJSONRequest(address string, body map[string]any) (*retryablehttp.Request, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := retryablehttp.NewRequest(http.MethodPost, address, data)
	if err == nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, err
}

func newSerpAPIRequest(c *client, phrases []string) (*retryablehttp.Request, error) {
	quoted := make([]string, len(phrases))
	for i, phrase := range phrases {
		// Google ignores punctuation unless it is an operator, and has no escape for those.
		plain := strings.FieldsFunc(phrase, func(r rune) bool { return classifyRune(r) >= mark || unicode.Is(unicode.Lm, r) })
		quoted[i] = `"` + strings.Join(plain, " ") + `"`
	}
	query := url.Values{"engine": {"google"}, "q": {strings.Join(quoted, " OR ")}, "nfpr": {"1"}, "api_key": {c.key}, "hl": {"en"}}
	if c.language == "zh" {
		query.Set("hl", "zh-cn")
	}
	return retryablehttp.NewRequest(http.MethodGet, c.address+"?"+query.Encode(), nil)
}

func parseSerpAPIResponse(status int, body []byte) (int64, error) {
	var response struct {
		Error    string
		Metadata struct{ Status string } `json:"search_metadata"`
		Search   struct {
			Total int64  `json:"total_results"`
			State string `json:"organic_results_state"`
		} `json:"search_information"`
	}
	err := json.Unmarshal(body, &response)
	switch {
	case strings.Contains(strings.ToLower(response.Error), "out of searches"):
		return 0, fmt.Errorf("the account's quota is exhausted (%s)", response.Error)
	case status == http.StatusTooManyRequests && response.Error != "": // its only other cause of this status
		return 0, errHourlyLimit
	case err != nil || status != http.StatusOK || response.Metadata.Status == "":
		return 0, newResponseError(status, response.Error)
	case response.Metadata.Status != "Success":
		return 0, errPartial
	}
	switch strings.ToLower(response.Search.State) {
	case "fully empty", "empty showing fixed spelling results":
		return 0, nil
	case "results for exact spelling", "showing results for exact spelling despite spelling suggestion":
		// Google reports 0, or one page of results (10), when it withholds its estimate.
		if total := response.Search.Total; total > 0 && total != 10 {
			return total, nil
		}
	}
	return Unknown, nil
}

func newInfiniGramRequest(c *client, phrases []string) (*retryablehttp.Request, error) {
	query := strings.ToLower(strings.Join(phrases, "")) // at most one phrase; its operators are AND and OR in capitals
	return newJSONRequest(c.address, map[string]any{
		"index": cmp.Or(c.Index, "v4_dclm-baseline_llama"), "query_type": "count", "query": query,
	})
}

func parseInfiniGramResponse(status int, body []byte) (int64, error) {
	var response struct {
		Error  string
		Count  *int64
		Approx bool
	}
	err := json.Unmarshal(body, &response)
	switch {
	case status == http.StatusForbidden: // it has no keys, and throttles with this status too
		return 0, newResponseError(http.StatusTooManyRequests, response.Error)
	case err != nil || status != http.StatusOK || response.Error != "":
		return 0, newResponseError(status, response.Error)
	case response.Count == nil || response.Approx:
		return Unknown, nil
	}
	return *response.Count, nil
}

func newSearchEngineRequest(c *client, phrases []string) (*retryablehttp.Request, error) {
	type object = map[string]any
	query := object{"exists": object{"field": c.getField()}}
	if len(phrases) > 0 {
		should := make([]object, len(phrases))
		for i, phrase := range phrases {
			should[i] = object{"match_phrase": object{c.getField(): phrase}}
		}
		query = object{"bool": object{"should": should}}
	}
	request, err := newJSONRequest(strings.TrimSuffix(c.address, "/")+"/_count", object{"query": query})
	if err != nil {
		return nil, err
	}
	if user, password, basic := strings.Cut(c.key, ":"); basic {
		request.SetBasicAuth(user, password)
	} else if c.key != "" {
		request.Header.Set("Authorization", "ApiKey "+c.key)
	}
	return request, nil
}

func parseSearchEngineResponse(status int, body []byte) (int64, error) {
	var response struct {
		Error  struct{ Reason string }
		Count  *int64
		Early  bool                            `json:"terminated_early"`
		Shards struct{ Total, Successful int } `json:"_shards"`
	}
	err := json.Unmarshal(body, &response)
	switch {
	case err != nil || status != http.StatusOK || response.Count == nil:
		return 0, newResponseError(status, response.Error.Reason)
	case response.Early || response.Shards.Successful < response.Shards.Total:
		return 0, errPartial
	}
	return *response.Count, nil
}
