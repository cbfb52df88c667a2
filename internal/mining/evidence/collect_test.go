package evidence

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/lists"
	"termsift/internal/testutil/shuffletest"
)

// mergePageCounts calls ForEachMerged on a shortlist of three entries, with a one-page evidence row for each of indexes.
func mergePageCounts(t *testing.T, indexes ...uint32) (pageCounts []int64, err error) {
	list := lists.TermListID(0)
	term, _ := scanPages(newPage("a", 0, prose))
	rows := shuffletest.SortRows(t, func(out *shuffle.Sorter) error {
		for _, index := range indexes {
			out.Add(binary.BigEndian.AppendUint32(list.NewKeyPrefix(lists.EvidenceSection), index), term.AppendEncoding(nil))
		}
		return nil
	})
	shortlist := []lists.Entry{{Key: "first"}, {Key: "second"}, {Key: "third"}}
	err = ForEachMerged(lists.NewStream(rows), list, shortlist, func(_ int, e *Evidence) { pageCounts = append(pageCounts, e.CountPages()) })
	return pageCounts, err
}

func TestForEachMergedMergesRowsByEntry(t *testing.T) {
	actual, err := mergePageCounts(t, 2, 0, 1, 2, 0, 2)
	if expected := []int64{2, 1, 3}; err != nil || !slices.Equal(actual, expected) {
		t.Errorf("page counts = %v, %v; expected %v", actual, err, expected)
	}
}

func TestShortlistedEntryWithoutEvidenceIsError(t *testing.T) {
	for _, test := range []struct {
		indexes    []uint32
		missingKey string
	}{{nil, "first"}, {[]uint32{1, 2}, "first"}, {[]uint32{0, 2}, "second"}, {[]uint32{0, 1}, "third"}} {
		if _, err := mergePageCounts(t, test.indexes...); err == nil || !strings.Contains(err.Error(), `"`+test.missingKey+`" has no evidence`) {
			t.Errorf("evidence for %v: error = %v, expected one that names %q", test.indexes, err, test.missingKey)
		}
	}
}
