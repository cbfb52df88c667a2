package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"termsift/internal/nlp"
	"termsift/internal/output/results"
)

const (
	maxSuggestions = 6
	maxScannedRows = 150_000 // in total for the term lists, and again for the collocation lists
)

// findSuggestions returns the terms and words that are within two edits of query, or that contain it.
func findSuggestions(ctx context.Context, run *results.Run, domain results.Domain, query string) ([]string, error) {
	type source struct {
		table    string
		columns  []string
		rowLimit int
	}
	var sources []source
	if domains := SelectDomains(run, domain); run.Settings.HasTerms() {
		for _, domain := range domains {
			sources = append(sources, source{domain.TermsFile(), []string{"term"}, maxScannedRows / len(domains)})
		}
	}
	if run.Settings.HasCollocations() {
		for _, relation := range run.ListRelations() {
			sources = append(sources, source{domain.PairsFile(relation), []string{"head", "dependent"}, maxScannedRows / len(run.ListRelations())})
		}
	}
	target := nlp.NormalizeSpelling(query)
	candidatesBySource, err := results.MapConcurrently(sources, func(s source) (candidates []suggestion, err error) {
		err = results.ScanRows(ctx, run, s.table, s.rowLimit, func(row *results.Row) {
			for _, column := range s.columns {
				text := string(row.Cell(column))
				if distance, ok := computeDistance(target, nlp.NormalizeSpelling(text)); ok {
					candidates = append(candidates, suggestion{text, distance, row.Int("freq")})
				}
			}
		})
		return candidates, err
	})
	return selectBestSuggestions(slices.Concat(candidatesBySource...)), err
}

type suggestion struct {
	text     string
	distance int
	freq     int64
}

// computeDistance returns the edit distance, and whether text is a near match: within one edit for a query of
// three or four characters, or two for a longer one. A text that contains query has distance 2.
func computeDistance(query, text string) (distance int, isNear bool) {
	length := utf8.RuneCountInString(query)
	maxEdits := min((length-1)/2, 2)
	if lengthDifference := utf8.RuneCountInString(text) - length; max(lengthDifference, -lengthDifference) <= maxEdits {
		if distance := levenshtein.ComputeDistance(query, text); distance <= maxEdits {
			return distance, true
		}
	}
	return 2, strings.Contains(text, query)
}

// selectBestSuggestions returns the top texts by ascending distance, then descending frequency.
func selectBestSuggestions(candidates []suggestion) (texts []string) {
	merged := map[string]suggestion{}
	for _, s := range candidates {
		spelling := nlp.NormalizeSpelling(s.text)
		if existing, ok := merged[spelling]; !ok || s.freq > existing.freq {
			merged[spelling] = s
		}
	}
	candidates = slices.SortedFunc(maps.Values(merged), func(a, b suggestion) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(b.freq, a.freq), cmp.Compare(a.text, b.text))
	})
	for _, s := range candidates[:min(len(candidates), maxSuggestions)] {
		texts = append(texts, s.text)
	}
	return texts
}
