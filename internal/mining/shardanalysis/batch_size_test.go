package shardanalysis

import "testing"

func TestBatchSizeFollowsCorpusThreadsAndMemory(t *testing.T) {
	for _, test := range []struct {
		options  Options
		expected int64
	}{
		{Options{TextBytes: 10 << 20, Threads: 2, ThreadMemory: 1 << 30}, smallBatchBytes},
		{Options{TextBytes: 100 << 20, Threads: 2, ThreadMemory: 1 << 30}, mediumBatchBytes},
		{Options{TextBytes: 100 << 20, Threads: 16, ThreadMemory: 1 << 30}, smallBatchBytes},
		{Options{TextBytes: 1 << 30, Threads: 2, ThreadMemory: 1 << 30}, largeBatchBytes},
		{Options{TextBytes: 1 << 20, Threads: 2, ThreadMemory: 1 << 30, Cluster: true}, largeBatchBytes},
		{Options{TextBytes: 1 << 30, Threads: 2, ThreadMemory: 32 << 20}, 2 << 20},
	} {
		if actual := test.options.chooseBatchBytes(); actual != test.expected {
			t.Errorf("%+v: actual %d, expected %d", test.options, actual, test.expected)
		}
	}
}
