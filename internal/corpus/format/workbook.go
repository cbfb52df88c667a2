package format

import (
	"bytes"
	"errors"
	"strings"
	"unicode"

	"termsift/internal/corpus/office"
)

// readWorkbook reads a sheet with a text column as one page per row, and any other sheet as a page of its cells.
func readWorkbook(archive *office.Archive, fields *Fields, sink Sink) error {
	sheets, err := archive.ListSheets()
	if err != nil {
		return err
	}
	glossaryCount := 0
	for index, sheet := range sheets {
		emit := func(rowNumber int, record Record) error {
			if record.URL == "" && record.ID == "" {
				record.Fragment = "sheet=" + sheet.Name
			}
			return sink.Emit(Position{"row", int64(rowNumber), int64(index)<<32 + int64(rowNumber)}, record)
		}
		header, headerRowNumber, err := findSheetHeader(sheet, fields)
		switch {
		case err != nil:
		case headerRowNumber > 0:
			err = readSheetRows(sheet, header, headerRowNumber, emit)
		case isGlossary(header.names):
			glossaryCount++
		default:
			err = readSheetCells(sheet, emit)
		}
		if err != nil {
			return err
		}
	}
	if glossaryCount > 0 && glossaryCount == len(sheets) {
		return SkippedFileError{"it is a list of terms; to read one of its columns, name that with --text-field"}
	}
	for range glossaryCount {
		if err := sink.Emit(Position{}, Record{SkipReason: "sheet that is a list of terms"}); err != nil {
			return err
		}
	}
	return nil
}

// findSheetHeader applies Fields.FindHeader to the first rows. rowNumber is 0 if the sheet has no text column.
func findSheetHeader(sheet office.Sheet, fields *Fields) (header Header, rowNumber int, err error) {
	const maxRowCount, maxNameBytes = 30, 200
	var head []byte
	var rowNumbers, widths []int
	_ = sheet.ReadRows(func(number int, cells [][]byte) error { // the second pass reports errors
		for _, cell := range cells {
			head = append(append(head, strings.Map(replaceDelimiter, string(cell[:min(len(cell), maxNameBytes)]))...), '\t')
		}
		head[len(head)-1] = '\n'
		if rowNumbers, widths = append(rowNumbers, number), append(widths, len(cells)); len(widths) == maxRowCount {
			return errors.New("the head is complete")
		}
		return nil
	})
	if header, err = fields.FindHeader(head); header.Line == 0 || !header.columns.hasText() {
		return header, 0, nil
	}
	for _, width := range widths[:header.Line-1] {
		if width >= widths[header.Line-1] { // not a title row, so the match is a cell that happens to say "body" or "text"
			return Header{}, 0, nil
		}
	}
	return header, rowNumbers[header.Line-1], err
}

func replaceDelimiter(r rune) rune {
	if r < ' ' || strings.ContainsRune(`",;|`, r) {
		return ' '
	}
	return r
}

func readSheetRows(sheet office.Sheet, header Header, headerRowNumber int, emit func(int, Record) error) error {
	row := make([][]byte, len(header.names))
	return sheet.ReadRows(func(number int, cells [][]byte) error {
		clear(row[copy(row, cells):])
		if number <= headerRowNumber || measureRowWidth(row) == 0 || header.equalsRow(row) {
			return nil
		}
		return emit(number, header.ParseRow(row, ""))
	})
}

// readSheetCells emits each cell that has a letter as a paragraph. A long sheet is a page per ChunkSize bytes.
func readSheetCells(sheet office.Sheet, emit func(int, Record) error) error {
	var text []byte
	var lastRowNumber int
	err := sheet.ReadRows(func(number int, cells [][]byte) error {
		for _, cell := range cells {
			if bytes.ContainsFunc(cell, unicode.IsLetter) {
				text = append(append(text, cell...), "\n\n"...)
			}
		}
		if lastRowNumber = number; len(text) < ChunkSize {
			return nil
		}
		record := Record{Text: strings.ToValidUTF8(string(text), "\uFFFD")}
		text = text[:0]
		return emit(number, record)
	})
	if err != nil {
		return err
	}
	textBoxes, err := sheet.ReadTextBoxes()
	if err != nil {
		return err
	}
	return emit(lastRowNumber+1, Record{Text: strings.ToValidUTF8(string(text), "\uFFFD") + textBoxes})
}
