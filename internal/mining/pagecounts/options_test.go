package pagecounts

import (
	"errors"
	"strings"
	"testing"
)

func TestInvalidOptionsAreReported(t *testing.T) {
	from := func(sources ...string) Options { return Options{Sources: sources} }
	for _, c := range []struct {
		options            Options
		language, expected string
	}{
		{Options{Top: 5}, "en", "need --web"},
		{Options{Sources: []string{"crawl"}, Budget: 5}, "en", "name a service"},
		{Options{Sources: []string{"crawl"}, Top: -1}, "en", "negative"},
		{Options{Sources: []string{"crawl"}, Top: 1e6}, "en", "at most 100000"},
		{from("crawl"), "de", "English and Chinese only"},
		{from("crawl", "infini-gram"), "en", "not both"},
		{from("infini-gram"), "zh", "English text only"},
		{from("serpapi"), "en", "--web-words"},
		{from("infini-gram:"), "en", "needs the service's address"},
		{from("opensearch"), "en", "needs the service's address"},
		{from("opensearch:localhost:9200/pages"), "en", "needs the service's address"},
		{from("https://me:s3cret@localhost:9200/pages"), "en", "service's name before"},
		{from("opnsearch:https://me:s3cret@localhost:9200/pages"), "en", "service's name before"},
		{from("opensearch:https://me:s3cret@localhost:9200/pages"), "en", "no password"},
		{from("serpapi:https://localhost/search?api_key=s3cret"), "en", "no query"},
	} {
		_, err := c.options.Resolve()
		if err = errors.Join(err, c.options.CheckLanguage(c.language)); err == nil || !strings.Contains(err.Error(), c.expected) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%+v returned %v, expected %q", c.options, err, c.expected)
		}
	}
}
