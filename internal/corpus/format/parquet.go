package format

import (
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"

	"termsift/internal/corpus/decode"
)

func init() {
	register(Format{
		Name: "parquet", Extensions: []string{".parquet", ".pq"}, Order: 20, Charset: Binary, Reader: parquetReader{},
		Signature: compileSignature(`PAR1[\x00-\x1f]`),
	})
}

// minParquetBytes approximates the metadata of a small file.
const minParquetBytes = 4 << 10

// parquetReader reads one page per row. It decodes only the mapped columns.
type parquetReader struct{}

func (parquetReader) Read(document *Document, sink Sink) error {
	content, release, err := document.OpenRandomAccess()
	if err != nil {
		return err
	}
	defer release()
	file, err := openParquet(content)
	if err != nil {
		return err
	}
	var names []string
	for _, path := range file.Schema().Columns() {
		name := strings.Join(path, ".")
		if leaf, _ := file.Schema().Lookup(path...); leaf.MaxRepetitionLevel > 0 {
			name += " (a list)"
		}
		names = append(names, name)
	}
	columns, extent := document.Fields.findColumns(names), document.Extent
	if err := document.Fields.validateColumns(columns, names); err != nil && document.IsLaterPart() {
		return nil //nolint:nilerr // the file's first part reports the error
	} else if err != nil && !columns.hasText() {
		return classifyTable(names, proseSample{int(file.NumRows()), int(content.Size()) - minParquetBytes - minProseBytes*int(file.NumRows()), 0}, err)
	} else if err != nil {
		return err
	}
	rowNumber := int64(1)
	for i, group := range file.RowGroups() {
		if offset := getRowGroupOffset(file.Metadata().RowGroups[i]); extent == nil || extent.Start <= offset && offset < extent.End {
			if err := readRowGroup(group, columns, rowNumber, document.Encoding, sink); err != nil {
				return fmt.Errorf("row group %d: %w", i+1, err)
			}
		}
		rowNumber += group.NumRows()
	}
	return nil
}

func (parquetReader) CanSplit([]byte) bool { return true }

// Split selects the row groups that start in the range.
func (parquetReader) Split(content *io.SectionReader, start, end int64) (Extent, error) {
	file, err := openParquet(content)
	if err != nil {
		return Extent{}, err
	}
	findNextGroup := func(offset int64) int64 {
		next := content.Size()
		for _, group := range file.Metadata().RowGroups {
			if groupOffset := getRowGroupOffset(group); groupOffset >= offset {
				next = min(next, groupOffset)
			}
		}
		return next
	}
	if start > 0 {
		start = findNextGroup(start)
	}
	return Extent{Start: start, End: findNextGroup(end), Schema: file.Schema().String()}, nil
}

func openParquet(content *io.SectionReader) (file *parquet.File, err error) {
	defer recoverAsError("invalid Parquet", &err)
	file, err = parquet.OpenFile(content, content.Size(),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(1<<20))
	if err != nil {
		return nil, newRecordError("truncated, or not Parquet", err.Error())
	}
	return file, nil
}

func getRowGroupOffset(group parquetformat.RowGroup) int64 {
	if len(group.Columns) == 0 {
		return 0
	}
	firstColumn := group.Columns[0].MetaData
	if firstColumn.DictionaryPageOffset > 0 {
		return firstColumn.DictionaryPageOffset
	}
	return firstColumn.DataPageOffset
}

func readRowGroup(group parquet.RowGroup, columns columnIndexes, firstRowNumber int64, charsetLabel string, sink Sink) error {
	var cursors [roleCount]*columnCursor
	for role, index := range columns {
		if index >= 0 {
			cursors[role] = &columnCursor{reader: parquet.NewColumnChunkValueReader(group.ColumnChunks()[index])}
			defer cursors[role].reader.Close()
		}
	}
	for rowIndex := range group.NumRows() {
		var values fieldValues
		for role, cursor := range cursors {
			if cursor == nil {
				continue
			}
			var err error
			if values[role], err = cursor.readValue(); err != nil {
				return err
			}
		}
		const rowOverhead = 16 // so that empty rows also count toward the ratio limit
		if err := sink.CountExpandedBytes(rowOverhead + len(values[textRole])); err != nil {
			return err
		}
		record := Record{Err: decode.ErrRecordTooLarge}
		if len(values[textRole]) <= decode.MaxRecordBytes {
			record = values.decodeRecord(charsetLabel)
		}
		if err := sink.Emit(newPosition("row", firstRowNumber+rowIndex), record); err != nil {
			return err
		}
	}
	return nil
}

// columnCursor iterates over a Parquet column's values as strings.
type columnCursor struct {
	reader parquet.ColumnChunkValueReader
	batch  [64]parquet.Value
	unread []parquet.Value
}

func (c *columnCursor) readValue() (text string, err error) {
	defer recoverAsError("invalid Parquet", &err)
	for len(c.unread) == 0 {
		count, err := c.reader.ReadValues(c.batch[:])
		if count == 0 && err != nil {
			return "", decode.ConvertEOF(err)
		}
		c.unread = c.batch[:count]
	}
	value := c.unread[0]
	if c.unread = c.unread[1:]; value.IsNull() {
		return "", nil
	}
	return value.String(), nil
}
