// Package query finds a term or a word in a run's tables, ignoring case, character width, spacing and inflection.
package query

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/output/results"
)

// Result holds all of a run's matches for a query.
type Result struct {
	Query       string // as typed, or its base form if only that was found
	Terms       []Term
	Keywords    []Keyword // best first
	Equivalents []Equivalent
	Sketch      []Collocates
	Suggestions []string // near matches, when nothing was found
}

// IsEmpty reports whether nothing was found.
func (r Result) IsEmpty() bool {
	return len(r.Terms)+len(r.Keywords)+len(r.Equivalents)+len(r.Sketch) == 0
}

// hasRow reports whether the query matches a row of its own, as opposed to only being nested in longer terms.
func (r Result) hasRow() bool {
	return len(r.Sketch) > 0 || len(r.Keywords) > 0 && r.Keywords[0].Row.Key == nlp.Fold(r.Query) || len(r.Terms) > 0 && r.Terms[0].Rows[0].CValueRank > 0
}

// Term is one key, in the domains that have it as a term or as part of one.
type Term struct {
	Key  string
	Rows []DomainRow // listed terms first, then by rank
}

// DomainRow is a term in one domain.
type DomainRow struct {
	Domain results.Domain
	Row    mining.Term // zero where the key is only part of longer terms
	DomainRank
}

// Find looks the query up in the term lists of all domains, and in the collocations of one.
// Given a domain other than run.Corpus, it searches only that domain's terms.
func Find(ctx context.Context, run *results.Run, domain results.Domain, query string) (Result, error) {
	result, err := findExact(ctx, run, domain, query)
	if err != nil || result.hasRow() {
		return result, err
	}
	baseForms, err := lemmatizeQuery(langregistry.Get(run.Settings.Language), query)
	if err != nil {
		return result, err
	}
	for _, baseForm := range baseForms {
		if other, err := findExact(ctx, run, domain, baseForm); err != nil || other.hasRow() || result.IsEmpty() && !other.IsEmpty() {
			return other, err
		}
	}
	if result.IsEmpty() {
		result.Suggestions, err = findSuggestions(ctx, run, domain, query)
	}
	return result, err
}

func findExact(ctx context.Context, run *results.Run, domain results.Domain, query string) (result Result, err error) {
	result.Query = query
	if run.Settings.HasTerms() {
		if result.Terms, err = findTerms(ctx, run, SelectDomains(run, domain), query); err != nil {
			return result, err
		}
		if result.Keywords, err = findKeywords(ctx, run, SelectDomains(run, domain), query); err != nil {
			return result, err
		}
		if result.Equivalents, err = findEquivalents(ctx, run, domain, result); err != nil {
			return result, err
		}
	}
	if run.Settings.HasCollocations() {
		result.Sketch, err = buildSketch(ctx, run, domain, query)
	}
	return result, err
}

// SelectDomains returns the one domain, or for run.Corpus all of them.
func SelectDomains(run *results.Run, domain results.Domain) []results.Domain {
	if domain.Name == "" {
		return run.Domains
	}
	return []results.Domain{domain}
}

// spelling is a query after nlp.NormalizeSpelling.
type spelling string

func (s spelling) matches(text []byte) bool {
	return !s.hasDifferentPrefix(text) && nlp.NormalizeSpelling(string(text)) == string(s)
}

// hasDifferentPrefix reports whether text is empty or differs in its lowercase ASCII prefix.
// This fast path avoids normalizing most cells.
func (s spelling) hasDifferentPrefix(text []byte) bool {
	for i, c := range text[:min(len(text), len(s))] {
		if isAlphanumeric := 'a' <= c && c <= 'z' || '0' <= c && c <= '9'; !isAlphanumeric || s[i] >= utf8.RuneSelf {
			return false
		} else if c != s[i] {
			return true
		}
	}
	return len(text) == 0
}

