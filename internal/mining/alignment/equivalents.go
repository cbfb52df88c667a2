package alignment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"termsift/internal/mining"
)

// untranslatedWeight lowers the rank of a term that stays in English, which a translator seldom looks up.
const untranslatedWeight = 0.5

// Limits on the output.
const (
	maxAlternatives   = 5
	maxUnalignedFiles = 100 // that are named, per domain
)

// UnalignedFile is a file whose path is tagged with a language, but which gave no aligned segment.
type UnalignedFile struct{ File, Reason string }

// Summary describes the alignment of one domain.
type Summary struct {
	Domain          string
	SegmentCount    int64
	UnalignedCounts map[string]int64 // by reason
	UnalignedFiles  []UnalignedFile  // the first few
}

// Lists are a domain's bilingual lists, in order.
type Lists struct {
	Summary
	Terms, Collocations []mining.Equivalent
}

// SelectEquivalents reads the rows of AlignDocuments and AddGlosses, and calls write for each domain that has any.
func SelectEquivalents(rows RowReader, loadIndex func(domain string) (*Index, error), write func(Lists) error) error {
	reader := &renderingReader{rows: rows}
	for reader.advance(); reader.hasRow; {
		index, err := loadIndex(reader.key.domain)
		if err == nil {
			err = write(reader.readDomain(index))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type renderingReader struct {
	rows      RowReader
	hasRow    bool
	key       rowKey
	rendering rendering
}

func (r *renderingReader) advance() {
	if r.hasRow = r.rows.Next(); r.hasRow {
		r.key, r.rendering = decodeRow(r.rows.Key(), r.rows.Value())
	}
}

// readEntry consumes the rows of one entry. It returns their total, and the best renderings in order.
func (r *renderingReader) readEntry() (total rendering, best []rendering) {
	for first := r.key; r.hasRow && r.key.domain == first.domain && r.key.kind == first.kind && r.key.entry == first.entry; {
		key, sum := r.key, r.rendering
		for r.advance(); r.hasRow && r.key == key; r.advance() {
			sum.merge(r.rendering)
		}
		if total.glossCount += sum.glossCount; key.spelling == "" {
			total.segmentCount = sum.segmentCount
			continue
		}
		best = append(best, sum)
		slices.SortStableFunc(best, func(a, b rendering) int { return cmp.Compare(b.quality, a.quality) })
		best = best[:min(len(best), 1+2*maxAlternatives)]
	}
	return total, best
}

func (r *renderingReader) readDomain(index *Index) Lists {
	lists := Lists{Summary: Summary{Domain: r.key.domain, UnalignedCounts: map[string]int64{}}}
	equivalents := map[string]mining.Equivalent{} // by Entry.key
	terms := slices.Clone(index.terms)
	for r.hasRow && r.key.domain == lists.Domain {
		key := r.key
		total, best := r.readEntry()
		switch {
		case key.kind == segmentCountRow:
			lists.SegmentCount = total.segmentCount
		case key.kind == unalignedFileRow:
			if lists.UnalignedCounts[best[0].chinese] += best[0].segmentCount; len(lists.UnalignedFiles) < maxUnalignedFiles {
				lists.UnalignedFiles = append(lists.UnalignedFiles, UnalignedFile{key.entry, best[0].chinese})
			}
		case len(best) == 0:
		case index.keys[key.entry] == key.entry:
			equivalents[key.entry] = newEquivalent(total, best)
		case len(terms) < len(index.terms)+MaxListEntries: // a glossed term that the English lists lack
			const glossWeight = 0.5
			equivalents[key.entry] = newEquivalent(total, best)
			terms = append(terms, Entry{best[0].english, key.entry, glossWeight})
		}
	}
	lists.Terms = rankEquivalents(terms, equivalents)
	lists.Collocations = slices.DeleteFunc(rankEquivalents(index.pairs, equivalents), func(row mining.Equivalent) bool { return row.Chinese == "" })
	return lists
}

// preferTranslation moves a translation before a first rendering that is left in English, unless it is much rarer.
// Chinese text keeps the English word where it names an identifier or links to a glossary, even if the term has a translation.
func preferTranslation(renderings []rendering) {
	const minCount, maxCountRatio = 2, 10
	i := slices.IndexFunc(renderings, func(r rendering) bool { return hasHan(r.chinese) })
	if i > 0 && renderings[i].isClear() && renderings[i].countOccurrences() >= minCount &&
		renderings[i].countOccurrences()*maxCountRatio >= renderings[0].countOccurrences() {
		renderings[0], renderings[i] = renderings[i], renderings[0]
	}
}

func (r *rendering) isClear() bool {
	const minMeanQuality = qualityScale * 6 / 10
	return r.quality >= minMeanQuality*r.countOccurrences()
}

// newEquivalent returns the row for an entry's renderings, without its rank and its English.
func newEquivalent(total rendering, renderings []rendering) mining.Equivalent {
	preferTranslation(renderings)
	best := renderings[0]
	count := best.countOccurrences()
	// The confidence grows with the links' quality, the rendering's share of the entry's occurrences, and their number.
	meanQuality := float64(best.quality) / float64(qualityScale*(best.segmentCount+best.glossCount))
	share := math.Sqrt(float64(count) / float64(total.countOccurrences()))
	support := float64(2*count) / float64(2*count+1)
	row := mining.Equivalent{
		Chinese: best.chinese, Confidence: math.Round(float64(meanQuality*share*support*1000)) / 1000, Segments: count,
		ExampleEnglish: best.examples[english], ExampleChinese: best.examples[chinese],
	}
	alternatives := slices.DeleteFunc(renderings[1:], func(other rendering) bool {
		// A rare part or extension of the equivalent is more likely a wrong boundary than another translation.
		const maxCountRatio, maxOverlapCountRatio = 100, 5
		if strings.Contains(best.chinese, other.chinese) || strings.Contains(other.chinese, best.chinese) {
			return !other.isClear() || other.countOccurrences() < 2 || other.countOccurrences()*maxOverlapCountRatio < count
		}
		return !other.isClear() || other.countOccurrences()*maxCountRatio < count
	})
	slices.SortStableFunc(alternatives, func(a, b rendering) int { return cmp.Compare(b.countOccurrences(), a.countOccurrences()) })
	for _, other := range alternatives[:min(len(alternatives), maxAlternatives)] {
		row.Alternatives = append(row.Alternatives, fmt.Sprintf("%s (%d)", other.chinese, other.countOccurrences()))
	}
	return row
}

// rankEquivalents returns a row for each entry, or nil if none has an equivalent. Rows without one come last.
func rankEquivalents(entries []Entry, equivalents map[string]mining.Equivalent) (rows []mining.Equivalent) {
	type scoredEntry struct {
		Entry
		score float64
	}
	scored := make([]scoredEntry, len(entries))
	for i, entry := range entries {
		scored[i] = scoredEntry{entry, -1}
		if row, exists := equivalents[entry.key]; exists {
			if scored[i].score = row.Confidence * row.Confidence * entry.weight; !hasHan(row.Chinese) {
				scored[i].score *= untranslatedWeight
			}
		}
	}
	slices.SortStableFunc(scored, func(a, b scoredEntry) int { return cmp.Compare(b.score, a.score) })
	if len(scored) == 0 || scored[0].score < 0 {
		return nil
	}
	isListed := map[string]bool{}
	for _, entry := range scored {
		if row := equivalents[entry.key]; !isListed[entry.text] {
			row.Rank, row.English, isListed[entry.text] = int64(len(rows)+1), entry.text, true
			if computePhraseKey(row.Chinese) == computePhraseKey(row.English) {
				row.Chinese = row.English
			}
			rows = append(rows, row)
		}
	}
	return rows
}
