package results

import "termsift/internal/mining"

// VariantSeparator separates the values in the variants column.
const VariantSeparator = " | "

// TermColumns are the columns of a term list.
var TermColumns = []Column[mining.Term]{
	newColumn("rank", func(t *mining.Term) any { return &t.Rank }),
	newColumn("term", func(t *mining.Term) any { return &t.Term }),
	newColumn("key", func(t *mining.Term) any { return &t.Key }),
	newColumn("freq", func(t *mining.Term) any { return &t.Freq }),
	newColumn("pages", func(t *mining.Term) any { return (*optionalCount)(&t.Pages) }),
	newColumn("cvalue", func(t *mining.Term) any { return &t.CValue }),
	newColumn("cvalue_rank", func(t *mining.Term) any { return &t.CValueRank }),
	newColumn("ambiguity", func(t *mining.Term) any { return &t.Ambiguity }),
	newColumn("mcc", func(t *mining.Term) any { return &t.MCC }),
	newColumn("termhood", func(t *mining.Term) any { return &t.Termhood }),
	newColumn("variants", func(t *mining.Term) any { return &t.Variants }),
	newColumn("example", func(t *mining.Term) any { return &t.Example }),
	newColumn("source", func(t *mining.Term) any { return &t.Source }),
	newColumn("type", func(t *mining.Term) any { return &t.Type }),
	newColumn("confidence", func(t *mining.Term) any { return &t.Confidence }),
	newColumn("headword", func(t *mining.Term) any { return &t.Headword }),
	newColumn("abbreviation", func(t *mining.Term) any { return &t.Abbreviation }),
	newColumn("definition", func(t *mining.Term) any { return &t.Definition }),
}

// EquivalentColumns are the columns of a bilingual list.
var EquivalentColumns = []Column[mining.Equivalent]{
	newColumn("rank", func(e *mining.Equivalent) any { return &e.Rank }),
	newColumn("en", func(e *mining.Equivalent) any { return &e.English }),
	newColumn("zh", func(e *mining.Equivalent) any { return &e.Chinese }),
	newColumn("confidence", func(e *mining.Equivalent) any { return &e.Confidence }),
	newColumn("segments", func(e *mining.Equivalent) any { return &e.Segments }),
	newColumn("alternatives", func(e *mining.Equivalent) any { return &e.Alternatives }),
	newColumn("example_en", func(e *mining.Equivalent) any { return &e.ExampleEnglish }),
	newColumn("example_zh", func(e *mining.Equivalent) any { return &e.ExampleChinese }),
}

// UnlistedColumns are the columns of a domain's unlisted terms.
var UnlistedColumns = selectColumns(TermColumns, "key", "freq", "cvalue", "cvalue_rank", "ambiguity", "mcc")

// PairColumns are the columns that a collocation list may have. SelectPairColumns returns those of one list.
var PairColumns = []Column[mining.Pair]{
	newColumn("rank", func(p *mining.Pair) any { return &p.Rank }),
	newColumn("head", func(p *mining.Pair) any { return &p.Head }),
	newColumn("dependent", func(p *mining.Pair) any { return &p.Dependent }),
	newColumn("freq", func(p *mining.Pair) any { return &p.Freq }),
	newColumn("wmi", func(p *mining.Pair) any { return &p.WMI }),
	newColumn("chi2", func(p *mining.Pair) any { return &p.Chi2 }),
	newColumn("llr", func(p *mining.Pair) any { return &p.LLR }),
	newColumn("logdice", func(p *mining.Pair) any { return &p.LogDice }),
	newColumn("score", func(p *mining.Pair) any { return &p.Score }),
	newColumn("wording", func(p *mining.Pair) any { return &p.Wording }),
	newColumn("example", func(p *mining.Pair) any { return &p.Example }),
	newColumn("source", func(p *mining.Pair) any { return &p.Source }),
	newColumn("web_freq", func(p *mining.Pair) any { return &p.WebFreq }),
	newColumn("web_wmi", func(p *mining.Pair) any { return &p.WebWMI }),
	newColumn("web_chi2", func(p *mining.Pair) any { return &p.WebChi2 }),
	newColumn("pos", func(p *mining.Pair) any { return &p.POS }),
}
