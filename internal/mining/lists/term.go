package lists

import (
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
)

// The orders of a term list.
const (
	ByTermhood = "termhood"
	ByMCC      = "mcc"
	ByCValue   = "cvalue"
	ByFreq     = "freq"
)

// TermOrders are the orders of a term list, the default first.
var TermOrders = []string{ByTermhood, ByMCC, ByCValue, ByFreq}

// Term is a term with the paper's scores in one domain.
type Term struct {
	Key string
	mining.Frequency
	CValue    float64
	Position  int64 // in the C-value list
	Ambiguity float64
	MCC       float64
}

// AddTerm adds t to list l. Termhood needs evidence, so its shortlist is selected by MCC-value.
func AddTerm(out *shuffle.Sorter, l ID, t Term, rankBy string) {
	score := t.MCC
	switch rankBy {
	case ByCValue:
		score = t.CValue
	case ByFreq:
		score = float64(t.Freq)
	}
	scores := make(shuffle.Fields, 0, 48).AddInt(t.OutsideFreq).AddFloat(t.CValue).AddInt(t.Position).AddFloat(t.Ambiguity).AddFloat(t.MCC)
	addEntry(out, l, score, Entry{t.Key, t.Freq, scores})
}

// DecodeTerm decodes an entry of a term list.
func (e Entry) DecodeTerm() Term {
	in := e.scores
	return Term{e.Key, mining.Frequency{Freq: e.Freq, OutsideFreq: in.Int()}, in.Float(), in.Int(), in.Float(), in.Float()}
}

// AddWord adds a word's frequency to a term list or a keyword list.
func AddWord(out *shuffle.Sorter, l ID, word []byte, frequency mining.Frequency) {
	out.Add(append(l.NewKeyPrefix(WordSection), word...), make(shuffle.Fields, 0, 20).AddInt(frequency.Freq).AddInt(frequency.OutsideFreq))
}

// ToRow returns the term's row without its rank and evidence.
func (t Term) ToRow() mining.Term {
	return mining.Term{Key: FormatKey(t.Key), Freq: t.Freq, CValue: t.CValue, CValueRank: t.Position, Ambiguity: t.Ambiguity, MCC: t.MCC}
}
