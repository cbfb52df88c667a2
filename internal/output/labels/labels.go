// Package labels reads users' judgments of list rows: the accept and reject labels that the report saves as a
// marks file, and lists of terms to exclude.
//
// A marks file is a tab-separated table with the header
//
//	list  domain  term  key  verdict  headword  equivalent
//
// A copy saved from a spreadsheet is also accepted: it may have comma or semicolon delimiters,
// extra columns, title lines and empty rows.
package labels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// Terms is the List of a term's label. A pair's label has the name of its relation.
const Terms = "terms"

// Label is one person's verdict on one row.
type Label struct {
	List     string
	Domain   string // empty for the whole corpus
	Term     string // the row's term or wording
	Key      string // the row's key; "head dependent" for a pair
	Accepted bool
}

// Read returns the labels in a marks file's content, in order. Rows without a verdict are skipped,
// and a later label for the same row replaces an earlier one.
func Read(content string) ([]Label, error) {
	table, _, err := decodeTable(content)
	if err != nil {
		return nil, err
	}
	if !table.hasColumn("verdict") {
		return nil, errors.New(`not a marks file: no header names the columns "term" and "verdict"`)
	}
	return table.parseLabels()
}

func (t table) parseLabels() ([]Label, error) {
	var labels []Label
	indexByID := map[[3]string]int{}
	for _, row := range t.rows {
		verdict := nlp.Fold(t.getCell(row, "verdict"))
		if verdict == "" {
			continue
		}
		accepted := slices.Contains(acceptVerdicts, verdict)
		if !accepted && !slices.Contains(rejectVerdicts, verdict) {
			return nil, fmt.Errorf("line %d: the verdict is %q; it must be accept or reject", row.line, verdict)
		}
		term, key := t.getCell(row, "term"), t.getCell(row, "key")
		label := Label{
			List:     cmp.Or(nlp.Fold(t.getCell(row, "list")), Terms),
			Domain:   t.getCell(row, "domain"),
			Term:     cmp.Or(term, key),
			Key:      cmp.Or(key, term),
			Accepted: accepted,
		}
		if label.List != Terms && !slices.Contains(relations.Names, label.List) {
			return nil, fmt.Errorf("line %d: the list is %q; expected one of %s, %s", row.line, label.List, Terms, strings.Join(relations.Names, ", "))
		}
		if label.Key == "" {
			return nil, fmt.Errorf("line %d: the row has a verdict but no term or key", row.line)
		}
		id := [3]string{label.List, label.Domain, label.Key}
		if index, isDuplicate := indexByID[id]; isDuplicate {
			labels[index] = label
		} else {
			indexByID[id], labels = len(labels), append(labels, label)
		}
	}
	return labels, nil
}

// The report writes the first value of each list; the others are synonyms that users type in a spreadsheet.
var (
	acceptVerdicts = strings.Fields("accept accepted yes y 1 true right 是 对 ✓ √")
	rejectVerdicts = strings.Fields("reject rejected no n 0 false wrong 否 错 ✗ ×")
)

// GetVerdictSynonyms returns the valid values of the "verdict" column, by the value that the report writes.
func GetVerdictSynonyms() map[string][]string {
	return map[string][]string{acceptVerdicts[0]: acceptVerdicts, rejectVerdicts[0]: rejectVerdicts}
}
