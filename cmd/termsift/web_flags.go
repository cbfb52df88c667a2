package main

import (
	"maps"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"termsift/internal/mining/pagecounts"
	"termsift/internal/text/terminal"
	"termsift/transforms"
)

// addWebFlags adds the flags that configure the source of page counts.
func addWebFlags(flags *pflag.FlagSet, options *pagecounts.Options) {
	flags.StringArrayVar(&options.Sources, "web", nil,
		"count pages in a `SOURCE`: a crawl's files (repeat it for more), opensearch:URL, elasticsearch:URL, serpapi or infini-gram")
	flags.IntVar(&options.Top, "web-top", 0, "count the best `N` pairs of each relation (default: 100000 in a crawl, fewer in a service)")
	flags.StringVar(&options.Field, "web-field", "", "`FIELD` that contains the text, in a crawl or a search index (default: text)")
	flags.Int64Var(&options.Words, "web-words", 0, "the service's collection has about `N` words")
	flags.IntVar(&options.Budget, "web-budget", 0, "send the service at most `N` new queries (default: 250 for serpapi, more for a free one)")
	flags.Float64Var(&options.Rate, "web-rate", 0, "send at most `N` requests per second (default: 1, or 100 to your own index)")
	flags.StringVar(&options.Index, "web-index", "", "`NAME` of infini-gram's index (default: v4_dclm-baseline_llama)")
	flags.StringVar(&options.CAFile, "web-ca-file", "", "PEM `FILE` of the certificate authority of your own index (default: the system's authorities)")
	flags.StringVar(&options.KeyFile, "web-key-file", "", "`FILE` that contains the service's key (default: SERPAPI_KEY, OPENSEARCH_KEY or ELASTICSEARCH_KEY)")
}

// addPageCountNotes adds the page count statistics to a run's summary.
func addPageCountNotes(addNote func(format string, args ...any), outcome transforms.PageCountOutcome) {
	pairs := terminal.FormatCount(int64(outcome.Pairs), "pair")
	switch {
	case outcome.Shards > 0:
		addNote("Counted %s in a crawl of %s; reused %d of %s.", pairs, terminal.FormatCount(outcome.Crawl.Records, "record"), outcome.Reused, terminal.FormatCount(int64(outcome.Shards), "shard"))
	case outcome.Unknown > 0:
		addNote("Requested the page counts of %s; at least one count is missing for %s.", pairs, humanize.Comma(int64(outcome.Unknown)))
		addNote("  The service reached its hourly limit or gave no total. The next run requests the missing counts.")
	case outcome.Pairs > 0:
		addNote("Fetched the page counts of %s.", pairs)
	}
	for _, reason := range slices.Sorted(maps.Keys(outcome.Crawl.Skipped)) {
		addNote("  skipped %s: %s", humanize.Comma(outcome.Crawl.Skipped[reason]), reason)
	}
	if readErrors := slices.Concat(outcome.Crawl.Damaged.First, outcome.Crawl.Unsupported.First); len(readErrors) > 0 {
		addNote("  damaged or unsupported: %s, such as %s", terminal.FormatCount(outcome.Crawl.Damaged.Count+outcome.Crawl.Unsupported.Count, "file"), readErrors[0].File)
	}
}
