package results

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"termsift/internal/engine/panics"
	"termsift/internal/storage"
	"termsift/internal/text/delimited"
)

// AllRows is the limit of a scan that reads every row.
const AllRows = math.MaxInt

// Row is an unparsed table row whose cells are split on demand, which makes skipping it much faster than parsing it.
type Row struct {
	Number int // 1-based, excluding the header
	header []string
	reader *delimited.Reader
}

// Cell returns the named cell, which is valid until the next row. It is empty if the table has no such column.
func (r *Row) Cell(name string) []byte { return r.reader.Cell(slices.Index(r.header, name)) }

// Int returns the named cell as an integer. An empty cell is 0.
func (r *Row) Int(name string) int64 {
	count, _ := strconv.ParseInt(string(r.Cell(name)), 10, 64)
	return count
}

// ScanRows visits the first limit rows of one of the run's tables.
func ScanRows(ctx context.Context, run *Run, table string, limit int, visit func(*Row)) error {
	path := storage.Join(run.Directory, table)
	file, err := run.openTable(ctx, table)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := delimited.NewReader(file, delimited.Options{Delimiter: '\t'})
	row := Row{header: readHeader(reader), reader: reader}
	for row.Number < limit && reader.Scan() {
		row.Number++
		visit(&row)
	}
	if err := reader.Err(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return ctx.Err()
}

// FilterRows parses the rows that satisfy predicate, among a table's first limit rows.
func FilterRows[T any](ctx context.Context, run *Run, table string, columns []Column[T],
	limit int, predicate func(*Row) bool) ([]T, error) {
	var matches bytes.Buffer
	err := ScanRows(ctx, run, table, limit, func(row *Row) {
		if !predicate(row) {
			return
		}
		if matches.Len() == 0 {
			matches.WriteString(strings.Join(row.header, "\t") + "\n")
		}
		matches.Write(row.reader.Bytes())
	})
	if err != nil || matches.Len() == 0 {
		return nil, err
	}
	var rows []T
	for row, err := range ReadTable(&matches, columns) {
		if err != nil {
			return nil, fmt.Errorf("%s is corrupt: %w", storage.Join(run.Directory, table), err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// MapConcurrently applies transform to up to 16 items at a time, and returns the outputs in input order.
// The concurrency hides the latency of reading files from GCS.
func MapConcurrently[T, R any](items []T, transform func(T) (R, error)) ([]R, error) {
	var group errgroup.Group
	group.SetLimit(16)
	outputs := make([]R, len(items))
	for i, item := range items {
		group.Go(panics.Guard(func() (err error) {
			outputs[i], err = transform(item)
			return err
		}))
	}
	return outputs, group.Wait()
}
