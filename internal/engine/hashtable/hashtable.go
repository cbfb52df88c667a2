// Package hashtable is an integer hash table for the scans, whose time is dominated by lookups.
// A lookup reads one cache line, where Go's map reads several.
package hashtable

import (
	"math/bits"

	"termsift/internal/engine/prefetch"
)

// FibonacciMultiplier spreads a key over all 64 bits.
const FibonacciMultiplier = 0x9E3779B97F4A7C15

// Table maps keys to nonzero values, with open addressing.
type Table struct {
	slots      []slot // at most half are used
	entryCount int
	shift      uint8
}

type slot struct {
	key   uint64
	value int32
}

// New returns an empty table.
func New() Table { return newWithCapacity(8) }

func newWithCapacity(slotCount uint) Table {
	return Table{slots: make([]slot, slotCount), shift: uint8(bits.LeadingZeros64(uint64(slotCount - 1)))}
}

// PackKey combines two numbers into one key.
func PackKey(first, second int32) uint64 { return uint64(first)<<32 | uint64(second) }

// Get returns the key's value, or 0.
func (t *Table) Get(key uint64) int32 { return t.findSlot(key).value }

// Prefetch starts loading the first slot that Get probes.
func (t *Table) Prefetch(key uint64) { prefetch.Line(&t.slots[key*FibonacciMultiplier>>(t.shift&63)]) }

// findSlot returns the key's slot, or the empty slot at which probing ends.
func (t *Table) findSlot(key uint64) *slot {
	for i := key * FibonacciMultiplier >> (t.shift & 63); ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.key == key || s.value == 0 {
			return s
		}
	}
}

// Add inserts a key, which must not be present.
func (t *Table) Add(key uint64, value int32) {
	if t.entryCount++; 2*t.entryCount > len(t.slots) {
		larger := newWithCapacity(2 * uint(len(t.slots)))
		for _, s := range t.slots {
			if s.value != 0 {
				*larger.findSlot(s.key) = s
			}
		}
		t.slots, t.shift = larger.slots, larger.shift
	}
	*t.findSlot(key) = slot{key, value}
}
