// Package runtest writes small runs for testing the packages that read runs.
package runtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"termsift/internal/mining"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/results"
	"termsift/internal/storage"
)

// Injection payloads, which every output must escape.
const (
	HostileTerm    = `=1+1 <img src=x>`
	HostileExample = "</script><script>document.title='run'</script><!-- " + HostileTerm + " \x1b[2J\x01\u009b \"a\"\tb\nc _x0041_"
	HostileSource  = "javascript:document.title='run'"
	HostileDomain  = `@[a/b]'s <i>`
)

// Domain is one domain's rows. Ranks are given by their order.
type Domain struct {
	Name             string
	Listed, Unlisted []mining.Term
}

// Sample writes a run of three domains that mixes English, Chinese and hostile text.
func Sample(t testing.TB) *results.Run {
	const example = "这款车的最大扭矩很高。"
	run := Write(t, []Domain{
		{HostileDomain, []mining.Term{
			{Term: HostileTerm, Key: HostileTerm, Freq: 3, CValueRank: 1, Example: HostileExample, Source: HostileSource},
		}, nil},
		{"auto", []mining.Term{
			{Term: "最大扭矩", Key: "最大 扭矩", Freq: 40, Pages: 12, CValue: 35.5, CValueRank: 2, MCC: 5.15, Termhood: mining.Known(6.25), Example: example, Source: "https://example.com/1"},
			{Term: "fuel cells", Key: "fuel cell", Freq: 90, Pages: 30, CValueRank: 3, Ambiguity: 0.25, Variants: []string{"Fuel-Cell", "fuel cell"}, Example: "A fuel cell is quiet."},
			{Term: "ＧＰＳ导航", Key: "gps 导航", Freq: 9, CValueRank: 60},
			{Term: "发动机最大扭矩", Key: "发动机 最大 扭矩", Freq: 5, CValueRank: 70},
		}, []mining.Term{
			{Key: "有限 公司", Freq: 99, CValueRank: 1, Ambiguity: 0.9},
			{Key: "最大 扭矩 转速", Freq: 7, CValueRank: 400},
		}},
		{"health", []mining.Term{
			{Term: "lab mice", Key: "lab mouse", Freq: 30, CValueRank: 1},
			{Term: "有限公司", Key: "有限 公司", Freq: 20, CValueRank: 2, Ambiguity: 0.9},
			{Term: "red fuel cellar", Key: "red fuel cellar", Freq: 4, CValueRank: 3},
		}, []mining.Term{{Key: "fuel cell", Freq: 3, CValueRank: 4, Ambiguity: 0.25}}},
	}, map[string][]mining.Pair{
		"obj": {
			{Head: "raise", Dependent: "tax", Freq: 50, Wording: "raise taxes", Example: "They raise taxes.", LogDice: 11.5},
			{Head: "cut", Dependent: "tax", Freq: 30, Wording: "cut taxes"},
			{Head: "raise", Dependent: "child", Freq: 20, Wording: "raise a child"},
			{Head: "解决", Dependent: "问题", Freq: 10, Wording: "解决了问题"},
			{Head: "<b>", Dependent: "=a", Freq: 2, Wording: HostileTerm, Example: HostileExample, Source: HostileSource},
		},
		"amod":   {{Head: "tax", Dependent: "high", Freq: 25, Wording: "higher taxes"}, {Head: "问题", Dependent: "突出", Freq: 6}},
		"advmod": {{Head: "raise", Dependent: "sharply", Freq: 8}},
	})
	writeTable(t, run, results.ChangesFile, results.ChangeColumns, []results.Change{
		{List: results.TermsList, Domain: "auto", Key: "最大 扭矩", Change: results.Rising, FreqBefore: 4, FreqAfter: 40, LLR: 30},
		{List: results.TermsList, Domain: "auto", Key: HostileTerm, Change: results.Gone, FreqBefore: 9, LLR: -12},
		{List: "amod", Key: "tax high", Change: results.New, FreqAfter: 25, LLR: 35},
	})
	return run
}

