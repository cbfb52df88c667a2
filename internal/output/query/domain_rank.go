package query

import (
	"bytes"
	"context"
	"slices"

	"termsift/internal/output/results"
)

// DomainRank holds a key's ranks and containers in one domain.
type DomainRank struct {
	Rank           int64 // 0 if the term is unlisted
	CValueRank     int64 // 0 if it is not a term at the domain's threshold
	Freq           int64
	ContainerCount int         // the number of longer terms that contain it
	Containers     []Container // the most frequent of those
	rowNumber      int         // of the key's row in its table
}

// Container is a term that contains another as a contiguous word sequence.
type Container struct {
	Term string `json:"term"`
	Key  string `json:"key"`
	Freq int64  `json:"freq"`
}

const maxContainers = 5

// FindDomainRanks returns the keys' ranks in domain, from the first limit rows of its listed and of its
// unlisted terms. It omits a key that is neither a term there nor nested in one.
func FindDomainRanks(ctx context.Context, run *results.Run, domain results.Domain, keys map[string]bool,
	limit int) (map[string]*DomainRank, error) {
	ranks := map[string]*DomainRank{}
	var singleKey []byte // with one key, as in most queries, a substring search rejects most rows
	if len(keys) == 1 {
		for key := range keys {
			singleKey = []byte(key)
		}
	}
	visit := func(row *results.Row) {
		key := row.Cell("key")
		if !bytes.Contains(key, singleKey) {
			return
		}
		var counted []*DomainRank // a container counts once, even if the key occurs in it repeatedly
		for ngram := range enumerateNgrams(key) {
			if !keys[string(ngram)] {
				continue
			}
			rank := ranks[string(ngram)]
			if rank == nil {
				rank = &DomainRank{}
				ranks[string(ngram)] = rank
			}
			if len(ngram) == len(key) {
				rank.Rank, rank.CValueRank, rank.Freq = row.Int("rank"), row.Int("cvalue_rank"), row.Int("freq")
				rank.rowNumber = row.Number
			} else if !slices.Contains(counted, rank) {
				counted = append(counted, rank)
				rank.addContainer(row)
			}
		}
	}
	if err := results.ScanRows(ctx, run, domain.TermsFile(), limit, visit); err != nil {
		return nil, err
	}
	return ranks, results.ScanRows(ctx, run, domain.UnlistedFile(), limit, visit)
}

func (s *DomainRank) addContainer(row *results.Row) {
	s.ContainerCount++
	freq, index := row.Int("freq"), len(s.Containers)
	for index > 0 && s.Containers[index-1].Freq < freq {
		index--
	}
	if index < maxContainers {
		key := string(row.Cell("key"))
		s.Containers = slices.Insert(s.Containers, index, Container{FormatForm(string(row.Cell("term")), key), key, freq})
		s.Containers = s.Containers[:min(len(s.Containers), maxContainers)]
	}
}

// enumerateNgrams yields every contiguous word sequence of key, including key itself.
func enumerateNgrams(key []byte) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		for suffix, more := key, true; more; _, suffix, more = bytes.Cut(suffix, []byte{' '}) {
			for end := 1; end <= len(suffix); end++ {
				if (end == len(suffix) || suffix[end] == ' ') && !yield(suffix[:end]) {
					return
				}
			}
		}
	}
}
