// Package radix sorts records by integer keys, several times as fast as a comparison sort.
package radix

import (
	"math"
	"math/bits"
	"slices"
)

// Record is a key and its payload.
type Record[T any] struct {
	Key   uint64
	Value T
}

// maxInsertionSortLength is about where an insertion sort becomes slower than clearing and summing the histograms.
const maxInsertionSortLength = 40

// Sorter is a stable least-significant-digit radix sort that reuses its buffer. The zero value is ready to use.
type Sorter[T any] struct{ buffer []Record[T] }

// Sort sorts records by key. Its time grows with the number of bytes in which the keys differ.
func (s *Sorter[T]) Sort(records []Record[T]) {
	if len(records) <= maxInsertionSortLength {
		for i := 1; i < len(records); i++ {
			record, j := records[i], i
			for ; j > 0 && records[j-1].Key > record.Key; j-- {
				records[j] = records[j-1]
			}
			records[j] = record
		}
		return
	}
	var differingBits uint64
	for i := range records {
		differingBits |= records[i].Key ^ records[0].Key
	}
	if len(s.buffer) < len(records) {
		s.buffer = make([]Record[T], len(records)+len(records)/4)
	}
	from, to := records, s.buffer[:len(records)]
	for differingBits != 0 {
		shift := bits.TrailingZeros64(differingBits) & 63
		differingBits &^= 0xFF << shift
		var offsets [256]uint32
		for i := range from {
			offsets[byte(from[i].Key>>shift)]++
		}
		var total uint32
		for digit, count := range &offsets {
			offsets[digit], total = total, total+count
		}
		for _, record := range from {
			offset := &offsets[byte(record.Key>>shift)]
			to[*offset] = record
			*offset++
		}
		from, to = to, from
	}
	if &from[0] != &records[0] {
		copy(records, from)
	}
}

// SortByKey sorts items by getKey, and those with equal keys by compare.
func SortByKey[T any](items []T, getKey func(T) uint64, compare func(a, b T) int) {
	records := make([]Record[T], len(items))
	for i, item := range items {
		records[i] = Record[T]{getKey(item), item}
	}
	new(Sorter[T]).Sort(records)
	for i, record := range records {
		items[i] = record.Value
	}
	for len(records) > 0 {
		n := CountRun(records)
		if n > 1 {
			slices.SortFunc(items[:n], compare)
		}
		items, records = items[n:], records[n:]
	}
}

// GetDescendingKey returns a key under which greater numbers sort first.
func GetDescendingKey(number float64) uint64 {
	key := math.Float64bits(number)
	if number >= 0 {
		return ^key &^ (1 << 63) // and -0 is 0
	}
	return key
}

// CountRun returns the number of leading records that have the key of the first, which must exist.
func CountRun[T any](records []Record[T]) int {
	n := 1
	for n < len(records) && records[n].Key == records[0].Key {
		n++
	}
	return n
}
