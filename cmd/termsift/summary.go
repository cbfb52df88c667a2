package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"termsift/internal/corpus"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
	"termsift/internal/output/query"
	"termsift/internal/output/results"
	"termsift/internal/storage"
	"termsift/internal/text/terminal"
	"termsift/pipeline"
)

// maxWordingWords is the length above which the summary shows a pair as its two lemmas.
const maxWordingWords = 4

// Limits on the summary's length.
const (
	maxSummaryDomains = 20
	maxSummaryErrors  = 8
)

// summary is printed after a run: the corpus sizes, the top entries and the output paths.
type summary struct {
	pipeline.Result
	outputDirectory string
	elapsed         time.Duration
	hasExcludeFlag  bool
}

func (s summary) write(ctx context.Context, out io.Writer) error {
	runDirectory := workspace.JoinRunDirectory(s.outputDirectory, s.Run.ID)
	if s.Unchanged {
		fmt.Fprintf(out, "Nothing has changed since the last run. Its results are in %s\n", runDirectory)
		return nil
	}
	writeBody := s.writeLists
	if s.Run.IsBilingual() {
		writeBody = s.writeBilingual
	}
	err := writeBody(ctx, out)
	if count := countExcluded(s.Result); s.hasExcludeFlag && count == 0 {
		fmt.Fprint(out, "--exclude matched no term or keyword. Check its spelling and, in a marks file, its domains and its reject verdicts.\n\n")
	} else if s.hasExcludeFlag {
		fmt.Fprintf(out, "--exclude matched %s.\n\n", terminal.FormatCount(count, "row"))
	}
	fmt.Fprintf(out, "Results: %s\nReport:  %s\n", runDirectory, storage.Join(runDirectory, results.ReportFile))
	return storage.IgnoreNotExist(err) // another run's --keep may have removed this one by now
}

// countExcluded returns the number of terms and keywords that --exclude matched, in all languages.
func countExcluded(result pipeline.Result) (count int64) {
	for _, language := range result.Languages {
		count += countExcluded(language)
	}
	for _, domain := range result.Run.Domains {
		count += domain.Excluded
	}
	return count
}

// writeLists prints one language's sizes, top entries and notes. It omits an elapsed time of 0.
func (s summary) writeLists(ctx context.Context, out io.Writer) error {
	fmt.Fprintf(out, "Read %s and %s (%s)", terminal.FormatCount(s.Run.Corpus.Pages, "page"), terminal.FormatCount(s.Run.Corpus.Words, "word"),
		s.Run.Settings.Language)
	if s.elapsed > 0 {
		fmt.Fprintf(out, " in %s", s.elapsed.Round(100*time.Millisecond))
	}
	if s.Reused > 0 {
		fmt.Fprintf(out, "; reused %d of %s", s.Reused, terminal.FormatCount(int64(s.Shards), "shard"))
	}
	fmt.Fprint(out, ".\n\n")
	domains := slices.Clone(s.Run.Domains)
	if len(domains) > maxSummaryDomains {
		slices.SortStableFunc(domains, func(a, b results.Domain) int { return cmp.Compare(b.Words, a.Words) })
		domains = domains[:maxSummaryDomains]
	}
	fmt.Fprint(out, s.formatSizes(domains))
	lists, err := s.formatListPreviews(ctx, domains)
	fmt.Fprintf(out, "\n%s\n", lists)
	if notes := s.collectNotes(); notes != nil {
		fmt.Fprintf(out, "%s\n\n", strings.Join(notes, "\n"))
	}
	return err
}

// formatSizes returns a table of each domain's sizes and effective thresholds.
func (s summary) formatSizes(domains []results.Domain) string {
	settings := s.Run.Settings
	selectColumns := func(cells ...string) []string {
		if !settings.HasCollocations() {
			return cells[:5]
		}
		if !settings.HasTerms() {
			return slices.Delete(cells, 3, 5)
		}
		return cells
	}
	rows := [][]string{selectColumns("domain", "pages", "words", "terms", "min-freq", "pairs", "min-pair-freq")}
	if len(s.Run.Domains) != 1 || s.ReadStats.Unmatched > 0 {
		domains = append(slices.Clone(domains), s.Run.Corpus)
	}
	for _, domain := range domains {
		pairs, terms, minFreq := int64(0), humanize.Comma(domain.Terms), humanize.Comma(domain.MinFreq)
		for _, pairCount := range domain.Pairs {
			pairs += pairCount
		}
		if domain.Name == "" {
			terms, minFreq = "", ""
		}
		rows = append(rows, selectColumns(terminal.Truncate(cmp.Or(domain.Name, "(all)"), 30), humanize.Comma(domain.Pages), humanize.Comma(domain.Words),
			terms, minFreq, humanize.Comma(pairs), humanize.Comma(domain.MinPairFreq)))
	}
	return terminal.FormatTable("  ", "lrrrrrr", rows)
}

