package alignment

import (
	"cmp"

	"termsift/internal/engine/shuffle"
)

// The kinds of the rows that SelectEquivalents reads.
const (
	termRow = iota
	pairRow
	segmentCountRow
	unalignedFileRow // its entry is the file, and its rendering the reason
)

// qualityScale is the quality of one occurrence that is certainly a translation.
const qualityScale = 1000

// rendering is a row's value: the occurrences of one Chinese phrase as the translation of one entry.
type rendering struct {
	chinese                  string // empty in the row that counts all segments of the entry
	english                  string // the entry as written in a gloss
	segmentCount, glossCount int64
	quality                  int64 // summed over the occurrences
	exampleScore             int64
	examples                 [2]string // by language
}

// addRow adds a row whose key is the domain's bucket, the domain, kind, entry and the rendering's spelling.
func addRow(out RowWriter, domain string, kind byte, entry string, r rendering) {
	key := append(shuffle.Fields{shuffle.HashBucket([]byte(domain))}.AddText(domain), kind).AddText(entry).AddText(computeMatchKey(r.chinese))
	value := shuffle.Fields{}.AddText(r.chinese).AddText(r.english).AddInt(r.segmentCount).AddInt(r.glossCount).AddInt(r.quality)
	out.Add(key, value.AddInt(r.exampleScore).AddText(r.examples[english]).AddText(r.examples[chinese]))
}

type rowKey struct {
	domain          string
	kind            byte
	entry, spelling string // an empty spelling counts all segments of the entry
}

func decodeRow(key, value shuffle.Fields) (rowKey, rendering) {
	key = key[1:]
	return rowKey{key.Text(), byte(key.Int()), key.Text(), key.Text()},
		rendering{value.Text(), value.Text(), value.Int(), value.Int(), value.Int(), value.Int(), [2]string{value.Text(), value.Text()}}
}

// merge adds other's counts to r, and keeps the better example. The result is independent of the order of merges.
func (r *rendering) merge(other rendering) {
	r.segmentCount, r.glossCount, r.quality = r.segmentCount+other.segmentCount, r.glossCount+other.glossCount, r.quality+other.quality
	r.english = max(r.english, other.english)
	if cmp.Or(cmp.Compare(other.exampleScore, r.exampleScore), cmp.Compare(other.examples[chinese], r.examples[chinese]),
		cmp.Compare(other.examples[english], r.examples[english]), cmp.Compare(other.chinese, r.chinese)) > 0 {
		r.chinese, r.exampleScore, r.examples = other.chinese, other.exampleScore, other.examples
	}
}

// countOccurrences does not add the two counts, since a gloss may be in an aligned segment.
func (r *rendering) countOccurrences() int64 { return max(r.segmentCount, r.glossCount) }
