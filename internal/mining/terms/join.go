package terms

import (
	"termsift/internal/engine/shuffle"
	"termsift/internal/mining"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/formula"
	"termsift/internal/mining/lists"
)

// JoinRanks reads one partition of the output of ComputeCValues. It looks up each term's position in every domain,
// computes its ambiguity and MCC-values, and adds it to each domain's list, sorted by the score that the run ranks by.
// allRanks has CountLists elements.
func JoinRanks(rows *shuffle.MergeIterator, allRanks []DomainRanks, stats *corpusstats.Stats, out *shuffle.Sorter) error {
	var (
		domains   []int
		terms     []lists.Term
		positions []int64
	)
	var maxListLengths [2]int64 // of terms, and of keywords
	for list, ranks := range allRanks {
		maxListLengths[list/stats.CorpusIndex] = max(maxListLengths[list/stats.CorpusIndex], ranks.Length)
	}
	for rows.Next() {
		domains, terms, positions = domains[:0], terms[:0], positions[:0]
		key := string(rows.Key()[1:])
		first, getListID, maxListLength := getFirstList(stats, rows.Key()[1:]), lists.TermListID, maxListLengths[0]
		if first > 0 {
			getListID, maxListLength = lists.KeywordListID, maxListLengths[1]
		}
		ranks := allRanks[first : first+stats.CorpusIndex]
		for value := shuffle.Fields(rows.Value()); len(value) > 0; {
			domain := int(value.Int())
			term := lists.Term{Key: key, Frequency: mining.Frequency{Freq: value.Int(), OutsideFreq: value.Int()}, CValue: value.Float()}
			term.Position = ranks[domain].findPosition(term.CValue)
			domains, terms, positions = append(domains, domain), append(terms, term), append(positions, term.Position)
		}
		ambiguity := formula.Ambiguity(positions, len(ranks), maxListLength)
		for i, term := range terms {
			term.Ambiguity, term.MCC = ambiguity, formula.MCC(term.CValue, ambiguity)
			lists.AddTerm(out, getListID(domains[i]), term, stats.Parameters.Rank)
		}
	}
	return rows.Err()
}
