package shuffle

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func newSpillOptions(t *testing.T, memory int64) SpillOptions {
	directory, n := t.TempDir(), 0
	return SpillOptions{Memory: memory, NewTempPath: func() string { n++; return filepath.Join(directory, fmt.Sprint(n)) }}
}

func TestRowsAreSortedForAnyMemoryAndPartitionCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 30 {
		options := newSpillOptions(t, []int64{4 << 10, 1 << 20, 1 << 30}[round%3])
		sorter := NewSorter(t.Context(), options)
		var expected []string
		for range random.IntN([]int{5, 1000, 30000}[round%3]) + round%2*900 {
			key := []byte{[]byte{0, 1, 85, 86, 255}[random.IntN(5)]}
			for range random.IntN(20) {
				key = append(key, "\x00aaab"[random.IntN(5)])
			}
			sorter.Add(key, append([]byte("value of "), key...))
			expected = append(expected, string(key))
		}
		slices.Sort(expected)
		tables, err := sorter.Finish()
		if err != nil {
			t.Fatal(err)
		}
		var actual []string
		partitionCount := 1 + random.IntN(7)
		for partition := range partitionCount {
			var blocks []Block
			for _, table := range tables {
				blocks = append(blocks, table.Block(partition, partitionCount))
			}
			options.Memory = openBlockBytes * (2 + random.Int64N(20))
			err := ForEachRow(t.Context(), blocks, options, func(key, value []byte) {
				if string(value) != "value of "+string(key) || int(key[0])*partitionCount/BucketCount != partition {
					t.Fatalf("partition %d of %d has the row %q, %q", partition, partitionCount, key, value)
				}
				actual = append(actual, string(key))
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(actual, expected) {
			t.Fatalf("round %d: %d rows, expected %d in sorted order", round, len(actual), len(expected))
		}
	}
}

func TestAnyCorruptionIsDetected(t *testing.T) {
	options := newSpillOptions(t, 1<<20)
	path := options.NewTempPath()
	file, err := Create(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	file.Add([]byte("a key"), []byte("a value"))
	file.Add([]byte("the next"), nil)
	var table Table
	if err := errors.Join(file.WriteFooter(file.EndTable()), file.Commit(), Load(t.Context(), path, &table)); err != nil {
		t.Fatal(err)
	}
	original, _ := os.ReadFile(table.Path)
	for i := range original {
		flipped := bytes.Clone(original)
		flipped[i] ^= 4
		for _, corrupted := range [][]byte{flipped, original[:i]} {
			if err := os.WriteFile(table.Path, corrupted, 0o600); err != nil {
				t.Fatal(err)
			}
			mergeErr := ForEachRow(t.Context(), []Block{table.All()}, options, func(_, _ []byte) {})
			if loadErr := Load(t.Context(), path, &Table{}); !errors.Is(loadErr, ErrCorrupt) || int64(i) < table.All().Length && !errors.Is(mergeErr, ErrCorrupt) {
				t.Fatalf("corruption at byte %d: merge error = %v, load error = %v", i, mergeErr, loadErr)
			}
		}
	}
}

func TestReadErrorThatWrapsEOFFailsMerge(t *testing.T) {
	readErr := fmt.Errorf("connection dropped: %w", io.EOF)
	rows := &MergeIterator{ctx: t.Context()}
	frames := &frameReader{input: bufio.NewReader(iotest.ErrReader(readErr)), remainingBytes: 100}
	if rows.refillCursor(&cursor{frames: frames}); !errors.Is(rows.Err(), readErr) {
		t.Errorf("error = %v, expected %v", rows.Err(), readErr)
	}
}

func TestBlobRoundTrip(t *testing.T) {
	file, err := Create(t.Context(), newSpillOptions(t, 0).NewTempPath())
	if err != nil {
		t.Fatal(err)
	}
	expected := strings.Repeat("several frames ", 200_000)
	file.WriteBlob([]byte("another"))
	block := file.WriteBlob([]byte(expected))
	if err := file.Commit(); err != nil {
		t.Fatal(err)
	}
	if actual, err := block.ReadBlob(t.Context()); err != nil || string(actual) != expected {
		t.Errorf("read %d bytes of %d: %v", len(actual), len(expected), err)
	}
}

func TestDescendingKeys(t *testing.T) {
	key := func(score float64) []byte { return Fields{}.AddDescending(score) }
	scores := []float64{math.Inf(1), 1e9, 2.5, 1e-300, 0, -1e-300, -3, -1e9}
	for i := range len(scores) - 1 {
		if bytes.Compare(key(scores[i]), key(scores[i+1])) >= 0 {
			t.Errorf("%g does not sort before %g", scores[i], scores[i+1])
		}
	}
	if !bytes.Equal(key(0), key(math.Copysign(0, -1))) {
		t.Error("0 and -0 have different keys")
	}
}
