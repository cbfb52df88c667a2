package results

import (
	"slices"
	"strconv"
	"strings"

	"termsift/internal/mining"
)

// Column is one column of a table of T.
type Column[T any] struct {
	Name  string
	field func(*T) any // a pointer to the row's field
}

// optionalCount is a count whose zero value means unknown, and is written as an empty cell.
type optionalCount int64

func newColumn[T any](name string, field func(*T) any) Column[T] { return Column[T]{name, field} }

func selectColumns[T any](columns []Column[T], names ...string) []Column[T] {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column[T]) bool { return !slices.Contains(names, c.Name) })
}

// Value returns the row's cell as a string, an int64 or a float64, or nil for an unknown number.
func (c Column[T]) Value(row *T) any {
	switch field := c.field(row).(type) {
	case *string:
		return *field
	case *[]string:
		return strings.Join(*field, VariantSeparator)
	case *int64:
		return *field
	case *float64:
		return *field
	case *optionalCount:
		if *field != 0 {
			return int64(*field)
		}
	case *mining.Optional:
		if field.Known {
			return field.Value
		}
	}
	return nil
}

// Text returns the row's cell as it is written to a table.
func (c Column[T]) Text(row *T) string { return string(c.appendText(nil, row)) }

func (c Column[T]) appendText(out []byte, row *T) []byte {
	switch field := c.field(row).(type) {
	case *string:
		return append(out, *field...)
	case *[]string:
		return append(out, strings.Join(*field, VariantSeparator)...)
	case *int64:
		return strconv.AppendInt(out, *field, 10)
	case *float64:
		return mining.AppendScore(out, *field)
	case *optionalCount:
		if *field != 0 {
			return strconv.AppendInt(out, int64(*field), 10)
		}
	case *mining.Optional:
		if field.Known {
			return mining.AppendScore(out, field.Value)
		}
	}
	return out
}

func (c Column[T]) parseCell(row *T, cell string) (err error) {
	if cell == "" {
		return nil
	}
	switch field := c.field(row).(type) {
	case *string:
		*field = cell
	case *[]string:
		*field = strings.Split(cell, VariantSeparator)
	case *int64:
		*field, err = strconv.ParseInt(cell, 10, 64)
	case *float64:
		*field, err = strconv.ParseFloat(cell, 64)
	case *optionalCount:
		*(*int64)(field), err = strconv.ParseInt(cell, 10, 64)
	case *mining.Optional:
		field.Value, err = strconv.ParseFloat(cell, 64)
		field.Known = true
	}
	return err
}
