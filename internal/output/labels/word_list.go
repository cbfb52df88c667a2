package labels

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"termsift/internal/nlp"
	"termsift/internal/text/delimited"
)

// layoutSampleLines is the number of non-empty lines from which a table's layout is detected.
const layoutSampleLines = 1000

var (
	// identifierPattern matches a number or a row identifier, such as 12, 3.5 or T-001.
	identifierPattern = regexp.MustCompile(`^([A-Za-z]{0,4}[-_#]?0\d+|[A-Za-z]{1,4}[-_#]\d+|#?\d[\d.,)]*)$`)
	markupPattern     = regexp.MustCompile(`^<(\?xml|!|[A-Za-z][\w:]*(\s+[\w:]+=|>\s*<))`)
)

// ScanWordList calls visit for each term of a TBX file or of a delimited table; tag is empty if the row has none.
// isStructured is false for a list of lines that each begin with a term, which the caller parses.
func ScanWordList(text string, visit func(term, tag string)) (isStructured bool, err error) {
	switch trimmed := strings.TrimSpace(text); {
	case markupPattern.MatchString(trimmed):
		return true, scanTBX(trimmed, visit)
	case strings.HasPrefix(trimmed, "PK\x03\x04"), strings.HasPrefix(trimmed, "PAR1"), strings.HasPrefix(trimmed, `{\rtf`),
		strings.HasPrefix(trimmed, `{"`), strings.IndexAny(trimmed, "[{") == 0 && json.Valid([]byte(trimmed)):
		return true, errors.New("a workbook, a document or JSON is not a word list: save the terms as CSV, as TBX or one per line")
	}
	layout, isTable := detectLayout(text)
	if !isTable {
		return false, nil
	}
	return true, layout.scanRows(text, visit)
}

func scanTBX(text string, visit func(term, tag string)) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // text is already UTF-8
	var term strings.Builder
	isInTerm, termCount := false, 0
	for {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && termCount == 0:
			return errors.New("the XML has no <term> element: expected a TBX file, a table or one term per line")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("not a valid TBX file: %w", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			isInTerm = isInTerm || token.Name.Local == "term"
		case xml.CharData:
			if isInTerm {
				term.Write(token)
			}
		case xml.EndElement:
			if token.Name.Local == "term" {
				visit(term.String(), "")
				isInTerm, termCount = false, termCount+1
				term.Reset()
			}
		}
	}
}

// tableLayout locates the terms of a delimited table.
type tableLayout struct {
	delimiter   string
	bodyOffset  int // the byte offset of the first row below the header
	termColumns []int
	tagColumn   int // -1 if there is none
}

// detectLayout finds a header that names the term columns or, failing that, the first column that is not numeric.
func detectLayout(text string) (layout tableLayout, isTable bool) {
	var lines []string
	var endOffsets []int
	offset := 0
	for line := range strings.Lines(text) {
		if offset += len(line); strings.TrimSpace(line) == "" || strings.HasPrefix(line, "# ") {
			continue
		}
		if lines, endOffsets = append(lines, line), append(endOffsets, offset); len(lines) == layoutSampleLines {
			break
		}
	}
	header, headerIndex, isCertain := findHeader(lines)
	if headerIndex >= 0 {
		header.bodyOffset = endOffsets[headerIndex]
	}
	if isCertain {
		return header, true
	}
	for _, delimiter := range wordListDelimiters {
		rows := make([][]string, 0, len(lines))
		for _, line := range lines {
			if cells := splitCells(line, delimiter); len(cells) > 1 {
				rows = append(rows, cells)
			}
		}
		if 2*len(rows) <= len(lines) {
			continue
		}
		if layout = inferLayout(rows, delimiter); header.delimiter == delimiter {
			if layout.termColumns[0] > 0 { // the rows are numbered, and the header is not
				return header, true
			}
			// The line may be a header or an entry, so the terms of both interpretations are read.
			layout.termColumns = slices.Compact(append([]int{0}, header.termColumns...))
		}
		return layout, delimiter != "\t" || slices.Max(layout.termColumns) > 0
	}
	return layout, false
}

var wordListDelimiters = []string{"\t", ";", ",", "，"}

// splitCells splits a line for layout detection, which need not handle a delimiter inside quotes.
func splitCells(line, delimiter string) []string {
	cells := strings.Split(line, delimiter)
	for i, cell := range cells {
		cells[i] = nlp.Fold(strings.Trim(strings.TrimSpace(cell), `"`))
	}
	return cells
}

// tagPattern matches a jieba or universal tag, in lowercase.
var tagPattern = regexp.MustCompile(`^([a-z]{1,3}|noun|propn|verb)$`)

// inferLayout returns the layout of rows that have no known header.
func inferLayout(rows [][]string, delimiter string) tableLayout {
	isMostly := func(column int, matches func(string) bool) bool {
		matchCount := 0
		for _, cells := range rows {
			if column < len(cells) && matches(cells[column]) {
				matchCount++
			}
		}
		return 2*matchCount >= len(rows)
	}
	layout, column, lastColumn := tableLayout{delimiter: delimiter, tagColumn: -1}, 0, len(rows[len(rows)-1])-1
	for column < lastColumn && isMostly(column, func(cell string) bool { return cell == "" || identifierPattern.MatchString(cell) }) {
		column++
	}
	if layout.termColumns = []int{column}; column < lastColumn && isMostly(lastColumn, tagPattern.MatchString) {
		layout.tagColumn = lastColumn
	} else if len(rows) == 1 && delimiter != "\t" && lastColumn > 1 { // one line of terms
		for column++; column <= lastColumn; column++ {
			layout.termColumns = append(layout.termColumns, column)
		}
	}
	return layout
}

func (l tableLayout) scanRows(text string, visit func(term, tag string)) error {
	body, delimiter := text[l.bodyOffset:], l.delimiter
	if len(delimiter) > 1 {
		body, delimiter = strings.ReplaceAll(body, delimiter, ","), ","
	}
	reader := delimited.NewReader(strings.NewReader(body), delimited.Options{Delimiter: delimiter[0]})
	termCount, rowCount := 0, 0
	for reader.Scan() {
		if line := string(reader.Bytes()); strings.HasPrefix(line, "# ") || strings.Trim(line, " \n"+delimiter) == "" {
			continue
		}
		rowCount++
		for _, column := range l.termColumns {
			if term := unescapeFormula(strings.TrimSpace(string(reader.Cell(column)))); term != "" {
				termCount++
				visit(term, strings.TrimSpace(string(reader.Cell(l.tagColumn))))
			}
		}
	}
	if err := reader.Err(); err != nil {
		return fmt.Errorf("line %d: %w", int64(strings.Count(text[:l.bodyOffset], "\n"))+reader.Line(), err)
	} else if termCount == 0 && rowCount > 0 {
		return fmt.Errorf(`column %d is empty: name the column of terms "term" in a header`, l.termColumns[0]+1)
	}
	return nil
}
