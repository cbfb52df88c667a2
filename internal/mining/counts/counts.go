// Package counts encodes the rows in which a batch stores the frequency of each item (an n-gram, word or pair) per
// domain, before any threshold, and sums those rows over all batches.
package counts

import (
	"bytes"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
)

// Amount is the value of a row.
type Amount struct {
	N     int64
	Extra int64 // of a word: its occurrences in which it is not a candidate by itself
}

func (a *Amount) add(other Amount) { a.N, a.Extra = a.N+other.N, a.Extra+other.Extra }

func (a Amount) appendEncoding(out shuffle.Fields) shuffle.Fields {
	if out = out.AddInt(a.N); a.Extra > 0 {
		out = out.AddInt(a.Extra)
	}
	return out
}

func decodeAmount(in shuffle.Fields) (a Amount) {
	if len(in) == 1 {
		return Amount{N: int64(in[0])}
	}
	if a.N = in.Int(); len(in) > 0 {
		a.Extra = in.Int()
	}
	return a
}

// AddRow writes a row to out. name starts with its bucket, and has no other zero byte. AddRow may overwrite name's
// spare capacity.
func AddRow(out *shuffle.File, name []byte, domain string, amount Amount) {
	key := append(append(name, 0), domain...)
	row := amount.appendEncoding(key)
	out.AddWithSuffix(row[:len(key)], 1+len(domain), row[len(key):])
}

// Sum is the count of one item over all batches.
type Sum struct {
	Name     []byte  // without its bucket
	Total    Amount  // pages without a domain included
	ByDomain []Count // in the order of the domains
}

// Count is a count in one domain.
type Count struct {
	Domain int // index in corpusstats.Stats.Domains
	Amount
}

// ForEachSum sums the rows, and calls visit for each item whose total, Extra included, is at least minTotal. The Sum is reused. Most
// items occur once, so domain names are resolved to indexes only for the items that are visited.
func ForEachSum(rows *shuffle.MergeIterator, stats *corpusstats.Stats, minTotal int64, visit func(*Sum)) error {
	var (
		sum        Sum
		name       []byte // with its bucket and the terminating zero
		domains    []byte // the concatenated domain names; Count.Domain is the end offset of each
		lastOffset int    // the start offset of the last name
	)
	flushSum := func() {
		if sum.Total.N+sum.Total.Extra >= max(minTotal, 1) {
			sum.Name, sum.ByDomain = name[1:len(name)-1], resolveDomains(stats, domains, sum.ByDomain)
			visit(&sum)
		}
	}
	for rows.Next() {
		key, amount := rows.Key(), decodeAmount(rows.Value())
		if name == nil || !bytes.HasPrefix(key, name) {
			flushSum()
			name = append(name[:0], key[:bytes.IndexByte(key[1:], 0)+2]...)
			sum.Total, sum.ByDomain, domains = Amount{}, sum.ByDomain[:0], domains[:0]
		}
		if domain := key[len(name):]; len(sum.ByDomain) == 0 || !bytes.Equal(domain, domains[lastOffset:]) {
			lastOffset, domains = len(domains), append(domains, domain...)
			sum.ByDomain = append(sum.ByDomain, Count{Domain: len(domains)})
		}
		sum.ByDomain[len(sum.ByDomain)-1].add(amount)
		sum.Total.add(amount)
	}
	flushSum()
	return rows.Err()
}

// resolveDomains replaces each count's end offset in domains by its domain index, and drops counts without a domain.
func resolveDomains(stats *corpusstats.Stats, domains []byte, counts []Count) []Count {
	resolved, start := counts[:0], 0
	for _, count := range counts {
		if domain, ok := stats.DomainIndexes[string(domains[start:count.Domain])]; ok {
			resolved = append(resolved, Count{domain, count.Amount})
		}
		start = count.Domain
	}
	return resolved
}

// Compact adds the rows to out's open table, with the counts of equal keys summed.
func Compact(rows *shuffle.MergeIterator, out *shuffle.File) error {
	var key, encoded shuffle.Fields
	for hasRow := rows.Next(); hasRow; {
		key = append(key[:0], rows.Key()...)
		var sum Amount
		for ; hasRow && bytes.Equal(rows.Key(), key); hasRow = rows.Next() {
			sum.add(decodeAmount(rows.Value()))
		}
		encoded = sum.appendEncoding(encoded[:0])
		out.AddWithSuffix(key, len(key)-1-bytes.IndexByte(key[1:], 0), encoded)
	}
	return rows.Err()
}
