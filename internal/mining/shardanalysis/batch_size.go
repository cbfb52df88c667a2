package shardanalysis

// The sizes of a batch's text. Larger batches take less time and store fewer counts, and smaller ones balance a small
// corpus better across threads. The largest holds a whole default shard. There are few sizes, since an appended file
// is analyzed again in full when the size changes.
const (
	smallBatchBytes, mediumBatchBytes, largeBatchBytes = 4 << 20, 8 << 20, 18 << 20

	minBatchesPerThread = 4
	pageOverheadBytes   = 128 // memory per page, excluding its text
	// The bytes of memory per byte of text in the batch being analyzed, without and with collocations.
	termsMemoryPerByte, fullMemoryPerByte = 12, 16
)

func (o Options) chooseBatchBytes() int64 {
	size, memoryPerByte := int64(smallBatchBytes), int64(termsMemoryPerByte)
	switch balancedSize := o.TextBytes / int64(minBatchesPerThread*o.Threads); {
	case o.Cluster || balancedSize >= largeBatchBytes:
		size = largeBatchBytes
	case balancedSize >= mediumBatchBytes:
		size = mediumBatchBytes
	}
	if o.Settings.HasCollocations() {
		memoryPerByte = fullMemoryPerByte
	}
	return min(size, o.ThreadMemory/memoryPerByte)
}
