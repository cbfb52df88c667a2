// Package pipeline is the job: its configuration, its graph, and the life cycle of one run.
package pipeline

import (
	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"termsift/transforms"
)

// buildGraph adds the transforms from a corpus's shards to a published run.
func buildGraph(s beam.Scope, job transforms.Job, shards transforms.Collection[transforms.Shard], ref transforms.JobRef) transforms.Collection[transforms.PublishedRun] {
	return transforms.Publish(s, buildLists(s, job, shards, ref))
}

// buildLists adds the transforms from one language's shards to its written lists.
func buildLists(s beam.Scope, job transforms.Job, shards transforms.Collection[transforms.Shard], ref transforms.JobRef) transforms.Collection[transforms.WrittenList] {
	statistics := transforms.AnalyzeShards(s, shards)
	if job.PageCounts.IsCrawl() {
		statistics = transforms.Flatten(s, statistics, transforms.FingerprintCrawl(s, transforms.ListCrawlShards(s, ref)))
	}
	analyzed, entries := transforms.PlanJob(s, transforms.CombineStatistics(s, statistics))
	counts, texts := transforms.ReadBatches(s, analyzed)
	ngrams, triples := transforms.PartitionCounts(s, counts)

	var features []transforms.Collection[transforms.FeatureBlock]
	if job.HasTerms() {
		nesting, words := transforms.CombineByDomain(s, ngrams)
		cvalues, histograms := transforms.ComputeCValue(s, nesting)
		entries = transforms.Flatten(s, entries, transforms.JoinRanks(s, cvalues, transforms.RankCValues(s, histograms)))
		features = append(features, words)
	}
	if job.HasCollocations() {
		entries = transforms.Flatten(s, entries, transforms.ScorePairs(s, transforms.ComputeMarginals(s, triples)))
	}

	buckets, targets := transforms.SelectShortlists(s, entries)
	evidence := transforms.CollectEvidence(s, texts, targets, job.Local)
	if job.Web != "" {
		countPages := transforms.FetchPageCounts
		if job.PageCounts.IsCrawl() {
			countPages = transforms.CountPagesInCrawl
		}
		buckets = transforms.JoinPageCounts(s, buckets, countPages(s, transforms.SelectPageCountQueries(s, buckets, evidence)))
	}
	return transforms.WriteLists(s, buckets, transforms.Flatten(s, append(features, evidence)...))
}
