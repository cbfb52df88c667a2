package results

import "termsift/internal/mining"

// GlossaryColumns are the columns of an exported glossary.
var GlossaryColumns = []Column[mining.Term]{
	newColumn("headword", func(t *mining.Term) any { return &t.Headword }),
	newColumn("equivalent", func(t *mining.Term) any { return &t.Equivalent }),
	newColumn("abbreviation", func(t *mining.Term) any { return &t.Abbreviation }),
	newColumn("definition", func(t *mining.Term) any { return &t.Definition }),
	newColumn("context", func(t *mining.Term) any { return &t.Example }),
	newColumn("source", func(t *mining.Term) any { return &t.Source }),
	newColumn("type", func(t *mining.Term) any { return &t.Type }),
}
