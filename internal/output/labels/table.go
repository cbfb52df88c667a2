package labels

import (
	"fmt"
	"slices"
	"strings"

	"termsift/internal/text"
	"termsift/internal/text/delimited"
)

// table is a header with lowercase column names, and the rows below it.
type table struct {
	header []string
	rows   []tableRow
}

type tableRow struct {
	line  int64
	cells []string
}

// maxTitleLines is the maximum number of lines before the header.
const maxTitleLines = 10

// decodeTable decodes a file's content, and returns its table and its text.
func decodeTable(content string) (table, string, error) {
	decoded, err := text.Decode(content)
	if err != nil {
		return table{}, "", err
	}
	parsed, err := findTable(decoded)
	return parsed, decoded, err
}

// findTable takes as the header the first line with several columns, one of which is "term" or "key".
// Without such a line the table is empty.
func findTable(content string) (table, error) {
	var titleLineCount int64
	for line := range strings.Lines(content) {
		for _, delimiter := range "\t,;" {
			header := strings.Split(strings.ToLower(line), string(delimiter))
			for i, name := range header {
				header[i] = strings.Trim(strings.TrimSpace(name), `"`)
			}
			if t := (table{header: header}); len(header) > 1 && (t.hasColumn("term") || t.hasColumn("key")) {
				err := t.readRows(content[len(line):], byte(delimiter), titleLineCount+1)
				return t, err
			}
		}
		if content, titleLineCount = content[len(line):], titleLineCount+1; titleLineCount > maxTitleLines {
			break
		}
	}
	return table{}, nil
}

// readRows parses body, which follows lineOffset lines of the file.
func (t *table) readRows(body string, delimiter byte, lineOffset int64) error {
	reader := delimited.NewReader(strings.NewReader(body), delimited.Options{Delimiter: delimiter, Strict: true})
	for reader.Scan() {
		t.rows = append(t.rows, tableRow{lineOffset + reader.Line(), reader.Strings()})
	}
	if err := reader.Err(); err != nil {
		return fmt.Errorf("line %d: %w; enclose a cell that contains a quote in quotes, and double the inner quote", lineOffset+reader.Line(), err)
	}
	return nil
}

func (t table) hasColumn(column string) bool { return slices.Contains(t.header, column) }

func (t table) getCell(row tableRow, column string) string {
	i := slices.Index(t.header, column)
	if i < 0 || i >= len(row.cells) {
		return ""
	}
	return unescapeFormula(strings.TrimSpace(row.cells[i]))
}

func unescapeFormula(cell string) string {
	if unescaped, ok := strings.CutPrefix(cell, "'"); ok && EscapeFormula(unescaped) == cell {
		return unescaped
	}
	return cell
}

// EscapeFormula prefixes an apostrophe to a cell that a spreadsheet would evaluate as a formula.
// The readers in this package remove the prefix.
func EscapeFormula(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
