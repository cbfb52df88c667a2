//go:build slow

package main_test

import (
	"math"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp/relations"
	"termsift/transforms"
)

const (
	taskMemory       = 384 << 20 // by default
	evidenceRowBytes = 1500      // with a full sample of contexts
)

// jobShape is the input of a model of a cluster job's use of GCS. The model assumes that the domains are
// of equal size, and that each one's pages are adjacent in the input, as with a directory for each domain.
type jobShape struct {
	wordCount, tripleCount, domainCount, shardCount, batchCount int64

	relationCount, paperTripleCount int64

	cacheBytes         int64
	countBytes         int64 // the part of cacheBytes that is count tables
	largestBucketBytes int64 // of one kind of count table, over all batches
	finalMergeBytes    int64 // of the largest list
}

// scale multiplies the corpus's size. A list has at most its occurrences divided by its threshold entries,
// and the threshold grows with the square root of the size, so that bound does too.
func (j jobShape) scale(factor int64) jobShape {
	return jobShape{
		j.wordCount * factor, j.tripleCount * factor, j.domainCount, j.shardCount * factor, j.batchCount * factor,
		j.relationCount, j.paperTripleCount * factor,
		j.cacheBytes * factor, j.countBytes * factor, j.largestBucketBytes * factor, j.finalMergeBytes * int64(math.Ceil(math.Sqrt(float64(factor)))),
	}
}

func (j jobShape) countTasks() (partitionCount, scanCount int64) {
	parallelism := transforms.ChooseParallelism(j.wordCount, false, 0)
	return int64(parallelism.Partitions), int64(parallelism.Scans)
}

// estimateScanRows returns the mean numbers of lists, terms and pairs that a scan searches for.
func (j jobShape) estimateScanRows() (listCount, termCount, pairCount int64) {
	_, scanCount := j.countTasks()
	overlapCount := scanCount + j.domainCount - 1 // of a scan and a domain
	listsPerRelation := overlapCount + scanCount
	const paperCount = int64(relations.PaperCount)
	pairsPerDomain := paperCount*lists.PairShortlistLength + (j.relationCount-paperCount)*lists.SketchShortlistLength
	return 1 + (2*overlapCount+j.relationCount*listsPerRelation)/scanCount,
		overlapCount * (lists.TermShortlistLength + lists.KeywordShortlistLength) / scanCount, listsPerRelation * pairsPerDomain / scanCount
}

// estimateScanPasses returns how often a scan reads its text. It takes equal frequencies, which need the most memory.
func (j jobShape) estimateScanPasses() int64 {
	_, scanCount := j.countTasks()
	_, termCount, pairCount := j.estimateScanRows()
	terms, pairs := evidence.NewScanner(candidate.Pattern{}), evidence.NewScanner(candidate.Pattern{})
	terms.AddTerm("", "term", 1+j.wordCount/scanCount/termCount)
	pairs.AddPair("", 0, "pair", 1+2*j.tripleCount/scanCount/pairCount) // a triple counts in its domain and in the corpus
	return 1 + (termCount*terms.EstimateMemory()+pairCount*pairs.EstimateMemory())/(taskMemory/2)
}

func (j jobShape) estimateRangeReads() (total int64) {
	const tableCount, readsPerShard, readsPerList, fixedReads = 2, 8, 4, 50
	partitionCount, scanCount := j.countTasks()
	scanListCount, _, _ := j.estimateScanRows()
	listCount := 2*j.domainCount + j.relationCount*(j.domainCount+1)
	bucketCount, groupCount := min(listCount, shuffle.BucketCount), min(j.batchCount, shuffle.BucketCount)
	passCount := j.estimateScanPasses()
	for _, count := range []int64{
		fixedReads + readsPerList*listCount,                      // the plan, the shortlists, the changes and the report
		readsPerShard * j.shardCount,                             // the input and the shard manifests
		tableCount * j.batchCount,                                // the sums of the groups
		tableCount * groupCount * partitionCount,                 // the partitions of counts
		2 * partitionCount * partitionCount,                      // the shuffles for nesting and for marginals
		partitionCount * (1 + 2*j.domainCount),                   // C-values, ranks and word frequencies
		3 * partitionCount * bucketCount,                         // the entries, twice, and the combined evidence
		passCount * j.batchCount,                                 // the scans' text
		scanCount * (scanListCount + passCount + partitionCount), // their shortlists, spills and evidence
	} {
		total += count
	}
	return total
}

// estimateMergeBytes returns the input of the largest merge of each step.
func (j jobShape) estimateMergeBytes() map[string]int64 {
	partitionCount, scanCount := j.countTasks()
	_, termCount, pairCount := j.estimateScanRows()
	scanBytes := (termCount + pairCount) * evidenceRowBytes
	return map[string]int64{
		"a group of batches":      j.countBytes / shuffle.BucketCount,
		"a partition of counts":   j.largestBucketBytes * shuffle.BucketCount / partitionCount,
		"a scan's spills":         scanBytes,
		"a partition of evidence": scanBytes * scanCount / partitionCount,
		"a list's last task":      j.finalMergeBytes + lists.PairShortlistLength*evidenceRowBytes,
	}
}
