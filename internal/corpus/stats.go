package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"termsift/internal/corpus/decode"
)

// DefaultMaxBad is the default of --max-bad: the tolerated fraction of the input's bytes that cannot be read.
const DefaultMaxBad = 0.01

const (
	maxListedErrors = 1000 // per category
	maxHosts        = 2000 // in ReadStats.Hosts
)

// ReadStats summarizes a read. The zero value is empty, and its size is bounded.
type ReadStats struct {
	Records int64            // including skipped and malformed ones
	Skipped map[string]int64 `json:",omitempty"` // record counts by reason, including malformed records

	// TranslatedRecords counts the translation units that have both English and Chinese, of which a read yields one.
	TranslatedRecords int64 `json:",omitempty"`

	Bytes     int64 `json:",omitempty"` // stored
	LostBytes int64 `json:",omitempty"` // the share of Bytes in malformed records and damaged files

	Malformed    ReadErrors `json:",omitzero"` // records
	Damaged      ReadErrors `json:",omitzero"` // files that could not be read to their end
	Unsupported  ReadErrors `json:",omitzero"` // files and archive members that are not documents of a supported type
	SkippedPages ReadErrors `json:",omitzero"` // pages that are empty, or wholly or partly in another language

	// HasTimeout reports that a file in Damaged timed out, so that another read of the same bytes may yield more pages.
	HasTimeout bool `json:",omitempty"`

	SkippedDomains        map[string]int64  `json:",omitempty"` // the domains of all but Unsupported; see Reconcile
	SkippedFirstChunks    map[uint64]int64  `json:",omitempty"` // by Page.ID, what each added to Skipped
	ContinuedPages        map[uint64]string `json:",omitempty"` // by Page.ID, the domain of each page that was yielded without its first chunk
	DomainField, URLField FieldUsage        `json:",omitzero"`

	Unmatched        int64            `json:",omitempty"` // pages that no rule matched
	Hosts            map[string]int64 `json:",omitempty"` // those pages by host; see TopHosts
	DirectoryDomains bool             `json:",omitempty"` // at least one page's domain is its directory name
}

// ReadErrors counts errors, and lists the first maxListedErrors in order of file and position.
type ReadErrors struct {
	Count int64
	First []ReadError
}

// ReadError is the location and cause of a malformed record or an unreadable file.
type ReadError struct {
	File   string // relative to its input directory, after the argument's DOMAIN=
	Unit   string `json:",omitempty"` // of Number: line, row, record or byte; "" for the entire file
	Number int64  `json:",omitempty"`
	Reason string `json:",omitempty"`
}

// Position returns a string such as "line 12", or "" for the entire file.
func (e ReadError) Position() string {
	if e.Unit == "" {
		return ""
	}
	return fmt.Sprint(e.Unit, " ", e.Number)
}

func (e ReadError) String() string {
	return strings.TrimSuffix(e.File+", "+e.Position(), ", ") + ": " + e.Reason
}

func (e *ReadErrors) add(readError ReadError) {
	readError.File, readError.Reason = decode.SanitizeName(readError.File), fmt.Sprintf("%.500s", decode.SanitizeName(readError.Reason))
	e.Count++
	if e.First = append(e.First, readError); len(e.First) >= 2*maxListedErrors {
		e.sortAndTruncate()
	}
}

func (e *ReadErrors) merge(other ReadErrors) {
	e.Count += other.Count
	e.First = slices.Concat(e.First, other.First)
}

func (e *ReadErrors) sortAndTruncate() {
	slices.SortFunc(e.First, func(a, b ReadError) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(b.Unit, a.Unit),
			cmp.Compare(a.Number, b.Number), strings.Compare(a.Reason, b.Reason))
	})
	e.First = e.First[:min(len(e.First), maxListedErrors)]
}

// Add merges other into s. It is commutative and associative, except for the counts of rare Hosts beyond maxHosts.
func (s *ReadStats) Add(other ReadStats) {
	s.Records += other.Records
	s.TranslatedRecords += other.TranslatedRecords
	for reason, count := range other.Skipped {
		addCount(&s.Skipped, reason, count)
	}
	s.Malformed.merge(other.Malformed)
	s.Damaged.merge(other.Damaged)
	s.HasTimeout = s.HasTimeout || other.HasTimeout
	s.Unsupported.merge(other.Unsupported)
	s.SkippedPages.merge(other.SkippedPages)
	s.Bytes, s.LostBytes = s.Bytes+other.Bytes, s.LostBytes+other.LostBytes
	for domain, count := range other.SkippedDomains {
		addCount(&s.SkippedDomains, domain, count)
	}
	for pageID, count := range other.SkippedFirstChunks {
		addCount(&s.SkippedFirstChunks, pageID, count)
	}
	for pageID, domain := range other.ContinuedPages {
		s.addContinuedPage(pageID, domain)
	}
	s.DomainField.merge(other.DomainField)
	s.URLField.merge(other.URLField)
	s.Unmatched += other.Unmatched
	for host, count := range other.Hosts {
		addCount(&s.Hosts, host, count)
	}
	s.DirectoryDomains = s.DirectoryDomains || other.DirectoryDomains
	s.applyLimits()
}

func addCount[K comparable](counts *map[K]int64, key K, count int64) {
	if *counts == nil {
		*counts = map[K]int64{}
	}
	(*counts)[key] += count
}

func (s *ReadStats) addUnmatched(host string) {
	s.Unmatched++
	addCount(&s.Hosts, cmp.Or(fmt.Sprintf("%.255s", host), "(no URL)"), 1)
	if len(s.Hosts) >= 20*maxHosts {
		s.applyLimits()
	}
}

func (s *ReadStats) applyLimits() {
	s.Malformed.sortAndTruncate()
	s.Damaged.sortAndTruncate()
	s.Unsupported.sortAndTruncate()
	s.SkippedPages.sortAndTruncate()
	if len(s.Hosts) > maxHosts {
		for _, host := range s.TopHosts(len(s.Hosts))[maxHosts:] {
			delete(s.Hosts, host)
		}
	}
}

// TopHosts returns up to count keys of Hosts, in descending order of frequency.
func (s ReadStats) TopHosts(count int) []string {
	hosts := slices.SortedFunc(maps.Keys(s.Hosts), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Hosts[b], s.Hosts[a]), strings.Compare(a, b))
	})
	return hosts[:min(count, len(hosts))]
}

// CheckErrorRate fails if the lost fraction of the input's bytes exceeds maxErrorRate.
func (s ReadStats) CheckErrorRate(maxErrorRate float64) error {
	errorCount := s.Malformed.Count + s.Damaged.Count
	lostFraction := min(1, float64(max(s.LostBytes, 1))/float64(max(s.Bytes, 1)))
	if errorCount == 0 || lostFraction <= maxErrorRate {
		return nil
	}
	return fmt.Errorf("%.3g%% of the input's %s cannot be read, more than the %.4g%% that --max-bad allows; error 1 of %d is %s",
		100*lostFraction, humanize.Bytes(uint64(s.Bytes)), 100*maxErrorRate, errorCount, slices.Concat(s.Damaged.First, s.Malformed.First)[0])
}
