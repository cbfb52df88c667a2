package collocations

import (
	"bytes"
	"encoding/binary"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/mining/counts"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
	"termsift/internal/nlp/relations"
)

// JoinHeadMarginals sums a partition's counts per domain and for the whole corpus, and applies the thresholds. It
// joins each remaining pair with its head's marginal, and writes it to out keyed by its dependent, so that it sorts
// after that word's marginal.
func JoinHeadMarginals(rows *shuffle.MergeIterator, stats *corpusstats.Stats, out *shuffle.Sorter) error {
	var key, value shuffle.Fields
	headMarginals := make([]int64, len(stats.Domains)) // the marginals of the current head, by domain
	var isListed [relations.Count]bool
	for relation := range isListed {
		isListed[relation] = stats.HasRelation(relation)
	}
	return counts.ForEachSum(rows, stats, stats.FindMinThreshold(func(d corpusstats.Domain) int64 { return d.MinPairFreq }), func(sum *counts.Sum) {
		relation, side := sum.Name[0]-firstRelation, sum.Name[1]
		if !isListed[relation] {
			return
		}
		word, dependent, isPair := bytes.Cut(sum.Name[2:], []byte(nlp.KeySeparator))
		encodeKey := func(dependent []byte, domain int) []byte {
			return binary.BigEndian.AppendUint16(append(encodeMarginalName(key, relation, dependentSide, dependent), 0), uint16(domain))
		}
		sum.ByDomain = append(sum.ByDomain, counts.Count{Domain: stats.CorpusIndex, Amount: sum.Total})
		for _, count := range sum.ByDomain {
			switch {
			case count.N < stats.Domains[count.Domain].MinPairFreq:
			case isPair:
				key, value = append(encodeKey(dependent, count.Domain), word...), value[:0].AddInt(count.N).AddInt(headMarginals[count.Domain])
				out.Add(key, value)
			case side == headSide:
				headMarginals[count.Domain] = count.N
			default:
				key, value = encodeKey(word, count.Domain), value[:0].AddInt(count.N)
				out.Add(key, value)
			}
		}
	})
}

// JoinDependentMarginals reads one partition of the output of JoinHeadMarginals. It joins each pair with its
// dependent's marginal, which completes the contingency table, and adds the pair to its list.
func JoinDependentMarginals(rows *shuffle.MergeIterator, stats *corpusstats.Stats, out *shuffle.Sorter) error {
	var dependentMarginal int64 // of the current dependent
	for rows.Next() {
		key, value := rows.Key(), shuffle.Fields(rows.Value())
		dependent, suffix, _ := bytes.Cut(key[3:], []byte{0})
		list, head := lists.PairListID(int(binary.BigEndian.Uint16(suffix)), key[1]-firstRelation), suffix[2:]
		if len(head) == 0 {
			dependentMarginal = value.Int()
			continue
		}
		pair := lists.Pair{Key: string(head) + nlp.KeySeparator + string(dependent)}
		pair.C, pair.X, pair.Y = value.Int(), value.Int(), dependentMarginal
		lists.AddPair(out, stats, list, pair)
	}
	return rows.Err()
}

// encodeMarginalName returns the name of a word's marginal, prefixed with its bucket. It overwrites buffer.
func encodeMarginalName(buffer []byte, relation, side byte, word []byte) []byte {
	name := append(append(buffer[:0], 0, firstRelation+relation, side), word...)
	name[0] = shuffle.HashBucket(name[1:])
	return name
}
