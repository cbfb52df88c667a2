package lists

import (
	"fmt"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/testutil/shuffletest"
)

func TestShortlistKeepsTopEntriesAndBreaksTiesByKey(t *testing.T) {
	newTerm := func(index int) Term {
		return Term{Key: fmt.Sprintf("term\x01%06d", index), MCC: float64(1e6 - index/2)}
	}
	stream := NewStream(shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		for index := TermShortlistLength + 5; index >= 0; index-- {
			AddTerm(out, TermListID(0), newTerm(index), ByTermhood)
		}
		AddTerm(out, TermListID(2), newTerm(0), ByTermhood)
		return nil
	}))
	var shortlists []Shortlist
	shuffletest.WriteFile(t, func(out *shuffle.File) error {
		for domain := range 3 {
			shortlists = append(shortlists, StoreShortlist(stream, TermListID(domain), out))
		}
		return nil
	})
	for domain, expectedLength := range []int{TermShortlistLength, 0, 1} {
		entries, err := shortlists[domain].ReadEntries(t.Context())
		if err != nil || len(entries) != expectedLength {
			t.Fatalf("domain %d: %d entries, %v; expected %d", domain, len(entries), err, expectedLength)
		}
		for index, entry := range entries {
			if actual := entry.DecodeTerm(); actual != newTerm(index) {
				t.Fatalf("entry %d = %+v, expected %+v", index, actual, newTerm(index))
			}
		}
	}
}
