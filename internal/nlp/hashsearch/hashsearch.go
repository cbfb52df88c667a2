// Package hashsearch searches the embedded tables that are sorted by a uniformly distributed 32-bit hash.
package hashsearch

// interpolationCount is the number of interpolation steps. Each reduces the expected error to its square root.
const interpolationCount = 3

// FindRow returns the index of the row whose hash is target. getHash returns the hash of a row below rowCount.
func FindRow(rowCount int, target uint32, getHash func(row int) uint32) (row int, found bool) {
	if rowCount == 0 {
		return 0, false
	}
	hash := uint32(0)
	for range interpolationCount {
		row = min(max(row+int((int64(target)-int64(hash))*int64(rowCount)>>32), 0), rowCount-1)
		hash = getHash(row)
	}
	for ; hash < target && row < rowCount-1; hash = getHash(row) {
		row++
	}
	for ; hash > target && row > 0; hash = getHash(row) {
		row--
	}
	return row, hash == target
}
