package diff

import (
	"context"
	"slices"
	"strings"

	"termsift/internal/mining"
	"termsift/internal/mining/formula"
	"termsift/internal/output/results"
)

// significanceThreshold is the critical log-likelihood ratio for p = 0.0001.
const significanceThreshold = 15.13

// comparison is one list in two runs.
type comparison struct {
	list, domain  string
	before, after snapshot
}

// snapshot is a domain in one run. Domain is zero if the run lacks the domain.
type snapshot struct {
	run *results.Run
	results.Domain
}

func getSnapshot(run *results.Run, domain string) snapshot {
	if domain == "" {
		return snapshot{run, run.Corpus}
	}
	i, found := slices.BinarySearchFunc(run.Domains, domain, func(candidate results.Domain, name string) int {
		return strings.Compare(candidate.Name, name)
	})
	if !found {
		return snapshot{run: run}
	}
	return snapshot{run, run.Domains[i]}
}

// forEachEntry visits every entry of list that reaches the threshold, including unlisted terms.
func (s snapshot) forEachEntry(ctx context.Context, list string, visit func(key string, freq int64)) error {
	if list == results.TermsList && s.Terms > 0 {
		for _, table := range []string{s.TermsFile(), s.UnlistedFile()} {
			err := results.ScanRows(ctx, s.run, table, results.AllRows, func(row *results.Row) { visit(string(row.Cell("key")), row.Int("freq")) })
			if err != nil {
				return err
			}
		}
	} else if s.Pairs[list] > 0 {
		return results.ScanRows(ctx, s.run, s.PairsFile(list), results.AllRows, func(row *results.Row) {
			visit(string(row.Cell("head"))+" "+string(row.Cell("dependent")), row.Int("freq"))
		})
	}
	return nil
}

// getThreshold returns the minimum frequency at which the run records key, and whether key's length is eligible.
func (s snapshot) getThreshold(list, key string) (freq int64, isEligible bool) {
	if list != results.TermsList {
		return max(s.MinPairFreq, 1), true
	}
	wordCount := strings.Count(key, " ") + 1
	return max(s.MinFreq, 1), s.run.Settings.MinWords <= wordCount && wordCount <= s.run.Settings.MaxWords
}

func (s snapshot) computePerMillion(freq int64) mining.Optional {
	if freq == 0 {
		return mining.Optional{}
	}
	return mining.Known(float64(freq) * 1e6 / float64(s.Words))
}

// classifyChange reports whether and how an entry changed. A frequency of 0 means below that run's threshold.
// An entry is new or gone only if its frequency also reaches the other run's threshold.
func (c comparison) classifyChange(key string, before, after int64) (change results.Change, changed bool) {
	change = results.Change{List: c.list, Domain: c.domain, Key: key, FreqBefore: before, FreqAfter: after}
	switch {
	case before == 0:
		// Assume the maximum for the unknown frequency, which gives the most conservative LLR.
		threshold, isEligible := c.before.getThreshold(c.list, key)
		change.Change, change.LLR, changed = results.New, max(c.computeLLR(threshold-1, after), 0), isEligible && after >= threshold
	case after == 0:
		threshold, isEligible := c.after.getThreshold(c.list, key)
		change.Change, change.LLR, changed = results.Gone, min(c.computeLLR(before, threshold-1), 0), isEligible && before >= threshold
	default:
		change.Change, change.LLR = results.Rising, c.computeLLR(before, after)
		if change.LLR < 0 {
			change.Change = results.Falling
		}
		changed = max(change.LLR, -change.LLR) >= significanceThreshold
	}
	change.PerMillionBefore, change.PerMillionAfter = c.before.computePerMillion(before), c.after.computePerMillion(after)
	return change, changed
}

// computeLLR returns the log-likelihood ratio of the two rates, positive for an increase.
func (c comparison) computeLLR(before, after int64) float64 {
	before, after = min(before, c.before.Words), min(after, c.after.Words)
	return formula.ContingencyTable{C: after, X: before + after, Y: c.after.Words, N: c.before.Words + c.after.Words}.LogLikelihood()
}
