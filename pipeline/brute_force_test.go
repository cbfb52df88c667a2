package pipeline

import (
	"cmp"
	"flag"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"termsift/internal/mining"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
	"termsift/internal/output/results"
	"termsift/runners"
)

// TestAgainstBruteForce checks every number of every table against a brute-force implementation of the method.
func TestAgainstBruteForce(t *testing.T) {
	for runner, checks := range map[string]string{runners.Direct: "40", runners.Prism: "4"} {
		if err := cmp.Or(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", checks), flag.Set("rapid.nofailfile", "true")); err != nil {
			t.Fatal(err)
		}
		rapid.Check(t, func(rt *rapid.T) {
			corpus, dir := drawCorpus(rt), t.TempDir()
			corpus.save(rt, dir)
			run := runJob(t, func(s *testConfig) {
				s.Runner.Runner, s.Pattern, s.Rank, s.Top, s.Language = runner, "paper", "mcc", 0, "en"
				s.MinWords = rapid.IntRange(1, 2).Draw(rt, "min-words")
				s.MaxWords = rapid.IntRange(2, 6).Draw(rt, "max-words")
				s.MinFreq = rapid.Int64Range(1, 3).Draw(rt, "min-freq")
				s.MinPairFreq = rapid.Int64Range(1, 3).Draw(rt, "min-pair-freq")
				s.ShardSize = rapid.SampledFrom([]int64{1000, 1 << 20}).Draw(rt, "shard-size")
			}, dir)
			checkTerms(rt, run, corpus)
			checkPairs(rt, run, corpus)
		})
	}
}

func (w testWord) foldLemma() string {
	if w.lemma == "_" {
		return nlp.Fold(w.form)
	}
	return nlp.Fold(w.lemma)
}

type referenceTerm struct {
	mining.Term
	pages map[int]bool
	forms map[string]int
}

func countReferenceCandidates(pages []testPage, s mining.Parameters) map[string]*referenceTerm {
	found := map[string]*referenceTerm{}
	for number, page := range pages {
		for _, sentence := range page {
			for start := range sentence {
				var keys, forms []string
				for i, w := range sentence[start:min(len(sentence), start+s.MaxWords+1)] {
					if w.tag == "DET" || w.form == "42" || i == 0 && w.tag == "ADP" {
						break
					}
					key := nlp.Fold(w.form)
					if w.tag == "NOUN" {
						key = w.foldLemma()
					}
					if keys, forms = append(keys, key), append(forms, w.form); len(keys) < s.MinWords || w.tag != "NOUN" && w.tag != "PROPN" {
						continue
					}
					key = strings.Join(keys, " ")
					found[key] = cmp.Or(found[key], &referenceTerm{pages: map[int]bool{}, forms: map[string]int{}})
					found[key].Freq++
					found[key].pages[number] = true
					found[key].forms[strings.Join(forms, " ")]++
				}
			}
		}
	}
	maps.DeleteFunc(found, func(_ string, t *referenceTerm) bool { return t.Freq < s.MinFreq })
	return found
}

func computeReferenceCValues(pages []testPage, s mining.Parameters) map[string]*referenceTerm {
	terms := countReferenceCandidates(pages, s)
	for key, term := range terms {
		var containers, sum int64
		for other, container := range terms {
			if other != key && strings.Contains(" "+other+" ", " "+key+" ") {
				containers, sum = containers+1, sum+container.Freq
			}
		}
		containers = max(containers, 1)
		term.CValue = max(0.5, math.Log2(float64(len(strings.Fields(key))))) * (float64(term.Freq*containers-sum) / float64(containers))
	}
	maps.DeleteFunc(terms, func(key string, _ *referenceTerm) bool { return len(strings.Fields(key)) > s.MaxWords })
	for _, term := range terms {
		term.CValueRank = 1
		for _, other := range terms {
			if other.CValue > term.CValue {
				term.CValueRank++
			}
		}
	}
	return terms
}

func computeReferenceAmbiguity(key string, lists map[string]map[string]*referenceTerm) float64 {
	if len(lists) == 1 {
		return 0
	}
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	var positions []float64
	for _, list := range lists {
		position := float64(longest + 1)
		if list[key] != nil {
			position = float64(list[key].CValueRank)
		}
		positions = append(positions, position)
	}
	var total, entropy float64
	for _, p := range positions {
		total += slices.Max(positions) + 1 - p
	}
	for _, p := range positions {
		q := (slices.Max(positions) + 1 - p) / total
		entropy += q * math.Log2(q)
	}
	return entropy / math.Log2(1/float64(len(lists)))
}

func areClose(actual, expected []float64) bool {
	return slices.EqualFunc(actual, expected, func(a, b float64) bool { return math.Abs(a-b) <= 1e-7*(1+math.Abs(b)) })
}

