package results

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"termsift/internal/storage"
	"termsift/internal/text/delimited"
)

// TableWriter writes rows as tab-separated text under a header.
type TableWriter[T any] struct {
	writer  *bufio.Writer
	columns []Column[T]
}

// NewTableWriter writes the header row. Flush reports any error from w.
func NewTableWriter[T any](w io.Writer, columns []Column[T]) *TableWriter[T] {
	table := &TableWriter[T]{bufio.NewWriterSize(w, 128<<10), columns}
	_, _ = table.writer.WriteString(strings.Join(ColumnNames(columns), "\t") + "\n")
	return table
}

// Write adds a row.
func (t *TableWriter[T]) Write(row *T) {
	line := t.writer.AvailableBuffer()
	for _, column := range t.columns {
		line = append(delimited.QuoteLastCell(column.appendText(line, row), len(line)), '\t')
	}
	line[len(line)-1] = '\n'
	_, _ = t.writer.Write(line)
}

// Flush writes buffered rows, and returns the first write error.
func (t *TableWriter[T]) Flush() error { return t.writer.Flush() }

// WriteTable writes a table atomically: path is created only if writeRows succeeds.
func WriteTable[T any](ctx context.Context, path string, columns []Column[T], writeRows func(*TableWriter[T]) error) error {
	file, err := storage.Create(ctx, path)
	if err != nil {
		return err
	}
	defer file.Abort()
	table := NewTableWriter(file, columns)
	if err := writeRows(table); err != nil {
		return err
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return file.Commit()
}

// ReadTable yields the rows of a table, and stops after an error. It matches columns by name:
// the fields of missing columns stay zero, and extra columns and empty lines are ignored.
func ReadTable[T any](input io.Reader, columns []Column[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		reader := delimited.NewReader(input, delimited.Options{Delimiter: '\t', Strict: true})
		header := readHeader(reader)
		columnIndexes := make([]int, len(columns))
		for i, column := range columns {
			columnIndexes[i] = slices.Index(header, column.Name)
		}
		for reader.Scan() {
			if cells := reader.Cells(); len(cells) == 1 && len(cells[0]) == 0 {
				continue
			} else if len(cells) != len(header) {
				yield(*new(T), fmt.Errorf("line %d: %d cells, but the header has %d", reader.Line(), len(cells), len(header)))
				return
			}
			if row, err := parseRow(reader, columns, columnIndexes); !yield(row, err) || err != nil {
				return
			}
		}
		if err := reader.Err(); err != nil {
			yield(*new(T), fmt.Errorf("line %d: %w", reader.Line(), err))
		}
	}
}

// readHeader consumes the first row. It returns nil if there is none.
func readHeader(reader *delimited.Reader) []string {
	if !reader.Scan() {
		return nil
	}
	return reader.Strings()
}

func parseRow[T any](reader *delimited.Reader, columns []Column[T], columnIndexes []int) (row T, err error) {
	for i, column := range columns {
		if err := column.parseCell(&row, string(reader.Cell(columnIndexes[i]))); err != nil {
			return *new(T), fmt.Errorf("line %d, column %s: %w", reader.Line(), column.Name, err)
		}
	}
	return row, nil
}
