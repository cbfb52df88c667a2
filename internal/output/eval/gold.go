package eval

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/labels"
)

// ParseGoldTerms parses a table of terms, or a list with one term per line, in which text after a tab is ignored.
func ParseGoldTerms(content []byte) (Standard, error) {
	text, err := extractText(content)
	if err != nil {
		return Standard{}, err
	}
	gold := map[string]bool{}
	addTerm := func(term, _ string) { gold[cleanCell(strings.TrimRight(term, ",;"))] = true }
	if isStructured, err := labels.ScanWordList(text, addTerm); err != nil {
		return Standard{}, err
	} else if !isStructured {
		for line := range strings.Lines(text) {
			term, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
			addTerm(term, "")
		}
	}
	delete(gold, "")
	if len(gold) == 0 {
		return Standard{}, errors.New("the gold list is empty")
	}
	classify := func(_ List, r row) (correct, judged bool) { return gold[r.goldForm], true }
	return Standard{Name: "gold list", classify: classify, complete: true}, nil
}

// ParseGoldPairs parses a gold list with a relation, a head and a dependent on each line. Such a list is never
// exhaustive, so it judges only the pairs whose base word it contains.
func ParseGoldPairs(content []byte) (Standard, error) {
	text, err := extractText(content)
	if err != nil {
		return Standard{}, err
	}
	type pairID struct{ relation, words string }
	gold, baseWords := map[pairID]bool{}, map[pairID]bool{}
	columns, hasHeader := []int{0, 1, 2}, false // a header overrides these indexes
	for i, line := range strings.Split(text, "\n") {
		cells := splitPairLine(line)
		if headerIndexes := []int{slices.Index(cells, "relation"), slices.Index(cells, "head"), slices.Index(cells, "dependent")}; slices.Min(headerIndexes) >= 0 {
			columns, hasHeader = headerIndexes, true
			continue
		}
		if !hasHeader || slices.Max(cells) == "" { // under a header, an empty cell still has its column
			cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
		}
		isPair := len(cells) > columns[0] && slices.Contains(relations.Names, cells[columns[0]])
		if len(cells) == 0 || !isPair && len(gold) == 0 {
			continue // a title, or an unrecognized header
		}
		if !isPair || len(cells) <= slices.Max(columns) || cells[columns[1]] == "" || cells[columns[2]] == "" {
			return Standard{}, fmt.Errorf("line %d: %s", i+1, pairLineFormat)
		}
		relation, key := cells[columns[0]], formatPairKey(cells[columns[1]], cells[columns[2]])
		if relations.MustParse(relation).Symmetric { // a gold list may have the words in either order
			key = min(key, formatPairKey(cells[columns[2]], cells[columns[1]]))
		}
		gold[pairID{relation, key}], baseWords[pairID{relation, getBaseWord(relation, key)}] = true, true
	}
	if len(gold) == 0 {
		return Standard{}, errors.New("no collocations: " + pairLineFormat)
	}
	classify := func(l List, r row) (correct, judged bool) {
		return gold[pairID{l.Name, r.key}], baseWords[pairID{l.Name, getBaseWord(l.Name, r.key)}]
	}
	return Standard{Name: "gold list", classify: classify}, nil
}

// splitPairLine returns the cleaned cells of a line, including the empty ones. There is at least one.
func splitPairLine(line string) (cells []string) {
	for _, match := range pairCellPattern.FindAllStringSubmatch(line+"\t", -1) {
		cells = append(cells, cleanCell(match[1]))
	}
	return cells
}

// pairCellPattern matches a cell, which may be quoted, and the delimiter after it.
var pairCellPattern = regexp.MustCompile(`( *"(?:[^"]|"")*" *|[^\t,;]*)[\t,;]`)

var pairLineFormat = "a line needs a relation (" + strings.Join(relations.Names, ", ") + "), then the head and the dependent, separated by tabs, commas or semicolons"

// getBaseWord returns the headword under which a dictionary lists the pair.
func getBaseWord(relation, key string) string {
	head, dependent, _ := strings.Cut(key, "\t")
	if relations.MustParse(relation).DependentIsBase {
		return dependent
	}
	return head
}

// cleanCell case-folds a cell and strips the quotes and extra whitespace that a spreadsheet may have added.
func cleanCell(cell string) string {
	cell = strings.TrimSpace(cell)
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
	}
	return strings.Join(strings.Fields(nlp.Fold(cell)), " ")
}
