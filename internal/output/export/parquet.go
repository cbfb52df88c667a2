package export

import (
	"io"
	"reflect"
	"strconv"

	"github.com/parquet-go/parquet-go"
)

func (t table[T]) writeParquet(w io.Writer) error {
	out := parquet.NewWriter(w, t.buildSchema(), parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(100_000))
	var values parquet.Row
	appendCell := func(cell any) {
		definitionLevel := 0
		if cell != nil {
			definitionLevel = 1
		}
		values = append(values, parquet.ValueOf(cell).Level(0, definitionLevel, len(values)))
	}
	for _, list := range t.lists {
		for row, err := range list.rows {
			if err != nil {
				return err
			}
			values = values[:0]
			for _, label := range list.labels {
				appendCell(label)
			}
			for _, column := range t.columns {
				appendCell(column.Value(&row))
			}
			if _, err := out.WriteRows([]parquet.Row{values}); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

// buildSchema returns the table's columns in order, all optional. It uses a struct type because a parquet.Group
// would sort the columns by name.
func (t table[T]) buildSchema() *parquet.Schema {
	var fields []reflect.StructField
	for i, name := range t.getHeader() {
		var cell any = ""
		if i >= len(t.labels) {
			cell = t.columns[i-len(t.labels)].Value(new(T))
		}
		if name == "pages" {
			cell = int64(0)
		} else if cell == nil { // all other nullable columns are float scores
			cell = 0.0
		}
		fields = append(fields, reflect.StructField{
			Name: "Column" + strconv.Itoa(i),
			Type: reflect.PointerTo(reflect.TypeOf(cell)),
			Tag:  reflect.StructTag(`parquet:"` + name + `"`),
		})
	}
	return parquet.NewSchema("termsift", parquet.SchemaOf(reflect.New(reflect.StructOf(fields)).Interface()))
}
