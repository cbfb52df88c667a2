package shuffle

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"termsift/internal/engine/radix"
	"termsift/internal/storage"
)

// Buffer holds rows in memory, in any order. The zero value is empty and ready.
type Buffer struct {
	arena  []byte
	rows   []rowIndex
	sorter radix.Sorter[rowOffsets]
}

// rowIndex has eight bytes of the row's key as its Key.
type rowIndex = radix.Record[rowOffsets]

type rowOffsets struct{ key, value, end uint32 } // in the arena

const (
	rowIndexBytes = 2 * 24 // with its copy in the radix sort's buffer
	maxArenaBytes = 1 << 30
	// maxRadixDepth bounds the recursion. Keys that share more bytes are compared.
	maxRadixDepth = 64
)

// Add copies a row, whose key must not be empty.
func (b *Buffer) Add(key, value []byte) {
	if size := len(key) + len(value); len(b.arena)+size > cap(b.arena) {
		b.arena = slices.Grow(b.arena, len(b.arena)+size) // append grows by 25%, and would copy four times as much
	}
	if len(b.rows) == cap(b.rows) {
		b.rows = slices.Grow(b.rows, len(b.rows))
	}
	start := uint32(len(b.arena))
	b.arena = append(append(b.arena, key...), value...)
	b.rows = append(b.rows, rowIndex{Value: rowOffsets{start, start + uint32(len(key)), uint32(len(b.arena))}})
}

// FlushSorted moves the rows to the file's open table, in order. Values break ties, so that the same rows
// always give the same bytes: two workers may write one cached file concurrently.
func (b *Buffer) FlushSorted(file *File) {
	b.sortRows(b.rows, 0)
	for _, row := range b.rows {
		file.Add(b.getKey(row), b.getValue(row))
	}
	b.arena, b.rows = b.arena[:0], b.rows[:0]
}

func (b *Buffer) getKey(row rowIndex) []byte   { return b.arena[row.Value.key:row.Value.value] }
func (b *Buffer) getValue(row rowIndex) []byte { return b.arena[row.Value.value:row.Value.end] }

// sortRows sorts rows whose keys, padded with zeros, have the same first depth bytes.
func (b *Buffer) sortRows(rows []rowIndex, depth int) {
	const minRadixLength = 4
	if len(rows) < minRadixLength || depth >= maxRadixDepth {
		slices.SortFunc(rows, func(x, y rowIndex) int {
			if order := bytes.Compare(b.getKey(x), b.getKey(y)); order != 0 {
				return order
			}
			return bytes.Compare(b.getValue(x), b.getValue(y))
		})
		return
	}
	nextDepth := maxRadixDepth // unless some key continues
	for i, row := range rows {
		if key := b.getKey(row); len(key) > depth+8 {
			rows[i].Key, nextDepth = binary.BigEndian.Uint64(key[depth:]), depth+8
		} else {
			var padded [8]byte
			copy(padded[:], key[min(depth, len(key)):])
			rows[i].Key = binary.BigEndian.Uint64(padded[:])
		}
	}
	for b.sorter.Sort(rows); len(rows) > 0; {
		n := radix.CountRun(rows)
		if n > 1 {
			b.sortRows(rows[:n], nextDepth)
		}
		rows = rows[n:]
	}
}

// Sorter is an external sorter: it accepts rows in any order, and spills a sorted table whenever its memory is full.
type Sorter struct {
	ctx     context.Context
	options SpillOptions
	buffer  Buffer
	tables  []Table
	err     error
}

// NewSorter returns an empty sorter.
func NewSorter(ctx context.Context, options SpillOptions) *Sorter {
	return &Sorter{ctx: ctx, options: options}
}

// Add copies a row, whose key must not be empty. Finish returns any error.
func (s *Sorter) Add(key, value []byte) {
	if s.err != nil {
		return
	}
	s.buffer.Add(key, value)
	if size := len(s.buffer.arena) + len(s.buffer.rows)*rowIndexBytes; int64(size) >= min(s.options.Memory/2, maxArenaBytes) {
		s.spillBuffer() // at half the limit, since slices grow by copying
	}
}

// Finish stores the last rows, and returns all the tables.
func (s *Sorter) Finish() ([]Table, error) {
	if s.err == nil && len(s.buffer.rows) > 0 {
		s.spillBuffer()
	}
	return s.tables, s.err
}

func (s *Sorter) spillBuffer() {
	var table Table
	table, s.err = WriteTable(s.ctx, s.options.NewTempPath(), func(file *File) error {
		if storage.IsLocal(file.path) { // it is read back at once, mostly from the page cache
			file.DisableCompression()
		}
		s.buffer.FlushSorted(file)
		return s.ctx.Err()
	})
	s.tables = append(s.tables, table)
}

// ListBlocks returns all rows of each table, for a caller that merges its own sorter's output.
func ListBlocks(tables []Table) []Block {
	blocks := make([]Block, len(tables))
	for i, table := range tables {
		blocks[i] = table.All()
	}
	return blocks
}
