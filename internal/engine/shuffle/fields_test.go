package shuffle

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAddIntsWritesVarintsThatReadIntsReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []uint32{0, 127, 128, 1<<28 - 1, 1 << 28, math.MaxUint32}
	for range 1000 {
		numbers = append(numbers, random.Uint32()>>random.IntN(32))
	}
	expected := Fields("prefix")
	for _, number := range numbers {
		expected = expected.AddInt(int64(number))
	}
	encoded := AddInts(Fields("prefix"), numbers)
	if !slices.Equal(encoded, expected) {
		t.Fatalf("actual %x, expected %x", encoded, expected)
	}
	in, decoded := encoded[len("prefix"):].AddText("rest"), make([]uint32, len(numbers))
	if ReadInts(&in, decoded); !slices.Equal(decoded, numbers) || in.Text() != "rest" {
		t.Errorf("actual %v, expected %v", decoded, numbers)
	}
}
