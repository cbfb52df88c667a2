// Package delimited reads CSV and TSV.
//
// A cell is quoted only if its closing quote is followed by a delimiter or the end of the row; any other quote is
// literal. encoding/csv either rejects TSV that was written without quoting or, with LazyQuotes, merges the rows
// after a stray quote into one cell.
//
// Cells are split on demand, so a filter that inspects one column does not pay for the others.
package delimited

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
)

// MaxColumns is the maximum number of cells in a row, as in a spreadsheet.
const MaxColumns = 1 << 14

// The syntax errors that Reader.Err returns.
var (
	ErrUnclosedQuote  = errors.New("a quoted cell has no closing quote")
	ErrStrayQuote     = errors.New("a quote neither opens nor closes a cell") // only with Options.Strict
	ErrTooManyColumns = errors.New("a row has more than 16,384 columns")
)

// Options describes the input's dialect.
type Options struct {
	Delimiter   byte
	Terminator  byte // ends a row; the default is '\n', which also matches "\r\n"
	MaxRowBytes int  // a longer row fails with bufio.ErrTooLong; the default is 2 GiB
	ColumnCount int  // if known, it identifies a stray quote that a later one appears to close
	Strict      bool // a stray quote is an error, and trailing NUL bytes are kept
}

// Reader iterates over rows, including empty ones. The slices that it returns are valid until the next Scan.
type Reader struct {
	scanner *bufio.Scanner
	options Options

	cells     [][]byte // the cells split so far
	unsplit   []byte   // the remainder of the row, without the terminator
	hasMore   bool     // whether unsplit holds another cell, possibly an empty one
	isLiteral bool     // the row's quotes are all text
	line      int64
	lineCount int64 // lines consumed, including those of the current row
}

// NewReader returns a Reader positioned before the first row of input.
func NewReader(input io.Reader, options Options) *Reader {
	options.Terminator = cmp.Or(options.Terminator, '\n')
	r := &Reader{scanner: bufio.NewScanner(fullReader{input}), options: options}
	r.scanner.Buffer(make([]byte, 16<<10), cmp.Or(options.MaxRowBytes, math.MaxInt32))
	r.scanner.Split(r.splitRow)
	return r
}

// Scan advances to the next row. It returns false at the end of the input or on an error.
func (r *Reader) Scan() bool {
	r.line = r.lineCount + 1
	return r.scanner.Scan()
}

// Err returns the error that stopped Scan, or nil at the end of the input.
func (r *Reader) Err() error { return r.scanner.Err() }

// Line returns the 1-based line on which the current row starts or, after an error, the row that failed.
func (r *Reader) Line() int64 { return r.line }

// Bytes returns the unparsed row, including its terminator. It is never empty.
func (r *Reader) Bytes() []byte { return r.scanner.Bytes() }

// Cell returns the cell at index, or nil if the row has no such cell.
func (r *Reader) Cell(index int) []byte {
	r.splitCells(index + 1)
	if index < 0 || index >= len(r.cells) {
		return nil
	}
	return r.cells[index]
}

// Cells returns all cells of the row. An empty line has one empty cell.
func (r *Reader) Cells() [][]byte {
	r.splitCells(MaxColumns)
	return r.cells
}

// Strings returns a copy of Cells, which remains valid after the next Scan.
func (r *Reader) Strings() []string {
	cells := make([]string, len(r.Cells()))
	for i, cell := range r.cells {
		cells[i] = string(cell)
	}
	return cells
}

// splitRow is the scanner's bufio.SplitFunc.
func (r *Reader) splitRow(data []byte, atEOF bool) (advance int, row []byte, err error) {
	end, quotedLineCount, err := r.findRowEnd(data, atEOF)
	if err != nil || len(data) == 0 || end == len(data) && !atEOF {
		return 0, nil, err
	}
	r.cells, r.unsplit, r.hasMore = r.cells[:0], data[:end], true
	if end >= MaxColumns {
		if r.splitCells(MaxColumns); r.hasMore {
			return 0, nil, ErrTooManyColumns
		}
	}
	r.lineCount += int64(1 + quotedLineCount)
	row = data[:min(end+1, len(data))]
	return len(row), row, nil
}

