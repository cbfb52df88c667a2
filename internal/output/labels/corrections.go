package labels

import (
	"cmp"

	"termsift/internal/nlp"
)

// Correction holds a reviewer's replacements for a term's fields. An empty field is not corrected.
type Correction struct{ Headword, Equivalent string }

// Corrections maps a domain and a normalized spelling to a correction. The domain "" applies to every domain.
type Corrections map[[2]string]Correction

// ReadCorrections returns the nonempty "headword" and "equivalent" cells of a marks file's content, whatever the
// row's verdict. A later row overrides an earlier one.
func ReadCorrections(content string) (Corrections, error) {
	table, _, err := decodeTable(content)
	corrections := Corrections{}
	for _, row := range table.rows {
		correction := Correction{table.getCell(row, "headword"), table.getCell(row, "equivalent")}
		if correction == (Correction{}) || cmp.Or(nlp.Fold(table.getCell(row, "list")), Terms) != Terms {
			continue
		}
		for _, column := range []string{"key", "term"} {
			if spelling := nlp.NormalizeSpelling(table.getCell(row, column)); spelling != "" {
				id := [2]string{table.getCell(row, "domain"), spelling}
				corrections[id] = correction.withDefaults(corrections[id])
			}
		}
	}
	return corrections, err
}

// Find returns the correction of the term that has these forms. A row for domain overrides one for every domain.
func (c Corrections) Find(domain string, forms ...string) (correction Correction) {
	if len(c) == 0 {
		return correction
	}
	for _, name := range []string{domain, ""} {
		for _, form := range forms {
			correction = correction.withDefaults(c[[2]string{name, nlp.NormalizeSpelling(form)}])
		}
	}
	return correction
}

func (c Correction) withDefaults(defaults Correction) Correction {
	return Correction{cmp.Or(c.Headword, defaults.Headword), cmp.Or(c.Equivalent, defaults.Equivalent)}
}
