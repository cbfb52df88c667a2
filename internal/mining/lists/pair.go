package lists

import (
	"strings"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/formula"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// Best is the default order of a collocation list.
const Best = "best"

// PairOrders are the orders of a collocation list, the default first. All but that one are columns.
var PairOrders = []string{Best, "freq", "wmi", "chi2", "llr", "logdice", "web_freq", "web_wmi", "web_chi2"}

// Pair is a collocation with its contingency table.
type Pair struct {
	Key string // the head, nlp.KeySeparator, the dependent
	formula.ContingencyTable
}

// AddPair adds p to list l. p.N is ignored: it comes from stats.
func AddPair(out *shuffle.Sorter, stats *corpusstats.Stats, l ID, p Pair) {
	entry := Entry{p.Key, p.C, make(shuffle.Fields, 0, 20).AddInt(p.X).AddInt(p.Y)}
	p = entry.DecodePair(stats, l)
	score := p.computeCorpusMeasure(stats, l)
	if !score.Known {
		score.Value = p.ToCollocateCounts(l.Relation()).Typicality()
	}
	addEntry(out, l, score.Value, entry)
}

// DecodePair decodes an entry of a collocation list.
func (e Entry) DecodePair(stats *corpusstats.Stats, l ID) Pair {
	in := e.scores
	return Pair{e.Key, formula.ContingencyTable{C: e.Freq, X: in.Int(), Y: in.Int(), N: stats.Domains[l.Domain()].Triples[l.RelationIndex()]}}
}

// computeCorpusMeasure returns the run's measure, if it depends on the contingency table alone.
func (p Pair) computeCorpusMeasure(stats *corpusstats.Stats, l ID) mining.Optional {
	switch stats.Parameters.Measure {
	case "freq":
		return mining.Known(float64(p.C))
	case "wmi":
		return mining.Known(p.WeightedMI(countAllTriples(stats, l)))
	case "chi2":
		return mining.Known(p.ChiSquare())
	case "llr":
		return mining.Known(p.LogLikelihood())
	case "logdice":
		return mining.Known(p.LogDice())
	}
	return mining.Optional{}
}

// ToRow returns the pair's row without its rank, evidence and page counts, and with a score only if that is a corpus measure.
func (p Pair) ToRow(stats *corpusstats.Stats, l ID) mining.Pair {
	head, dependent, _ := strings.Cut(p.Key, nlp.KeySeparator)
	return mining.Pair{
		Head: head, Dependent: dependent, Freq: p.C, Score: p.computeCorpusMeasure(stats, l),
		WMI: p.WeightedMI(countAllTriples(stats, l)), Chi2: p.ChiSquare(), LLR: p.LogLikelihood(), LogDice: p.LogDice(),
	}
}

// countAllTriples returns the N of weighted MI: the paper's relations share one, and each other relation has its own.
func countAllTriples(stats *corpusstats.Stats, l ID) (all int64) {
	triples := &stats.Domains[l.Domain()].Triples
	if l.RelationIndex() >= relations.PaperCount {
		return triples[l.RelationIndex()]
	}
	for _, count := range triples[:relations.PaperCount] {
		all += count
	}
	return all
}