// mayMatch rejects most rows by the first letter of a folded cell, which all its forms share.
func (s spelling) mayMatch(folded []byte) bool {
	initial, _ := utf8.DecodeRuneInString(string(s))
	first, _ := utf8.DecodeRune(folded)
	return first == initial || !unicode.IsLetter(first)
}

// matchesTermRow reports whether a row of terms has the spelling as its key, its form or a variant.
func (s spelling) matchesTermRow(row *results.Row) bool {
	key := row.Cell("key")
	if !s.mayMatch(key) {
		return false
	}
	if s.matches(key) || s.matches(row.Cell("term")) {
		return true
	}
	for variant := range bytes.SplitSeq(row.Cell("variants"), []byte(results.VariantSeparator)) {
		if s.matches(variant) {
			return true
		}
	}
	return false
}

func findTerms(ctx context.Context, run *results.Run, domains []results.Domain, query string) ([]Term, error) {
	keys, err := findKeys(ctx, run, domains, query)
	if err != nil {
		return nil, err
	}
	domainRows, err := results.MapConcurrently(domains, func(domain results.Domain) (map[string]DomainRow, error) {
		return findDomainRows(ctx, run, domain, keys)
	})
	if err != nil {
		return nil, err
	}
	var terms []Term
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		term := Term{Key: key}
		for _, byKey := range domainRows {
			if domainRow, ok := byKey[key]; ok {
				term.Rows = append(term.Rows, domainRow)
			}
		}
		if slices.SortStableFunc(term.Rows, compareDomainRows); term.Rows != nil {
			terms = append(terms, term)
		}
	}
	slices.SortStableFunc(terms, func(a, b Term) int { return compareDomainRows(a.Rows[0], b.Rows[0]) })
	return terms, nil
}

func compareDomainRows(a, b DomainRow) int {
	sortZeroLast := func(position int64) uint64 { return uint64(position - 1) }
	return cmp.Or(
		cmp.Compare(sortZeroLast(a.Rank), sortZeroLast(b.Rank)),
		cmp.Compare(sortZeroLast(a.CValueRank), sortZeroLast(b.CValueRank)),
		cmp.Compare(b.ContainerCount, a.ContainerCount))
}

// findKeys returns the keys of the listed terms that match query, or else those of the unlisted ones,
// or else the query itself, which may be part of a term.
func findKeys(ctx context.Context, run *results.Run, domains []results.Domain, query string) (map[string]bool, error) {
	for _, table := range []func(results.Domain) string{results.Domain.TermsFile, results.Domain.UnlistedFile} {
		matches, err := results.MapConcurrently(domains, func(domain results.Domain) ([]mining.Term, error) {
			return results.FilterRows(ctx, run, table(domain), results.UnlistedColumns, results.AllRows, spelling(nlp.NormalizeSpelling(query)).matchesTermRow)
		})
		keys := map[string]bool{}
		for _, term := range slices.Concat(matches...) {
			keys[term.Key] = true
		}
		if len(keys) > 0 || err != nil {
			return keys, err
		}
	}
	return map[string]bool{strings.Join(strings.Fields(nlp.Fold(query)), " "): true}, nil
}

func findDomainRows(ctx context.Context, run *results.Run, domain results.Domain, keys map[string]bool) (map[string]DomainRow, error) {
	ranks, err := FindDomainRanks(ctx, run, domain, keys, results.AllRows)
	if err != nil {
		return nil, err
	}
	domainRows := map[string]DomainRow{}
	for key, rank := range ranks {
		domainRow := DomainRow{Domain: domain, DomainRank: *rank}
		if rank.CValueRank > 0 {
			table := domain.TermsFile()
			if rank.Rank == 0 {
				table = domain.UnlistedFile()
			}
			rows, err := results.FilterRows(ctx, run, table, results.TermColumns, rank.rowNumber, func(row *results.Row) bool { return row.Number == rank.rowNumber })
			if err != nil {
				return nil, err
			}
			if len(rows) > 0 {
				domainRow.Row = rows[0]
			}
		}
		domainRows[key] = domainRow
	}
	return domainRows, nil
}
