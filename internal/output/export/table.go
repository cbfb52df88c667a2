package export

import (
	"encoding/csv"
	"io"
	"slices"

	"termsift/internal/output/labels"
	"termsift/internal/output/results"
)

// table is a set of lists with the same columns. In single-table formats, the label columns identify each row's
// list.
type table[T any] struct {
	labels  []string
	columns []results.Column[T]
	lists   []list[T]
}

func writeTable[T any](w io.Writer, format string, t table[T]) error {
	switch format {
	case "xlsx":
		return t.writeXLSX(w)
	case "parquet":
		return t.writeParquet(w)
	}
	return t.writeCSV(w)
}

func (t table[T]) getHeader() []string {
	return slices.Concat(t.labels, results.ColumnNames(t.columns))
}

// writeCSV writes a byte-order mark, which Excel needs to detect UTF-8, and escapes text that would parse as a
// formula.
func (t table[T]) writeCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	cells := t.getHeader()
	_ = out.Write(cells) // reported by out.Error
	for _, list := range t.lists {
		for i, label := range list.labels {
			cells[i] = labels.EscapeFormula(label)
		}
		for row, err := range list.rows {
			if err != nil {
				return err
			}
			for i, column := range t.columns {
				if text, isText := column.Value(&row).(string); isText {
					cells[len(t.labels)+i] = labels.EscapeFormula(text)
				} else {
					cells[len(t.labels)+i] = column.Text(&row)
				}
			}
			_ = out.Write(cells)
		}
	}
	out.Flush()
	return out.Error()
}
