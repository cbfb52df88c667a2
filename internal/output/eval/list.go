// Package eval implements the evaluations of the two papers. It ranks a run's list by each measure, and scores the
// rankings against a gold list or against judges' verdicts. It also writes the judges' sheet.
package eval

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

// List is one of a run's lists, with the rankings to compare on it.
type List struct {
	Name     string   // labels.Terms or a relation name
	Domain   string   // empty for the whole corpus
	Rankings []string // the run's primary ranking is first
	depth    int      // rows evaluated per ranking; unlimited for collocations
	rows     iter.Seq2[row, error]
}

// Title returns the list's display name.
func (l List) Title() string {
	if l.Domain == "" {
		return l.Name
	}
	return l.Domain + " " + l.Name
}

type row struct {
	text     string    // the most frequent surface form
	key      string    // breaks ties; for a pair, the result of formatPairKey
	goldForm string    // the row's normalized form in a gold list
	scores   []float64 // by ranking; NaN if the ranking excludes the row
}

// formatPairKey returns a key that sorts by head, then by dependent, even if the head has two words.
func formatPairKey(head, dependent string) string { return head + "\t" + dependent }

// NewTermList returns a domain's terms, to the given depth of each ranking. The paper's rankings include the unlisted
// terms, whose keys substitute for their surface forms.
func NewTermList(ctx context.Context, run *results.Run, domain results.Domain, depth int) List {
	names, scores := selectRankings(results.TermColumns, run.Settings.Rank, "mcc", "cvalue", "freq")
	separator := langregistry.Get(run.Settings.Language).WordSeparator
	rows := func(yield func(row, error) bool) {
		for term, err := range run.ReadTerms(ctx, domain) {
			if !yield(row{term.Term, term.Key, nlp.Fold(term.Term), scores(&term, -float64(term.Rank))}, err) {
				return
			}
		}
		for term, err := range run.ReadUnlisted(ctx, domain) {
			text := strings.ReplaceAll(term.Key, " ", separator)
			if !yield(row{text, term.Key, text, scores(&term, math.NaN())}, err) {
				return
			}
		}
	}
	return List{labels.Terms, domain.Name, names, depth, rows}
}

// NewPairList returns the collocations of one relation.
func NewPairList(ctx context.Context, run *results.Run, relation string, domain results.Domain) List {
	measures := []string{"freq", "wmi", "chi2", "llr", "logdice"}
	if run.Settings.Web != "" {
		measures = append(measures, "web_freq", "web_wmi", "web_chi2")
	}
	names, scores := selectRankings(results.PairColumns, run.Settings.Measure, measures...)
	rows := func(yield func(row, error) bool) {
		for pair, err := range run.ReadPairs(ctx, relation, domain) {
			key := formatPairKey(pair.Head, pair.Dependent)
			if !yield(row{cmp.Or(pair.Wording, key), key, key, scores(&pair, -float64(pair.Rank))}, err) {
				return
			}
		}
	}
	return List{relation, domain.Name, names, math.MaxInt, rows}
}

// selectRankings returns the names of the primary ranking and the other measures, and a function that returns a
// row's score in each. A missing score ranks last.
func selectRankings[T any](columns []results.Column[T], primary string, measures ...string) ([]string, func(*T, float64) []float64) {
	names := []string{primary}
	columns = slices.DeleteFunc(slices.Clone(columns), func(c results.Column[T]) bool {
		return c.Name == primary || !slices.Contains(measures, c.Name)
	})
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names, func(row *T, primaryScore float64) []float64 {
		scores := append(make([]float64, 0, len(names)), primaryScore)
		for _, column := range columns {
			score := math.Inf(-1)
			switch value := column.Value(row).(type) {
			case int64:
				score = float64(value)
			case float64:
				score = value
			}
			scores = append(scores, score)
		}
		return scores
	}
}

// rankRows returns the rows that satisfy keep, sorted by each ranking and truncated to l.depth.
func (l List) rankRows(keep func(row) bool) ([][]*row, error) {
	ranked := make([][]*row, len(l.Rankings))
	sortAndTruncate := func(i int) {
		slices.SortFunc(ranked[i], func(a, b *row) int {
			return cmp.Or(cmp.Compare(b.scores[i], a.scores[i]), strings.Compare(a.key, b.key))
		})
		ranked[i] = ranked[i][:min(len(ranked[i]), l.depth)]
	}
	for row, err := range l.rows {
		if err != nil {
			return nil, err
		}
		if !keep(row) {
			continue
		}
		for i, score := range row.scores {
			if !math.IsNaN(score) {
				ranked[i] = append(ranked[i], &row)
			}
			if len(ranked[i])/2 > l.depth {
				sortAndTruncate(i)
			}
		}
	}
	for i := range ranked {
		sortAndTruncate(i)
	}
	return ranked, nil
}

// FormatCutoff formats the cutoff at percent of the list: a count for terms, a percentage for collocations.
func (l List) FormatCutoff(percent int) string {
	if l.Name == labels.Terms {
		return strconv.Itoa(l.depth * percent / 100)
	}
	return strconv.Itoa(percent) + "%"
}

// poolRows returns the union of the rankings' rows, sorted by key.
func (l List) poolRows() ([]*row, error) {
	ranked, err := l.rankRows(func(row) bool { return true })
	rows := slices.Concat(ranked...)
	slices.SortFunc(rows, func(a, b *row) int { return strings.Compare(a.key, b.key) })
	return slices.Compact(rows), err
}