func checkTerms(t *rapid.T, run *results.Run, corpus testCorpus) {
	lists := map[string]map[string]*referenceTerm{}
	for domain, pages := range corpus {
		lists[domain] = computeReferenceCValues(pages, mining.Parameters(run.Settings))
	}
	if len(run.Domains) != len(corpus) {
		t.Fatalf("%d domains, expected %d", len(run.Domains), len(corpus))
	}
	for _, domain := range run.Domains {
		rows := collect(t, run.ReadTerms(t.Context(), domain))
		if len(rows) != len(lists[domain.Name]) {
			t.Fatalf("%s has %d terms, expected %d", domain.Name, len(rows), len(lists[domain.Name]))
		}
		if !slices.IsSortedFunc(rows, func(a, b mining.Term) int { return cmp.Or(cmp.Compare(b.MCC, a.MCC), cmp.Compare(a.Key, b.Key)) }) {
			t.Fatalf("%s is not in the order of MCC-value and key", domain.Name)
		}
		for _, row := range rows {
			term := lists[domain.Name][row.Key]
			if term == nil {
				t.Fatalf("%s has %q, which is no term", domain.Name, row.Key)
				return
			}
			ambiguity := computeReferenceAmbiguity(row.Key, lists)
			actual := []float64{float64(row.Freq), float64(row.Pages), row.CValue, float64(row.CValueRank), row.Ambiguity, row.MCC, float64(term.forms[row.Term])}
			expected := []float64{
				float64(term.Freq), float64(len(term.pages)), term.CValue, float64(term.CValueRank), ambiguity,
				math.Log2(max(term.CValue, 1)) * (1 - ambiguity), float64(slices.Max(slices.Collect(maps.Values(term.forms)))),
			}
			if !areClose(actual, expected) || !strings.Contains(row.Example, row.Term) {
				t.Fatalf("%s: %+v gives %v, expected %v", domain.Name, row, actual, expected)
			}
		}
	}
}

// countReferenceTriples counts by relation, head and dependent, and under "" for any of the last two.
func countReferenceTriples(pages []testPage) map[[3]string]float64 {
	counts := map[[3]string]float64{}
	shapes := map[string]string{"obj": "VERB NOUN", "amod": "NOUN ADJ", "advmod": "VERB ADV", "nsubj": "VERB NOUN", "pred": "ADJ NOUN", "degree": "ADJ ADV"}
	for _, sentence := range slices.Concat(pages...) {
		for _, w := range sentence {
			relation, _, _ := strings.Cut(w.relation, ":")
			if w.head != 0 && sentence[w.head-1].tag == "ADJ" {
				relation = map[string]string{"nsubj": "pred", "advmod": "degree"}[relation]
			}
			if w.head == 0 || shapes[relation] != sentence[w.head-1].tag+" "+w.tag || w.form == "42" || sentence[w.head-1].form == "42" {
				continue
			}
			head := sentence[w.head-1].foldLemma()
			particle := slices.IndexFunc(sentence, func(p testWord) bool { return p.head == w.head && p.relation == "compound:prt" })
			if particle >= 0 && sentence[w.head-1].tag == "VERB" {
				head += " " + sentence[particle].foldLemma()
			}
			for _, key := range [][3]string{{relation, head, w.foldLemma()}, {relation, head, ""}, {relation, "", w.foldLemma()}, {relation, "", ""}} {
				counts[key]++
			}
		}
	}
	return counts
}

func checkPairs(t *rapid.T, run *results.Run, corpus testCorpus) {
	for _, domain := range append(run.Domains, run.Corpus) {
		pages := corpus[domain.Name]
		if domain.Name == "" {
			pages = slices.Concat(slices.Collect(maps.Values(corpus))...)
		}
		counts := countReferenceTriples(pages)
		for _, relation := range run.ListRelations() {
			total := counts[[3]string{relation}]
			if slices.Index(relations.Names, relation) < relations.PaperCount {
				total = counts[[3]string{"obj"}] + counts[[3]string{"amod"}] + counts[[3]string{"advmod"}]
			}
			rows, frequent := collect(t, run.ReadPairs(t.Context(), relation, domain)), 0
			for key, n := range counts {
				if key[0] == relation && key[1] != "" && key[2] != "" && n >= float64(run.Settings.MinPairFreq) {
					frequent++
				}
			}
			if len(rows) != frequent {
				t.Fatalf("%q has %d pairs in %s, expected %d", domain.Name, len(rows), relation, frequent)
			}
			for _, row := range rows {
				c, n := counts[[3]string{relation, row.Head, row.Dependent}], counts[[3]string{relation, "", ""}]
				x, y := counts[[3]string{relation, row.Head, ""}], counts[[3]string{relation, "", row.Dependent}]
				var chi2, llr float64
				for _, cell := range [][2]float64{{c, x * y}, {x - c, x * (n - y)}, {y - c, (n - x) * y}, {n - x - y + c, (n - x) * (n - y)}} {
					observed, expected := cell[0], cell[1]/n
					if expected > 0 {
						chi2 += (observed - expected) * (observed - expected) / expected
					}
					if observed > 0 {
						llr += 2 * observed * math.Log(observed/expected)
					}
				}
				sign := math.Copysign(1, c*n-x*y)
				actual := []float64{float64(row.Freq), row.WMI, row.Chi2, row.LLR, row.LogDice}
				expected := []float64{c, c / total * math.Log2(c*n/(x*y)), sign * chi2, sign * llr, 14 + math.Log2(2*c/(x+y))}
				isElided := slices.Index(relations.Names, relation) >= relations.PaperCount &&
					(row.Wording == row.Head+" … "+row.Dependent || row.Wording == row.Dependent+" … "+row.Head)
				if !areClose(actual, expected) || row.Wording == "" || !strings.Contains(row.Example, row.Wording) && !isElided {
					t.Fatalf("%q: %+v gives %v, expected %v", domain.Name, row, actual, expected)
				}
			}
		}
	}
}
