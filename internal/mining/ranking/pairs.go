package ranking

import (
	"cmp"
	"iter"
	"math"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"termsift/internal/engine/radix"
	"termsift/internal/mining"
	"termsift/internal/mining/classifier"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/formula"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// webWeight is the weight of page counts in the "best" measure. They come from more text, but miss discontinuous pairs
// and match homonyms.
const webWeight = 1.0 / 3

// shortlistedPair is a pair's row, without its rank.
type shortlistedPair struct {
	mining.Pair
	Key       string
	bestScore float64
	gain      mining.Optional // how much more typical the pair is by its page counts
}

// getSortKey returns a descending sort key. Rows without a score sort last, by the "best" measure.
func (p *shortlistedPair) getSortKey() [2]float64 {
	if p.Score.Known {
		return [2]float64{p.Score.Value}
	}
	return [2]float64{math.Inf(-1), p.bestScore}
}

// RankPairs returns all pairs of a list in their final order, without their ranks: the shortlist, and then
// the other entries. The iterator reads rows, and may reuse the row that it yields.
func RankPairs(stats *corpusstats.Stats, rows *lists.Stream, l lists.ID, shortlist []lists.Entry, counts pagecounts.Counts) (iter.Seq[*mining.Pair], error) {
	pairs, err := rankShortlistedPairs(stats, rows, l, shortlist, counts)
	return func(yield func(*mining.Pair) bool) {
		for _, pair := range pairs {
			if !yield(&pair.Pair) {
				return
			}
		}
		var row mining.Pair
		for entry := range rows.ReadEntriesAfter(l, len(shortlist)) {
			if row = withPageCounts(entry.DecodePair(stats, l).ToRow(stats, l), counts.Get(newPageCountPair(l, entry.Key))); !yield(&row) {
				return
			}
		}
	}, err
}

func withPageCounts(row mining.Pair, pages pagecounts.Count) mining.Pair {
	if pages.C != pagecounts.Unknown {
		row.WebFreq = mining.Known(float64(pages.C))
	}
	if pages.IsComplete() {
		row.WebWMI, row.WebChi2 = mining.Known(pages.WeightedMI(pages.N)), mining.Known(pages.ChiSquare())
	}
	return row
}

// rankShortlistedPairs scores a shortlist with its evidence and its page counts, and sorts it.
func rankShortlistedPairs(stats *corpusstats.Stats, rows *lists.Stream, l lists.ID, entries []lists.Entry, counts pagecounts.Counts) ([]*shortlistedPair, error) {
	scorer, err := acquirePairScorer(stats.Parameters.Language, l.Relation())
	if err != nil {
		return nil, err
	}
	defer scorer.release()
	pairs, storage := make([]*shortlistedPair, 0, len(entries)), make([]shortlistedPair, len(entries))
	dump, dumpDirectory := pairDump{Relation: l.Relation().Name, Domain: stats.Domains[l.Domain()].Name}, os.Getenv(classifier.DumpDirectoryVariable)
	err = evidence.ForEachMerged(rows, l, entries, func(i int, e *evidence.Evidence) {
		pair, form, p := entries[i].DecodePair(stats, l), &e.SortForms()[0], &storage[i]
		pages := counts.Get(newPageCountPair(l, pair.Key))
		collocateCounts := pair.ToCollocateCounts(l.Relation()).Deduplicate(e.CountDistinct(pair.C))
		p.Pair, p.Key = withPageCounts(pair.ToRow(stats, l), pages), pair.Key
		p.Wording, p.Example, p.Source = form.Text, form.Example.Text, form.Example.Source
		p.bestScore = collocateCounts.Typicality() + formula.Dispersion(pair.C, e.CountPages(), stats.Domains[l.Domain()].Pages)
		if pages.IsComplete() {
			p.gain = mining.Known(pages.ToCollocateCounts(l.Relation()).Smooth(collocateCounts).Typicality() - p.bestScore)
		}
		facts := scorer.describePair(p.Head, p.Dependent, pair.ContingencyTable, min(int64(collocateCounts.Pair), e.CountPages()), form, e.Sample)
		if p.bestScore -= scorer.computePenalty(facts); dumpDirectory != "" && i < maxDumpedPairs {
			dump.addPair(p, facts)
		}
		p.bestScore += scorer.computeCorrection(facts)
		if l.Relation().HasMixedHeads() {
			p.POS = facts.contexts.findHeadTag().String()
		}
		if form.Count == 0 && l.RelationIndex() >= relations.PaperCount && isLongWording(p.Wording) {
			p.Wording = elideWording(&p.Pair, facts)
		}
		pairs = append(pairs, p)
	})
	if err == nil && dump.Pairs != nil {
		err = dump.writeFile(dumpDirectory)
	}
	blendPageCounts(pairs)
	for _, p := range pairs {
		p.setScore(stats.Parameters.Measure)
	}
	getKey := func(p *shortlistedPair) uint64 { return radix.GetDescendingKey(p.getSortKey()[0]) }
	radix.SortByKey(pairs, getKey, func(a, b *shortlistedPair) int {
		return cmp.Or(cmp.Compare(b.getSortKey()[1], a.getSortKey()[1]), strings.Compare(a.Key, b.Key))
	})
	return pairs, err
}

// isLongWording reports whether a discontinuous wording has too many words or ideographs to read as one phrase.
func isLongWording(wording string) bool {
	const maxWords, maxIdeographs = 5, 10
	extraByteCount := len(wording) - utf8.RuneCountInString(wording) // two for each ideograph
	return strings.Count(wording, " ") >= maxWords || extraByteCount > 2*maxIdeographs
}

// elideWording returns the pair's lemmas in their most frequent order, with an ellipsis for the words between them.
func elideWording(p *mining.Pair, f *pairFacts) string {
	dependent := nlp.SpellKey(strings.ReplaceAll(p.Dependent, " ", nlp.KeySeparator))
	if f.contexts.computeShare(evidence.PairHeadIsFirst) > 0.5 {
		return p.Head + " … " + dependent
	}
	return dependent + " … " + p.Head
}

// blendPageCounts moves each pair's "best" measure toward that of its page counts. The median gain reflects only the
// source's size, and is subtracted, so that pairs without counts stay comparable.
func blendPageCounts(pairs []*shortlistedPair) {
	counted := slices.DeleteFunc(slices.Clone(pairs), func(p *shortlistedPair) bool { return !p.gain.Known })
	slices.SortFunc(counted, func(a, b *shortlistedPair) int { return cmp.Compare(a.gain.Value, b.gain.Value) })
	for _, p := range counted {
		p.bestScore += webWeight * (p.gain.Value - counted[len(counted)/2].gain.Value)
	}
}

// setScore sets the row's Score, unless a corpus measure has already set it.
func (p *shortlistedPair) setScore(measure string) {
	p.bestScore = mining.RoundScore(p.bestScore)
	switch measure {
	case lists.Best:
		p.Score = mining.Known(p.bestScore)
	case "web_freq":
		p.Score = p.WebFreq
	case "web_wmi":
		p.Score = p.WebWMI
	case "web_chi2":
		p.Score = p.WebChi2
	}
	p.Score.Value = mining.RoundScore(p.Score.Value)
}
