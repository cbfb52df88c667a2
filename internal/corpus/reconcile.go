package corpus

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"termsift/internal/corpus/decode"
)

// FieldUsage tracks whether any record has the field that a flag names.
type FieldUsage struct {
	IsPresent bool   `json:",omitempty"`
	Error     string `json:",omitempty"` // the least of the records' errors, so that merging is commutative
}

func (u *FieldUsage) addRecord(isPresent bool, missing error) {
	if u.IsPresent = u.IsPresent || isPresent; missing != nil {
		u.merge(FieldUsage{Error: decode.SanitizeName(missing.Error())})
	}
}

func (u *FieldUsage) merge(other FieldUsage) {
	u.IsPresent = u.IsPresent || other.IsPresent
	u.Error = min(cmp.Or(u.Error, other.Error), cmp.Or(other.Error, u.Error))
}

// CheckFields fails if --domain-field or --url-field names a field that no record of the corpus has.
func (s ReadStats) CheckFields(options Options) error {
	switch {
	case s.Records == 0:
		return nil
	case options.DomainField != "" && !s.DomainField.IsPresent:
		return errors.New(cmp.Or(s.DomainField.Error, "--domain-field "+options.DomainField+": no record has a value in this field"))
	case options.URLField != "" && !s.URLField.IsPresent:
		return errors.New(cmp.Or(s.URLField.Error, "--url-field "+options.URLField+": no record has a value in this field"))
	}
	return nil
}

func (s *ReadStats) addSkippedDomain(domain string) {
	if domain != "" && len(domain) <= MaxDomainName && len(s.SkippedDomains) < MaxDomains {
		addCount(&s.SkippedDomains, domain, 1)
	}
}

func (s *ReadStats) addContinuedPage(pageID uint64, domain string) {
	if s.ContinuedPages == nil {
		s.ContinuedPages = map[uint64]string{}
	}
	s.ContinuedPages[pageID] = domain
}

// Reconcile resolves the counts that depend on several shards, once s covers the entire corpus. It calls countPage for each long
// page that was mined without its first chunk, and then keeps in SkippedDomains only the domains without pages.
func (s *ReadStats) Reconcile(countPage func(domain string), hasPages func(domain string) bool) {
	for pageID, domain := range s.ContinuedPages {
		if skippedCount, ok := s.SkippedFirstChunks[pageID]; ok {
			countPage(domain)
			addCount(&s.Skipped, OtherLanguage, -skippedCount)
			addCount(&s.Skipped, partlyOtherLanguage, skippedCount)
		}
	}
	s.ContinuedPages, s.SkippedFirstChunks = nil, nil
	maps.DeleteFunc(s.Skipped, func(_ string, count int64) bool { return count == 0 })
	maps.DeleteFunc(s.SkippedDomains, func(domain string, _ int64) bool { return hasPages(domain) })
}

// ListSkipped returns the listed errors and skipped pages, most serious first. s must have been reconciled.
func (s ReadStats) ListSkipped() (entries []ReadError) {
	for _, domain := range slices.Sorted(maps.Keys(s.SkippedDomains)) {
		entries = append(entries, ReadError{File: domain, Reason: "this domain has no lists, because all its pages were skipped"})
	}
	return slices.Concat(entries, s.Damaged.First, s.Malformed.First, s.Unsupported.First, s.SkippedPages.First)
}
