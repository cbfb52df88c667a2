package office

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

	"termsift/internal/corpus/xmlscan"
)

const (
	maxColumnCount       = 16384 // as in Excel
	maxSharedStringBytes = 1 << 30
)

// Sheet is one worksheet of a workbook.
type Sheet struct {
	Name string

	archive       *Archive
	part          string
	sharedStrings *stringTable
}

// stringTable stores strings contiguously.
type stringTable struct {
	data []byte
	ends []uint32
}

func (t *stringTable) getString(index int) []byte {
	if index < 0 || index >= len(t.ends) {
		return nil
	} else if index == 0 {
		return t.data[:t.ends[0]]
	}
	return t.data[t.ends[index-1]:t.ends[index]]
}

// ListSheets returns the worksheets of an XLSX file in order.
func (a *Archive) ListSheets() (sheets []Sheet, err error) {
	relationships, err := a.readRelationships(a.mainPart)
	if err != nil {
		return nil, err
	}
	table := &stringTable{}
	if parts := relationships.getTargets("sharedStrings"); len(parts) > 0 {
		err = a.scanPart(parts[0], func(scanner *xmlscan.Scanner) {
			if scanner.Name == "si" {
				table.data = append(table.data, readCellText(scanner)...)
				if table.ends = append(table.ends, uint32(len(table.data))); len(table.data)+4*len(table.ends) > maxSharedStringBytes {
					scanner.Fail(fmt.Errorf("its strings exceed %d MB; save it as CSV", maxSharedStringBytes>>20))
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	err = a.scanPart(a.mainPart, func(scanner *xmlscan.Scanner) {
		if part := relationships.targetByID[scanner.GetAttribute(":id")]; scanner.Name == "sheet" && part != "" && a.markVisited(part) {
			sheets = append(sheets, Sheet{scanner.GetAttribute("name"), a, part, table})
		}
	})
	return sheets, err
}

// ReadRows calls emit with the 1-based number and the cells of each row that is not empty, until emit returns an
// error. A formula yields its cached value. cells is valid during the call.
func (s Sheet) ReadRows(emit func(number int, cells [][]byte) error) error {
	var cells [][]byte
	var number int
	return s.archive.scanPart(s.part, func(scanner *xmlscan.Scanner) {
		if scanner.Name != "row" {
			return
		}
		declaredNumber, _ := strconv.Atoi(scanner.GetAttribute("r"))
		number = max(number+1, declaredNumber)
		if cells = s.readCells(scanner, cells[:0]); len(cells) > 0 && scanner.Err() == nil {
			if err := emit(number, cells); err != nil {
				scanner.Fail(err)
			}
		}
	})
}

func (s Sheet) readCells(scanner *xmlscan.Scanner, cells [][]byte) [][]byte {
	column, byteCount := -1, 0
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		if scanner.Kind != xmlscan.Start || scanner.Name != "c" {
			continue
		}
		column = max(column+1, parseColumnIndex(scanner.GetAttribute("r")))
		cellType := scanner.GetAttribute("t")
		value := readCellText(scanner)
		if cellType == "s" && len(value) > 0 {
			index, _ := strconv.Atoi(string(value))
			value = s.sharedStrings.getString(index)
		}
		if len(value) > 0 && cellType != "e" && column < maxColumnCount {
			cells = append(append(cells, make([][]byte, column-len(cells))...), value)
			byteCount += len(value)
			scanner.CheckLength(byteCount)
		}
	}
	if err := s.archive.countBytes(byteCount + len(cells)); err != nil { // a shared string expands at each reference
		scanner.Fail(err)
	}
	return cells
}

// parseColumnIndex returns the 0-based column of a reference such as "AB12", or -1.
func parseColumnIndex(reference string) int {
	number := 0
	for i := 0; i < min(len(reference), 3) && reference[i] >= 'A' && reference[i] <= 'Z'; i++ {
		number = number*26 + int(reference[i]-'A') + 1
	}
	return number - 1
}

// escapePattern matches the escape of a control character, such as _x000D_, or of an underscore.
var escapePattern = regexp.MustCompile(`_x00[0-7][0-9A-Fa-f]_`)

// readCellText returns the value of a cell or a shared string, without formulas and phonetic guides.
func readCellText(scanner *xmlscan.Scanner) (text []byte) {
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		if scanner.Kind == xmlscan.Start && (scanner.Name == "t" || scanner.Name == "v") {
			text = readElementText(scanner, text)
		} else if scanner.Kind == xmlscan.Start && scanner.Name == "rph" {
			scanner.SkipElement()
		}
	}
	if !bytes.Contains(text, []byte("_x00")) {
		return text
	}
	return escapePattern.ReplaceAllFunc(text, func(escape []byte) []byte {
		code, _ := strconv.ParseUint(string(escape[2:6]), 16, 8)
		return []byte{byte(code)}
	})
}

// ReadTextBoxes returns the text of the sheet's drawings.
func (s Sheet) ReadTextBoxes() (string, error) {
	relationships, err := s.archive.readRelationships(s.part)
	if err != nil {
		return "", err
	}
	var builder textBuilder
	err = s.archive.readOOXMLParts(&builder, relationships.getTargets("drawing"))
	return builder.takeText(), err
}
