package radix

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortEqualsStableComparisonSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sorter Sorter[int]
	for range 500 {
		records, mask := make([]Record[int], random.IntN(300)), random.Uint64()&random.Uint64()>>random.IntN(65)
		for i := range records {
			records[i] = Record[int]{random.Uint64()&mask | 1<<63, i}
		}
		expected := slices.Clone(records)
		slices.SortStableFunc(expected, func(a, b Record[int]) int { return cmp.Compare(a.Key, b.Key) })
		if sorter.Sort(records); !slices.Equal(records, expected) {
			t.Fatalf("mask %x: actual %v, expected %v", mask, records, expected)
		}
	}
}
