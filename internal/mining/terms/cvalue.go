package terms

import (
	"bytes"
	"encoding/binary"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/formula"
)

// ComputeCValues reads one partition of the output of CombineByDomain, and computes each term's C-value in each
// domain. It writes one row per term to out, with all its domains, and emits partial histograms of the C-values,
// each with the index of its list among CountLists.
func ComputeCValues(rows *shuffle.MergeIterator, stats *corpusstats.Stats, out *shuffle.File, emitHistogram func(list int, h Histogram)) error {
	var (
		key        []byte         // bucket, term, zero, domain
		domains    shuffle.Fields // the term's encoded scores in the preceding domains
		freq       int64
		total      int64
		nesting    formula.Nesting
		histograms = histogramBuilder{emitHistogram, map[int]map[float64]int64{}}
	)
	flushDomain := func(nextKey []byte) {
		term := key[:len(key)-3]
		if freq > 0 {
			domain, cvalue := int(binary.BigEndian.Uint16(key[len(key)-2:])), formula.CValue(countKeyWords(term[1:]), freq, nesting)
			domains = domains.AddInt(int64(domain)).AddInt(freq).AddInt(total - freq).AddFloat(cvalue)
			histograms.add(getFirstList(stats, term[1:])+domain, cvalue)
		}
		if len(domains) > 0 && !bytes.HasPrefix(nextKey, key[:len(key)-2]) {
			out.Add(term, domains)
			domains = domains[:0]
		}
		freq, nesting = 0, formula.Nesting{}
	}
	for rows.Next() {
		if !bytes.Equal(rows.Key(), key) {
			if key != nil {
				flushDomain(rows.Key())
			}
			key = append(key[:0], rows.Key()...)
		}
		if value := shuffle.Fields(rows.Value()); value.Int() == termRow {
			freq, total = value.Int(), value.Int()
		} else {
			nesting.ContainerCount++
			nesting.ContainerFreq += value.Int()
		}
	}
	if key != nil {
		flushDomain(nil)
	}
	histograms.flush()
	return rows.Err()
}

// CountLists returns the number of C-value lists: each domain's terms, and then each domain's keywords. Keywords are
// ranked apart, so that they do not affect the terms' positions.
func CountLists(stats *corpusstats.Stats) int { return 2 * stats.CorpusIndex }

// getFirstList returns the index of the C-value list that key would have in the first domain.
func getFirstList(stats *corpusstats.Stats, key []byte) int {
	if stats.Parameters.HasKeywordLists() && countKeyWords(key) == 1 {
		return stats.CorpusIndex
	}
	return 0
}
