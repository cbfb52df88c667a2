package eval

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/zeebo/xxh3"

	"termsift/internal/nlp"
	"termsift/internal/output/labels"
	"termsift/internal/text"
)

// Sheet is a header and the rows to be judged. Judging is blind: the sheet omits ranks and scores, and also
// examples, which only listed rows have.
type Sheet [][]string

// NewSheet samples at most sample rows from the rankings of each list. Rows are ordered by the hash of their key,
// so the order is pseudorandom and deterministic.
func NewSheet(lists []List, sample int) (Sheet, error) {
	sheet := Sheet{{"list", "domain", "term", "verdict", "key"}}
	for _, list := range lists {
		rows, err := list.poolRows()
		if err != nil {
			return nil, err
		}
		slices.SortFunc(rows, func(a, b *row) int { return cmp.Compare(xxh3.HashString(a.key), xxh3.HashString(b.key)) })
		seen := map[string]bool{} // deduplicates rows by normalized spelling
		for _, r := range rows {
			if spelling := nlp.NormalizeSpelling(r.key); !seen[spelling] && len(seen) < sample {
				seen[spelling] = true
				sheet = append(sheet, []string{list.Name, list.Domain, replaceTabs(r.text), "", replaceTabs(r.key)})
			}
		}
	}
	return sheet, nil
}

func replaceTabs(key string) string { return strings.ReplaceAll(key, "\t", " ") }

// EncodeText encodes the sheet as delimited text, with the byte-order mark that Excel needs to detect UTF-8.
func (s Sheet) EncodeText(separator rune) ([]byte, error) {
	buffer := bytes.NewBufferString("\uFEFF")
	out := csv.NewWriter(buffer)
	out.Comma = separator
	for _, row := range s {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = labels.EscapeFormula(cell)
		}
		_ = out.Write(cells) // reported by out.Error
	}
	out.Flush()
	return buffer.Bytes(), out.Error()
}

// EncodeWorkbook returns the sheet as an .xlsx file.
func (s Sheet) EncodeWorkbook() ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	name := book.GetSheetName(0)
	if err := book.SetColWidth(name, "C", "C", 40); err != nil {
		return nil, err
	}
	for i, row := range s {
		cell, _ := excelize.CoordinatesToCellName(1, i+1) // SetSheetRow fails if the row is out of range
		if err := book.SetSheetRow(name, cell, &row); err != nil {
			return nil, err
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// extractText returns the text of a file, or the first sheet of a workbook as tab-separated text.
func extractText(content []byte) (string, error) {
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		book, err := excelize.OpenReader(bytes.NewReader(content))
		if err != nil {
			return "", err
		}
		defer book.Close()
		rows, err := book.GetRows(book.GetSheetName(0))
		if err != nil {
			return "", fmt.Errorf("%w; save the sheet as .xlsx or as UTF-8 text", err)
		}
		if content, err = Sheet(rows).EncodeText('\t'); err != nil {
			return "", err
		}
	}
	return text.Decode(string(content))
}
