package hashsearch

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFindRowMatchesBinarySearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rowCount := range []int{0, 1, 2, 1000} {
		hashes, targets := make([]uint32, rowCount), []uint32{0, math.MaxUint32}
		for i := range hashes {
			hashes[i] = random.Uint32()
			targets = append(targets, hashes[i], hashes[i]+1)
		}
		slices.Sort(hashes)
		for _, target := range targets {
			expectedRow, expectedFound := slices.BinarySearch(hashes, target)
			if row, found := FindRow(rowCount, target, func(row int) uint32 { return hashes[row] }); found != expectedFound || found && row != expectedRow {
				t.Errorf("%d rows, hash %d: row %d, %t; expected %d, %t", rowCount, target, row, found, expectedRow, expectedFound)
			}
		}
	}
}
