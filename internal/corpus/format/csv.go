package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/text/delimited"
)

func init() {
	register(Format{Name: "csv", Extensions: []string{".csv"}, Order: 70, Reader: csvReader{}})
	register(Format{
		Name: "tsv", Extensions: []string{".tsv", ".tab"}, Order: 80, Reader: csvReader{},
		// Spreadsheets save tab-separated text as .txt.
		Signature: compileSignature(`(?i)([\w" .-]{0,40}\t)+"?text"?[\t\r\n]|"?(?i:text)"?\t\w`),
	})
}

// csvReader reads one page per row of CSV or TSV. The delimiter is detected from the header.
type csvReader struct{}

func (csvReader) Read(document *Document, sink Sink) error {
	head, _ := document.Input.Peek(decode.HeadSize)
	header, err := document.Fields.FindHeader(head)
	if err != nil && !header.columns.hasText() {
		return classifyTable(header.names, header.measureProse(head), err)
	} else if err != nil {
		return err
	}
	rows := header.NewRowReader(document.Input)
	for rows.Scan() {
		if !header.IsDataRow(rows) || header.equalsRow(rows.Cells()) {
			continue
		}
		record := header.ParseRow(rows.Cells(), document.Encoding)
		record.ByteCount = len(rows.Bytes())
		if err := sink.Emit(newPosition("line", rows.Line()), record); err != nil {
			return err
		}
	}
	switch err = rows.Err(); {
	case err == nil:
		return nil
	case errors.Is(err, bufio.ErrTooLong):
		err = decode.ErrRecordTooLarge
	case errors.Is(err, delimited.ErrUnclosedQuote):
		err = decode.ErrTruncated
	}
	return fmt.Errorf("line %d: %w", rows.Line(), err)
}

// detectRowTerminator inspects the first row only: spreadsheets on macOS end rows with CR, but use LF inside cells.
func detectRowTerminator(head []byte) byte {
	if i := bytes.IndexAny(head, "\r\n"); i >= 0 && !bytes.HasPrefix(bytes.TrimLeft(head[i:], "\r"), []byte("\n")) {
		return '\r'
	}
	return '\n'
}

// Header is the row that names a table's columns, and the table's dialect.
type Header struct {
	Line                  int64 // 0 if the table is empty
	delimiter, terminator byte
	names                 []string
	columns               columnIndexes
}

// noDelimiter is the delimiter of a single-column table, in which spreadsheets may leave commas unquoted.
const noDelimiter = '\x1f'

// maxColumnNameBytes is the length above which a cell is text, rather than a name or a label.
const maxColumnNameBytes = 40

// FindHeader selects the row and the delimiter that yield a text column and the most other known columns; title rows
// may precede it. If there is no text column, the error lists the cells of the widest row.
func (f *Fields) FindHeader(head []byte) (Header, error) {
	const maxTitleRows = 30
	terminator := detectRowTerminator(head)
	best, bestScore := Header{delimiter: ',', terminator: terminator}, 0
	for _, delimiter := range []byte{noDelimiter, ',', '\t', ';', '|'} {
		dialect := Header{delimiter: delimiter, terminator: terminator}
		rows := dialect.NewRowReader(bytes.NewReader(head))
		for rowIndex, maxWidth := 0, 0; rowIndex < maxTitleRows && rows.Scan(); rowIndex++ {
			header := dialect
			header.Line = rows.Line()
			for _, cell := range rows.Cells() {
				header.names = append(header.names, decode.SanitizeName(string(cell)))
			}
			header.columns = f.findColumns(header.names)
			width := measureRowWidth(rows.Cells())
			if width <= maxWidth && header.columns[textRole] >= 0 && header.columns.countMatches() == 1 && !header.hasLongText(head) {
				continue // a data row with a cell such as "text" or "body"
			}
			maxWidth = max(maxWidth, width)
			score := header.columns.countMatches()<<20 + min(width, 1)
			if header.columns.hasText() {
				score += 1<<30 + len(header.names)
			} else if !slices.ContainsFunc(header.names, func(name string) bool { return len(name) > maxColumnNameBytes }) {
				score += width
			}
			if score > bestScore {
				best, bestScore = header, score
			}
		}
	}
	if bestScore == 0 {
		return best, nil
	}
	return best, f.validateColumns(best.columns, best.names)
}

// hasLongText reports whether the text column has a cell of more than maxColumnNameBytes below the header.
func (h Header) hasLongText(head []byte) bool {
	for rows := h.NewRowReader(bytes.NewReader(head)); rows.Scan(); {
		if rows.Line() > h.Line && len(rows.Cell(h.columns[textRole])) > maxColumnNameBytes {
			return true
		}
	}
	return false
}

// NewRowReader reads input, from the start of the table, in the header's dialect.
func (h Header) NewRowReader(input io.Reader) *delimited.Reader {
	return delimited.NewReader(input, delimited.Options{Delimiter: h.delimiter, Terminator: h.terminator, MaxRowBytes: decode.MaxRecordBytes, ColumnCount: len(h.names)})
}

// IsDataRow reports whether the current row is below the header and not blank.
func (h Header) IsDataRow(rows *delimited.Reader) bool {
	return rows.Line() > h.Line && measureRowWidth(rows.Cells()) > 0
}

// measureRowWidth returns the number of cells, excluding trailing blank ones.
func measureRowWidth(cells [][]byte) int {
	width := len(cells)
	for width > 0 && len(bytes.TrimSpace(cells[width-1])) == 0 {
		width--
	}
	return width
}

// equalsRow detects the repeated headers of concatenated files.
func (h Header) equalsRow(cells [][]byte) bool {
	return slices.EqualFunc(cells, h.names, func(cell []byte, name string) bool {
		return len(cell) < len(name)+8 && strings.Trim(decode.SanitizeName(string(cell)), `"`) == name
	})
}

// ParseRow converts a data row to a Record. charsetLabel, if set, applies to cells that are not UTF-8.
func (h Header) ParseRow(cells [][]byte, charsetLabel string) Record {
	if measureRowWidth(cells) > len(h.names) || len(cells) <= h.columns[textRole] {
		return Record{Err: newRecordError("wrong number of columns", fmt.Sprintf(
			"the row has %d and the header %d; a cell with a delimiter or a line break needs quotes", len(cells), len(h.names)))}
	}
	var values fieldValues
	for role, index := range h.columns {
		if index >= 0 && index < len(cells) {
			values[role] = string(cells[index])
		}
	}
	return values.decodeRecord(charsetLabel)
}
