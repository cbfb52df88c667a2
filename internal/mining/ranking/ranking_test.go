package ranking

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/formula"
	"termsift/internal/mining/lists"
	"termsift/internal/mining/pagecounts"
	"termsift/internal/nlp/batch"
	"termsift/internal/nlp/relations"
	"termsift/internal/testutil/batchtest"
	"termsift/internal/testutil/shuffletest"
)

func newStats(rankBy, measure string) *corpusstats.Stats {
	return corpusstats.Compute(corpusstats.Sizes{"d": {Pages: 100, Words: 1e4, Triples: [relations.Count]int64{1000}}},
		mining.Parameters{Language: "en", Pattern: candidate.Standard, MinWords: 2, MaxWords: 6, Rank: rankBy, Measure: measure})
}

// buildList returns the rows and the shortlist of a list whose entries addEntries adds. The shortlist has one entry per
// phrase, and each phrase occurs on as many pages as its entry's frequency.
func buildList(t *testing.T, stats *corpusstats.Stats, list lists.ID, phrases []string, addEntries func(*shuffle.Sorter) error) (*lists.Stream, []lists.Entry) {
	var shortlist []lists.Entry
	for entry := range lists.NewStream(shuffletest.SortRows(t, addEntries)).ReadEntriesAfter(list, 0) {
		var stored lists.Shortlist // a round trip, since entry aliases the stream's buffer
		shuffletest.WriteFile(t, func(out *shuffle.File) error {
			stored.Block = out.WriteBlob(entry.AppendEncoding(nil))
			return nil
		})
		entries, err := stored.ReadEntries(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		shortlist = append(shortlist, entries...)
	}
	shortlist = shortlist[:len(phrases)]
	scanner := evidence.NewScanner(corpusstats.NewPattern(stats.Parameters))
	var pages []batchtest.Page
	for i, entry := range shortlist {
		if list.IsTerms() {
			scanner.AddTerm("d", entry.Key, entry.Freq)
		} else {
			scanner.AddPair("d", list.RelationIndex(), entry.Key, entry.Freq)
		}
		for n := range entry.Freq {
			pages = append(pages, batchtest.Page{Page: batch.Page{Domain: "d"}, Sentences: []string{fmt.Sprintf("%s is%d/AUX ./PUNCT", phrases[i], n)}})
		}
	}
	scanner.Scan(batchtest.New(pages...))
	return lists.NewStream(shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		for i := range shortlist {
			out.Add(binary.BigEndian.AppendUint32(list.NewKeyPrefix(lists.EvidenceSection), uint32(i)), scanner.LoadResult(i, new(evidence.Evidence)).AppendEncoding(nil))
		}
		return addEntries(out)
	})), shortlist
}

func TestRankTermsFoldsVariantsOnlyByTermhood(t *testing.T) {
	phrases := []string{"yaw/NOUN drive/NOUN", "wind/NOUN farm/NOUN blade/NOUN", "windfarm/NOUN blade/NOUN"}
	for rankBy, expected := range map[string][]string{
		lists.ByMCC:      {"yaw drive [] false", "wind farm blade [] false", "windfarm blade [] false", "rotor hub [] false"},
		lists.ByTermhood: {"wind farm blade [windfarm blade] false", "windfarm blade [] true", "yaw drive [] false", "rotor hub [] false"},
	} {
		stats, list := newStats(rankBy, lists.Best), lists.TermListID(0)
		rows, shortlist := buildList(t, stats, list, phrases, func(out *shuffle.Sorter) error {
			for i, key := range []string{"yaw\x01drive", "wind\x01farm\x01blade", "windfarm\x01blade", "rotor\x01hub"} {
				lists.AddTerm(out, 0, lists.Term{Key: key, Frequency: mining.Frequency{Freq: []int64{2, 20, 8, 2}[i]}, MCC: float64(9 - i)}, rankBy)
			}
			for _, word := range []string{"yaw", "drive", "wind", "farm", "windfarm", "blade"} {
				lists.AddWord(out, 0, []byte(word), mining.Frequency{Freq: 30})
			}
			return nil
		})
		terms, err := RankTerms(stats, rows, list, shortlist)
		if err != nil {
			t.Fatal(err)
		}
		var actual []string
		for term := range terms {
			actual = append(actual, fmt.Sprintf("%s %v %v", term.Term.Term, term.Variants, term.IsVariant))
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("by %s: %q, expected %q", rankBy, actual, expected)
		}
	}
}

func TestRankPairsOrdersByMeasure(t *testing.T) {
	teaPair := pagecounts.Pair{Relation: "obj", Head: "brew", Dependent: "tea"}
	counts := pagecounts.Counts{teaPair: {Pair: teaPair, ContingencyTable: formula.ContingencyTable{C: 5, X: 10, Y: 10, N: 1e4}}}
	for measure, expected := range map[string][]string{
		lists.Best: {"pay tax true", "brew tea true", "sell oil false"}, // beyond the shortlist, there is no score
		"freq":     {"pay tax true", "brew tea true", "sell oil true"},
		"web_freq": {"brew tea true", "pay tax false", "sell oil false"},
	} {
		stats, list := newStats(lists.ByTermhood, measure), lists.PairListID(0, 0)
		rows, shortlist := buildList(t, stats, list, []string{"pay/VERB tax/NOUN/obj/1", "brew/VERB tea/NOUN/obj/1"}, func(out *shuffle.Sorter) error {
			for key, freq := range map[string]int64{"pay\x01tax": 9, "brew\x01tea": 4, "sell\x01oil": 2} {
				lists.AddPair(out, stats, list, lists.Pair{Key: key, ContingencyTable: formula.ContingencyTable{C: freq, X: 20, Y: 20}})
			}
			return nil
		})
		pairs, err := RankPairs(stats, rows, list, shortlist, counts)
		if err != nil {
			t.Fatal(err)
		}
		var actual []string
		for pair := range pairs {
			actual = append(actual, fmt.Sprintf("%s %s %v", pair.Head, pair.Dependent, pair.Score.Known))
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("by %s: %q, expected %q", measure, actual, expected)
		}
	}
}
