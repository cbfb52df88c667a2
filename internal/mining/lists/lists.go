// Package lists defines the sorted rows of each term list and collocation list: it adds scored entries to their lists,
// stores each list's shortlist, and reads the lists back.
//
// All rows of a list arrive in one sorted stream, so no step holds more than the shortlist in memory.
package lists

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/corpusstats"
	"termsift/internal/nlp/relations"
)

// ID identifies one list: a domain's terms, or the pairs of one relation in a domain or in the whole corpus.
type ID uint32

const listsPerDomain = ID(2 + relations.Count) // the term list, one for each relation, and the keyword list

// TermListID is the term list of a domain, given by its index in Stats.Domains.
func TermListID(domain int) ID { return ID(domain) * listsPerDomain }

// KeywordListID is the list of a domain's single words.
func KeywordListID(domain int) ID { return TermListID(domain) + listsPerDomain - 1 }

// PairListID is the list of one relation, given by its index in relations.Names.
func PairListID(domain int, relation uint8) ID { return TermListID(domain) + 1 + ID(relation) }

// Domain is the index of the list's domain in Stats.Domains.
func (l ID) Domain() int { return int(l / listsPerDomain) }

// IsTerms reports whether its entries are Terms: it is a term list or a keyword list.
func (l ID) IsTerms() bool { return l%listsPerDomain == 0 || l.IsKeywords() }

// IsKeywords reports whether it is a keyword list.
func (l ID) IsKeywords() bool { return l%listsPerDomain == listsPerDomain-1 }

// RelationIndex is the index of a pair list's relation in relations.Names.
func (l ID) RelationIndex() int { return int(l%listsPerDomain) - 1 }

// Relation is a pair list's relation.
func (l ID) Relation() *relations.Relation { return &relations.Table[l.RelationIndex()] }

// Bucket is the bucket of the list's rows. Lists share one only when there are hundreds. A domain's lists are adjacent,
// so that an evidence scan that needs several passes reads each domain's pages in few of them.
func (l ID) Bucket() byte { return byte(l) }

// All returns the lists of a run, in the order of their rows.
func All(stats *corpusstats.Stats) []ID {
	var all []ID
	for domain := range stats.Domains {
		if stats.Parameters.HasTerms() && domain != stats.CorpusIndex {
			if all = append(all, TermListID(domain)); stats.Parameters.HasKeywordLists() {
				all = append(all, KeywordListID(domain))
			}
		}
		for relation := range relations.Names {
			if stats.HasRelation(relation) {
				all = append(all, PairListID(domain, uint8(relation)))
			}
		}
	}
	slices.SortFunc(all, Compare)
	return all
}

// InBucket returns the lists of one bucket, in the order of their rows.
func InBucket(stats *corpusstats.Stats, bucket byte) []ID {
	return slices.DeleteFunc(All(stats), func(l ID) bool { return l.Bucket() != bucket })
}

// Compare orders lists as their rows are ordered.
func Compare(a, b ID) int { return cmp.Or(cmp.Compare(a.Bucket(), b.Bucket()), cmp.Compare(a, b)) }

// Section is a kind of row of a list. Sections sort in this order.
type Section byte

// The sections, in key order.
const (
	WordSection     Section = iota // word frequencies, keyed by word
	EvidenceSection                // partial evidence, keyed by the entry's index in the shortlist
	EntrySection                   // the entries, keyed by descending score and then by key
)

// NewKeyPrefix returns the key prefix of the rows in section s.
func (l ID) NewKeyPrefix(s Section) shuffle.Fields { return l.appendKeyPrefix(make([]byte, 0, 96), s) }

func (l ID) appendKeyPrefix(out []byte, s Section) shuffle.Fields {
	return append(binary.BigEndian.AppendUint32(append(out, l.Bucket()), uint32(l)), byte(s))
}

// Stream is the rows of a bucket's lists. Its lists must be read in order, each at most once.
type Stream struct {
	rows   *shuffle.MergeIterator
	hasRow bool
}

// NewStream returns a Stream at the first of rows.
func NewStream(rows *shuffle.MergeIterator) *Stream { return &Stream{rows, rows.Next()} }

// ReadSection skips to a section, and yields its rows with the prefix removed from their keys.
func (s *Stream) ReadSection(l ID, section Section) iter.Seq2[[]byte, shuffle.Fields] {
	prefix := l.NewKeyPrefix(section)
	return func(yield func([]byte, shuffle.Fields) bool) {
		for ; s.hasRow; s.hasRow = s.rows.Next() {
			key := s.rows.Key()
			if order := bytes.Compare(key[:len(prefix)], prefix); order > 0 || order == 0 && !yield(key[len(prefix):], s.rows.Value()) {
				return
			}
		}
	}
}
