package hashtable

// Filter is a Bloom filter with one hash function. It is a sixteenth of its table's size, and so rejects most absent
// keys without leaving the CPU cache.
type Filter struct {
	words []uint64
	shift uint8
}

const filterBitsPerSlotLog2 = 3

// NewFilter returns a filter of the keys that the table has now.
func (t *Table) NewFilter() Filter {
	f := Filter{make([]uint64, len(t.slots)<<filterBitsPerSlotLog2/64), t.shift - filterBitsPerSlotLog2}
	for _, s := range t.slots {
		if s.value != 0 {
			bit := f.getBitIndex(s.key)
			f.words[bit/64] |= 1 << (bit % 64)
		}
	}
	return f
}

// IsZero reports whether f is the zero value, which must not be queried.
func (f Filter) IsZero() bool { return f.words == nil }

// MayContain returns true for every key of the table, and for at most one in 16 of the others.
func (f Filter) MayContain(key uint64) bool {
	bit := f.getBitIndex(key)
	return f.words[bit/64]>>(bit%64)&1 != 0
}

func (f Filter) getBitIndex(key uint64) uint64 { return key * FibonacciMultiplier >> (f.shift & 63) }