// Large writes a run in which each of domainCount domains, and each relation, lists rowCount rows.
func Large(t testing.TB, domainCount, rowCount int) *results.Run {
	filler := strings.Repeat("and so the sentence goes on ", 5)
	domains := make([]Domain, domainCount)
	for d := range domains {
		domains[d].Name = fmt.Sprintf("domain%03d", d)
		for i := range 2 * rowCount {
			key := fmt.Sprintf("%c%d term", 'a'+i%26, i*(d+1)) + strings.Repeat(" tail", i%3)
			term := mining.Term{
				Term: key, Key: key, Freq: int64(2*rowCount - i), CValue: 1e4 / float64(i+3), CValueRank: int64(1 + i*7919%(2*rowCount)),
				Ambiguity: float64(i%97) / 97, MCC: 99 / float64(i+7), Example: key + " " + filler, Source: "https://example.com/" + key,
			}
			if i < rowCount {
				domains[d].Listed = append(domains[d].Listed, term)
			} else {
				domains[d].Unlisted = append(domains[d].Unlisted, term)
			}
		}
	}
	pairs := map[string][]mining.Pair{}
	for _, relation := range relations.Names[:relations.PaperCount] {
		for i := range rowCount {
			pairs[relation] = append(pairs[relation], mining.Pair{
				Head: fmt.Sprint("head", i%100), Dependent: fmt.Sprint("word", i), Freq: int64(rowCount - i), LLR: 1e4 / float64(i+3), Example: filler,
			})
		}
	}
	return Write(t, domains, pairs)
}

// Write writes a run into a temporary directory. The pairs are the whole corpus's; each domain has the first of each relation.
func Write(t testing.TB, domains []Domain, pairs map[string][]mining.Pair) *results.Run {
	run := &results.Run{Directory: t.TempDir(), Manifest: results.Manifest{
		Format: results.FormatVersion, ID: "sample", Previous: "earlier", Inputs: []string{"pages"}, Skipped: map[string]int64{"not text": 2},
		Settings: results.Settings{Language: "zh", Rank: "termhood", Measure: "best"},
		Corpus:   results.Domain{Pages: 100 * int64(len(domains)), Words: 5000 * int64(len(domains)), Pairs: map[string]int64{}},
	}}
	for i, domain := range domains {
		d := results.Domain{
			Name: domain.Name, File: fmt.Sprint(i), Pages: 100, Words: 5000, MinFreq: 2, Pairs: map[string]int64{},
			Terms: int64(len(domain.Listed) + len(domain.Unlisted)), ListedTerms: int64(len(domain.Listed)),
		}
		for i := range domain.Listed {
			domain.Listed[i].Rank = int64(i + 1)
		}
		writeTable(t, run, d.TermsFile(), results.TermColumns, domain.Listed)
		writeTable(t, run, d.UnlistedFile(), results.UnlistedColumns, domain.Unlisted)
		run.Domains = append(run.Domains, d)
	}
	for index, relation := range relations.Names {
		rows, ok := pairs[relation]
		if !ok && index >= relations.PaperCount {
			continue
		}
		for i := range rows {
			rows[i].Rank = int64(i + 1)
		}
		for _, d := range append([]results.Domain{run.Corpus}, run.Domains...) {
			d.Pairs[relation] = int64(len(rows))
			writeTable(t, run, d.PairsFile(relation), results.SelectPairColumns(run.Settings, relation), rows)
			rows = rows[:min(len(rows), 1)]
		}
	}
	writeTable(t, run, results.ChangesFile, results.ChangeColumns, nil)
	manifest, _ := json.Marshal(run.Manifest) // a manifest always encodes
	WriteFile(t, run, results.ManifestFile, manifest)
	return run
}

func writeTable[T any](t testing.TB, run *results.Run, name string, columns []results.Column[T], rows []T) {
	var text bytes.Buffer
	table := results.NewTableWriter(&text, columns)
	for _, row := range rows {
		table.Write(&row)
	}
	_ = table.Flush() // a buffer does not fail
	WriteFile(t, run, name, text.Bytes())
}

// WriteFile writes a file into the run's directory.
func WriteFile(t testing.TB, run *results.Run, name string, content []byte) {
	if err := storage.WriteFile(t.Context(), storage.Join(run.Directory, name), content); err != nil {
		t.Fatal(err)
	}
}
