package export

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// columnWidths are in characters. Numeric columns use numberWidth.
var columnWidths = map[string]float64{
	"rank": 8, "term": 32, "key": 28, "variants": 28, "head": 18, "dependent": 18, "wording": 28, "example": 90, "source": 40,
	"headword": 32, "equivalent": 28, "definition": 70, "context": 70, "en": 32, "zh": 24, "alternatives": 32, "example_en": 70, "example_zh": 70,
}

const numberWidth = 13

// writeXLSX writes one sheet per list. Text cells have the string type, so none is parsed as a formula or a date.
func (t table[T]) writeXLSX(w io.Writer) error {
	for _, list := range t.lists {
		if list.maxRows >= excelize.TotalRows {
			return fmt.Errorf("%s has %d rows, and a sheet holds %d; use --top, or export csv or parquet",
				strings.Join(list.labels, " "), list.maxRows, excelize.TotalRows-1)
		}
	}
	book := excelize.NewFile().SetZipWriter(newZipWriter)
	defer book.Close()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	usedNames := map[string]bool{"history": true} // reserved by Excel
	for i, list := range t.lists {
		name := allocateSheetName(strings.Join(list.labels, " "), usedNames)
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), name)
		} else {
			_, err = book.NewSheet(name)
		}
		if err == nil {
			err = t.writeSheet(book, name, bold, list)
		}
		if err != nil {
			return err
		}
	}
	return book.Write(w)
}

// newZipWriter compresses with a faster implementation of Deflate than the standard library's.
func newZipWriter(w io.Writer) excelize.ZipWriter {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(member io.Writer) (io.WriteCloser, error) { return flate.NewWriter(member, 4) })
	return archive
}

func (t table[T]) writeSheet(book *excelize.File, name string, headerStyle int, list list[T]) error {
	lastHeaderCell, _ := excelize.CoordinatesToCellName(len(t.columns), 1) // always in range
	if err := book.AutoFilter(name, "A1:"+lastHeaderCell, nil); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	cells := make([]any, len(t.columns))
	for i, column := range t.columns {
		cells[i] = excelize.Cell{StyleID: headerStyle, Value: column.Name}
		if err := sheet.SetColWidth(i+1, i+1, cmp.Or(columnWidths[column.Name], numberWidth)); err != nil {
			return err
		}
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	if err := sheet.SetRow("A1", cells); err != nil {
		return err
	}
	number := 1
	for row, err := range list.rows {
		if err != nil {
			return err
		}
		for i, column := range t.columns {
			if cells[i] = column.Value(&row); cells[i] == "" {
				cells[i] = nil
			}
		}
		number++
		if err := sheet.SetRow("A"+strconv.Itoa(number), cells); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

var invalidSheetNameChars = regexp.MustCompile(`[:\\/?*\[\]'\pC]`)

// allocateSheetName converts label to a valid sheet name that is unique case-insensitively, and adds it to
// usedNames.
func allocateSheetName(label string, usedNames map[string]bool) string {
	base := []rune(cmp.Or(strings.TrimSpace(invalidSheetNameChars.ReplaceAllString(label, "_")), "_"))
	for number, suffix := 2, ""; ; number, suffix = number+1, fmt.Sprintf(" (%d)", number) {
		for len(utf16.Encode(base))+len(suffix) > excelize.MaxSheetNameLength {
			base = base[:len(base)-1]
		}
		if name := string(base) + suffix; !usedNames[strings.ToLower(name)] {
			usedNames[strings.ToLower(name)] = true
			return name
		}
	}
}
