package hashtable

import (
	"math/rand/v2"
	"testing"
)

func TestFilterAcceptsEveryKeyAndFewOthers(t *testing.T) {
	random, table, keys := rand.New(rand.NewPCG(1, 2)), New(), make([]uint64, 1000)
	for i := range keys {
		keys[i] = random.Uint64()
		table.Add(keys[i], 1)
	}
	filter, falsePositiveCount := table.NewFilter(), 0
	for _, key := range keys {
		if !filter.MayContain(key) {
			t.Fatalf("key %x is rejected", key)
		}
		if filter.MayContain(random.Uint64()) {
			falsePositiveCount++
		}
	}
	if falsePositiveCount > len(keys)/10 {
		t.Errorf("%d of %d absent keys are accepted", falsePositiveCount, len(keys))
	}
}
