package shardanalysis

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"termsift/internal/corpus"
	"termsift/internal/engine/cache"
	"termsift/internal/engine/shuffle"
	"termsift/internal/engine/workspace"
	"termsift/internal/mining"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/storage"
)

// goldenHash is the hash of the cached results of goldenCorpora when cache.Version is goldenVersion.
const (
	goldenVersion = 2
	goldenHash    = "bbab992bd35fe85659cdf36184ed33cc"
)

var goldenCorpora = []struct {
	language  string
	sentences [2]string
	conllu    string
	pair      pagecounts.Pair
}{
	{
		"en",
		[2]string{
			"The central bank sharply raised interest rates, and the long-term bond market fell.",
			"Dr. Smith's team trained a deep neural network on 3,000 images. They set up a new rate of return.",
		},
		"1\tBanks\tbank\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\traise\traise\tVERB\tVBP\t_\t0\troot\t_\t_\n3\trates\trate\tNOUN\tNNS\t_\t2\tobj\t_\t_\n\n",
		pagecounts.Pair{Relation: "obj", Head: "raise", Dependent: "rate"},
	},
	{
		"zh",
		[2]string{"中央银行大幅提高利率，长期债券市场出现了明显的波动。", "研究人员使用3000张图像训练深度神经网络，并且解决了GPU的重要问题。"},
		"1\t银行\t银行\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t提高\t提高\tVERB\tVV\t_\t0\troot\t_\t_\n3\t利率\t利率\tNOUN\tNN\t_\t2\tobj\t_\t_\n\n",
		pagecounts.Pair{Relation: "obj", Head: "提高", Dependent: "利率"},
	},
}

// writeGoldenCorpus writes one file per format in two domains, and returns them as one shard.
func writeGoldenCorpus(t *testing.T, directory string, sentences [2]string, conllu string) corpus.Shard {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	fmt.Fprint(writer, sentences[1])
	requireNoError(t, writer.Close())
	expand := strings.NewReplacer("$1", sentences[0], "$2", sentences[1]).Replace
	for name, content := range map[string]string{
		"finance/page.txt":    expand("$1\n\n$2\n"),
		"finance/pages.jsonl": expand(`{"text":"$1"}` + "\n" + `{"text":"$2 $1"}` + "\n"),
		"finance/pages.csv":   expand("id,text\n1,\"$2\"\n2,\"$1 $1\"\n"),
		"science/page.html":   expand("<html><body><script>var x;</script><p>$2</p><p>$1 &amp; $2</p></body></html>"),
		"science/page.md":     expand("# $1\n\n- **$2**\n\n```\ncode\n```\n"),
		"science/page.conllu": conllu,
		"science/page.txt.gz": compressed.String(),
	} {
		requireNoError(t, storage.WriteFile(t.Context(), storage.Join(directory, name), []byte(content)))
	}
	listing, err := corpus.List(t.Context(), []string{directory}, "")
	requireNoError(t, err)
	shards := listing.SplitIntoShards(1 << 30)
	if len(shards) != 1 || len(shards[0].Parts) != 7 {
		t.Fatalf("shards = %+v, expected one with 7 files", shards)
	}
	return shards[0]
}

// dumpBatch writes a batch's decoded content. Compressed bytes and their offsets may differ between architectures.
func dumpBatch(t *testing.T, dump io.Writer, batch Batch) {
	text, err := batch.Text.ReadBlob(t.Context())
	requireNoError(t, err)
	requireNoError(t, json.NewEncoder(dump).Encode([]any{batch.Sizes, text}))
	for tableIndex, table := range []shuffle.Table{batch.Candidates, batch.Pairs} {
		rowCount := 0
		requireNoError(t, shuffle.ForEachRow(t.Context(), []shuffle.Block{table.All()}, shuffle.SpillOptions{}, func(key, value []byte) {
			rowCount++
			fmt.Fprintf(dump, "%d %x %x\n", tableIndex, key, value)
		}))
		if rowCount == 0 {
			t.Errorf("table %d of the batch is empty", tableIndex)
		}
	}
}

func TestCachedResultsMatchVersion(t *testing.T) {
	ctx, hash := t.Context(), sha256.New()
	requireNoError(t, json.NewEncoder(hash).Encode(Manifest{Batches: []Batch{{}}})) // the footers' field names
	for _, golden := range goldenCorpora {
		directory := t.TempDir()
		s := writeGoldenCorpus(t, filepath.Join(directory, "input"), golden.sentences, golden.conllu)
		w, input := workspace.Workspace{Root: filepath.Join(directory, "output")}, corpus.Options{Language: golden.language}
		for _, pattern := range []string{"standard", "paper"} {
			analyzer, err := NewAnalyzer(Options{
				Workspace: w, Input: input, Threads: 1, ThreadMemory: 64 << 20,
				Settings: mining.Parameters{Language: golden.language, Pattern: pattern, MinWords: 2, MaxWords: 6},
			})
			requireNoError(t, err)
			path, _ := analyzeShard(t, analyzer, s)
			var manifest Manifest
			requireNoError(t, shuffle.Load(ctx, path, &manifest))
			if len(manifest.Batches) != 1 {
				t.Fatalf("%s has %d batches, expected 1", golden.language, len(manifest.Batches))
			}
			requireNoError(t, json.NewEncoder(hash).Encode(manifest.ReadStats))
			dumpBatch(t, hash, manifest.Batches[0].ResolvePaths(w))
		}

		fingerprint, err := s.Fingerprint(ctx)
		requireNoError(t, err)
		path, _, err := NewCrawlScanner(w, input, []pagecounts.Pair{golden.pair}).Scan(ctx, s, fingerprint, 1)
		requireNoError(t, err)
		var crawlCounts json.RawMessage
		requireNoError(t, shuffle.Load(ctx, path, &crawlCounts))
		hash.Write(crawlCounts)
	}

	actualHash := fmt.Sprintf("%x", hash.Sum(nil)[:16])
	const instruction = "in internal/mining/shardanalysis/golden_test.go set goldenVersion = %d and goldenHash = %q"
	switch {
	case cache.Version != goldenVersion:
		t.Errorf("cache.Version changed: "+instruction, cache.Version, actualHash)
	case actualHash != goldenHash:
		t.Errorf("cached results changed, so a refresh would reuse stale files: in internal/engine/cache/cache.go set Version = %d, and "+instruction,
			cache.Version+1, cache.Version+1, actualHash)
	}
}