// formatListPreviews returns the top entries of each list, or the reason that it is empty.
func (s summary) formatListPreviews(ctx context.Context, domains []results.Domain) (string, error) {
	var rows [][]string
	for _, domain := range domains {
		if !s.Run.Settings.HasTerms() {
			break
		}
		preview, err := previewTerms(ctx, s.Run, domain)
		if err != nil {
			return "", err
		}
		line := cmp.Or(preview.terms, preview.names)
		if line == "" && domain.Terms > 0 {
			line = "no terms: all are excluded"
		}
		rows = append(rows, []string{terminal.Truncate(domain.Name, 30), cmp.Or(line, explainEmptyList("terms", domain.MinFreq, "--min-freq"))})
		for _, extra := range preview.listExtraLines() {
			rows = append(rows, []string{"", extra})
		}
	}
	for _, relation := range s.Run.ListRelations() {
		line, err := formatTopRows(s.Run.ReadPairs(ctx, relation, s.Run.Corpus), func(p *mining.Pair) string {
			if strings.Count(p.Wording, " ") >= maxWordingWords {
				return query.FormatPair(relation, &mining.Pair{Head: p.Head, Dependent: p.Dependent})
			}
			return p.Wording
		})
		if err != nil {
			return "", err
		}
		if line == "" && s.Run.Corpus.Triples[relation] == 0 {
			line = "no pairs: the text has none in this relation"
		}
		rows = append(rows, []string{"(" + relation + ")", cmp.Or(line, explainEmptyList("pairs", s.Run.Corpus.MinPairFreq, "--min-pair-freq"))})
	}
	return truncateLines(terminal.FormatTable("  ", "", rows)), nil
}

func explainEmptyList(rowKind string, threshold int64, flag string) string {
	if threshold <= 1 {
		return "no " + rowKind + ": no word sequence matches the pattern"
	}
	return fmt.Sprintf("no %s: none occurs %d times; add text, or lower %s", rowKind, threshold, flag)
}

// collectNotes reports skipped input, and defaults that the user may not have intended.
func (s summary) collectNotes() (notes []string) {
	addNote := func(format string, args ...any) {
		notes = append(notes, terminal.Sanitize(fmt.Sprintf(format, args...)))
	}
	if len(s.Run.Domains) > maxSummaryDomains {
		addNote("These are the largest of %d domains.", len(s.Run.Domains))
	}
	for _, reason := range slices.Sorted(maps.Keys(s.Run.Skipped)) {
		addNote("Skipped %s: %s", humanize.Comma(s.Run.Skipped[reason]), reason)
	}
	readErrors := s.ReadStats.ListSkipped()
	for _, readError := range readErrors[:min(len(readErrors), maxSummaryErrors)] {
		addNote("  %s", strings.TrimSuffix(readError.String(), ": "))
	}
	if len(readErrors) > maxSummaryErrors {
		addNote("  %s lists more.", results.SkippedFile)
	}
	if s.Run.Skipped[corpus.OtherLanguage]+s.ReadStats.TranslatedRecords > s.Run.Corpus.Pages/10 && s.Run.Parent == nil {
		addNote("This run read only %s. --lang en,zh reads both English and Chinese, and finds their equivalents.", s.Run.Settings.Language)
	}
	addRefreshNotes(addNote, s.Outcome)
	addPageCountNotes(addNote, s.PageCounts)
	if s.ReadStats.Unmatched > 0 {
		addNote("No rule matched %s, counted toward the whole corpus's collocations only. The most frequent hosts:", terminal.FormatCount(s.ReadStats.Unmatched, "page"))
		for _, host := range s.ReadStats.TopHosts(10) {
			addNote("  %s  %s", host, humanize.Comma(s.ReadStats.Hosts[host]))
		}
	}
	if s.ReadStats.DirectoryDomains && len(s.Run.Domains) > 1 {
		addNote("Each directory became a domain. To merge them, write NAME= before the input.")
	}
	return notes
}