// findRowEnd returns the index of the first row's terminator, or len(data) if data has none, and the number of
// terminators inside quoted cells. It parses only the cells that contain a quote.
func (r *Reader) findRowEnd(data []byte, atEOF bool) (end, quotedLineCount int, err error) {
	delimiter, terminator := r.options.Delimiter, r.options.Terminator
	r.isLiteral = false
	for offset, lineEnd := 0, -1; ; offset++ {
		if lineEnd < offset {
			lineEnd = offset + findByteOrEnd(data[offset:], terminator)
		}
		quoteIndex := bytes.IndexByte(data[offset:lineEnd], '"')
		if quoteIndex < 0 {
			return lineEnd, quotedLineCount, nil
		}
		offset += bytes.LastIndexByte(data[offset:offset+quoteIndex], delimiter) + 1
		content, width, isUnclosed := r.parseQuotedCell(data[offset:])
		switch {
		case width > 0 && quotedLineCount == 0 && r.spansCompleteRows(data, content, offset+width):
			r.isLiteral = true
			return lineEnd, 0, nil
		case width > 0:
			quotedLineCount += bytes.Count(content, []byte{terminator})
		case isUnclosed && !atEOF:
			return len(data), 0, nil
		// TSV that ends with a complete line is not truncated: its quote opens a multi-paragraph quotation.
		case isUnclosed && (r.options.Strict || delimiter != '\t' || data[len(data)-1] != terminator):
			return 0, 0, ErrUnclosedQuote
		case r.options.Strict:
			return 0, 0, ErrStrayQuote
		default:
			width = findByteOrEnd(data[offset:lineEnd], delimiter)
		}
		if offset += width; offset == len(data) || data[offset] == terminator {
			return offset, quotedLineCount, nil
		}
	}
}

// spansCompleteRows reports whether the quoted cell with content, which ends at data[end], lies between two stray
// quotes: it contains delimiters, and the lines that it touches are rows of Options.ColumnCount cells by themselves.
// Prose has commas but few tabs, so CSV needs more evidence: four lines, all complete, with no space in the first cell.
func (r *Reader) spansCompleteRows(data, content []byte, end int) bool {
	delimiter, terminator := []byte{r.options.Delimiter}, []byte{r.options.Terminator}
	isTSV := r.options.Delimiter == '\t'
	if r.options.ColumnCount < 2 || !bytes.Contains(content, delimiter) || !isTSV && !bytes.Contains(content, terminator) {
		return false
	}
	lineCount, completeCount := 0, 0
	for line := range bytes.SplitSeq(data[:end+findByteOrEnd(data[end:], r.options.Terminator)], terminator) {
		firstCell, _, _ := bytes.Cut(line, delimiter)
		switch {
		case bytes.Count(line, delimiter) == r.options.ColumnCount-1 && (isTSV || !bytes.Contains(firstCell, []byte(" "))):
			completeCount++
		case lineCount == 0 || !isTSV:
			return false
		case len(bytes.TrimSpace(line)) == 0:
			continue
		}
		lineCount++
	}
	return isTSV && 4*completeCount >= 3*lineCount || !isTSV && lineCount >= 4
}

// splitCells extends r.cells to cellCount cells, or to the end of the row.
func (r *Reader) splitCells(cellCount int) {
	for r.hasMore && len(r.cells) < cellCount {
		cell, width, _ := r.parseQuotedCell(r.unsplit)
		if width == 0 || r.isLiteral {
			width = findByteOrEnd(r.unsplit, r.options.Delimiter)
			cell = r.unsplit[:width]
			for len(cell) > 0 && r.isPadding(cell[len(cell)-1]) {
				cell = cell[:len(cell)-1]
			}
		} else if bytes.IndexByte(cell, '"') >= 0 {
			cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
		}
		r.cells = append(r.cells, cell)
		if r.hasMore = width < len(r.unsplit); r.hasMore {
			r.unsplit = r.unsplit[width+1:]
		}
	}
}

// parseQuotedCell returns the still-escaped content of the quoted cell at the start of data, and the cell's width
// including quotes and surrounding spaces. width is 0 if data does not start with a quoted cell.
func (r *Reader) parseQuotedCell(data []byte) (content []byte, width int, isUnclosed bool) {
	start := 0
	for start < len(data) && data[start] == ' ' {
		start++
	}
	if start == len(data) || data[start] != '"' {
		return nil, 0, false
	}
	end := start + 1
	for ; ; end += 2 {
		if end += findByteOrEnd(data[end:], '"'); end == len(data) {
			return nil, 0, true
		}
		if end+1 == len(data) || data[end+1] != '"' {
			break
		}
	}
	width = end + 1
	for width < len(data) && data[width] != r.options.Terminator && (data[width] == ' ' || r.isPadding(data[width])) {
		width++
	}
	if width < len(data) && data[width] != r.options.Delimiter && data[width] != r.options.Terminator {
		return nil, 0, false
	}
	return data[start+1 : end], width, false
}

// isPadding reports whether b is dropped from the end of a cell.
func (r *Reader) isPadding(b byte) bool { return b == '\r' || b == 0 && !r.options.Strict }

func findByteOrEnd(data []byte, b byte) int {
	if index := bytes.IndexByte(data, b); index >= 0 {
		return index
	}
	return len(data)
}

// fullReader fills the scanner's buffer on every Read, so that a long row is reparsed only when the buffer doubles.
type fullReader struct{ io.Reader }

func (f fullReader) Read(buffer []byte) (total int, err error) {
	for total < len(buffer) && err == nil {
		var count int
		count, err = f.Reader.Read(buffer[total:])
		total += count
	}
	return total, err
}
