package transforms

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/counts"
	"termsift/internal/mining/lists"
)

func TestListShardsKeysEachShardByIndex(t *testing.T) {
	f := newFixture(t, nil)
	if keys := slices.Sorted(maps.Keys(runAndCollect(f, ListShards(f.scope, f.ref)))); !slices.Equal(keys, []int{0, 1, 2}) {
		t.Errorf("keys = %v", keys)
	}
}

func TestCombineStatisticsSumsShardsAndCrawl(t *testing.T) {
	f := newFixture(t, nil)
	total := runAndCollect(f, f.combineStatistics())[0][0]
	// 8 phrases of three words and 2 of two.
	if eyes := total.Sizes["eyes"]; eyes.Pages != 2 || eyes.Words != 28 || len(total.Shards) != 3 || len(total.CrawlFingerprints) != 3 {
		t.Errorf("total = %+v", total)
	}
}

func TestPlanJobOrdersShardsByIndex(t *testing.T) {
	f := newFixture(t, nil)
	analyzed, _ := f.planJob()
	shards := runAndCollect(f, analyzed)
	for index, expected := range []int64{0, 18, 28} {
		if actual := shards[index][0].WordsBefore; actual != expected {
			t.Errorf("shard %d: WordsBefore = %d, expected %d", index, actual, expected)
		}
	}
}

func TestPlanJobRejectsEmptyCorpus(t *testing.T) {
	f := newFixture(t, nil)
	f.ref = saveTestJob(t, f.job)
	f.planJob()
	if err := f.run(); err == nil || !strings.Contains(err.Error(), "no pages") {
		t.Errorf("error = %v", err)
	}
}

func TestReadBatchesGivesEachTextItsDomains(t *testing.T) {
	f := newFixture(t, nil)
	var domains []int64
	for _, text := range runAndCollect(f, f.buildStages().texts)[0] {
		domains = append(domains, text.Domains...)
	}
	if slices.Sort(domains); !slices.Equal(domains, []int64{0, 0, 1}) {
		t.Errorf("domains = %v", domains)
	}
}

func TestPartitionCountsPreservesTotals(t *testing.T) {
	for _, local := range []bool{true, false} {
		f := newFixture(t, func(job *Job) { job.Local = local })
		candidates := map[int][]shuffle.Block{}
		for partition, elements := range runAndCollect(f, f.buildStages().ngrams) {
			candidates[partition] = toBlocks(elements)
		}
		rows, stats := readRows(f, candidates)
		actual := map[string]int64{}
		requireNoError(t, counts.ForEachSum(rows, stats, 1, func(sum *counts.Sum) { actual[lists.FormatKey(string(sum.Name))] = sum.Total.N }))
		expected := map[string]int64{
			"soft contact lens": 6, "soft contact": 6, "hard contact lens": 2, "hard contact": 2, "contact lens": 10, "wide lens": 2,
			"contact": 10, "lens": 12, "soft": 0, "hard": 0, "wide": 0,
		}
		if !maps.Equal(actual, expected) {
			t.Errorf("local=%t: counts = %v", local, actual)
		}
	}
}
