package corpus

import (
	"math"

	"termsift/internal/corpus/format"
)

// partUsage counts the decompressed bytes of a Part's documents, to convert their losses to stored bytes.
type partUsage struct {
	storedBytes, contentBytes int64
	lostBytes                 float64 // of contentBytes
}

// documentUsage counts what one document lost. It outlives the document, whose records may still be queued.
type documentUsage struct {
	part                *partUsage
	byteCount           int64 // decompressed; set when the document has been read
	recordCount         int64
	malformedBytes      int64 // of the malformed records that have a Record.ByteCount
	unsizedRecordCount  int64 // the other malformed records, each of which counts as an average record
	isDamaged, hasError bool
}

// markLoss registers d for sumLostBytes, and notes its domain in case that has no other pages.
func (r *shardReader) markLoss(d *document) {
	if !d.usage.hasError {
		d.usage.hasError = true
		r.lossyDocuments = append(r.lossyDocuments, d.usage)
		r.stats.addSkippedDomain(r.findDomain(d, format.Record{}))
	}
}

// sumLostBytes returns the stored bytes that the errors cost. A damaged archive member counts in full.
func (r *shardReader) sumLostBytes() (total int64) {
	parts := map[*partUsage]bool{}
	for _, usage := range r.lossyDocuments {
		lostBytes := float64(usage.byteCount)
		if !usage.isDamaged {
			lostBytes = float64(usage.malformedBytes) + lostBytes*float64(usage.unsizedRecordCount)/float64(max(usage.recordCount, 1))
		}
		usage.part.lostBytes += lostBytes
		parts[usage.part] = true
	}
	for part := range parts {
		total += int64(math.Ceil(float64(part.storedBytes) * min(1, part.lostBytes/float64(max(part.contentBytes, 1)))))
	}
	return total
}
