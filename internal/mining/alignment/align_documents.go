package alignment

import (
	"bytes"
	"cmp"
	"context"
	"regexp"

	"termsift/internal/engine/shuffle"
)

// windowSize is the number of sentences of each language that are aligned at once. It bounds the memory for a long
// document, and the length of a passage that one side may lack.
const windowSize = 20_000

// The reasons for which a file is not aligned.
const (
	NoCounterpart  = "not aligned: no file of the same name in the other language"
	NotTranslation = "not aligned: the two files of this name are not translations of each other"
)

// fragmentPattern matches the suffix of a page's source that locates it in its file, such as "#page=3".
var fragmentPattern = regexp.MustCompile(`#[a-z]+=[^/]*$`)

// AlignDocuments reads the rows that AddDocuments wrote for each language, and adds rows for SelectEquivalents.
// loadIndex returns a domain's entries.
func AlignDocuments(ctx context.Context, out RowWriter, englishRows, chineseRows RowReader, loadIndex func(domain string) (*Index, error)) error {
	readers := [2]*documentReader{{rows: englishRows, hasRow: englishRows.Next()}, {rows: chineseRows, hasRow: chineseRows.Next()}}
	g := &group{out: out}
	var groupKey []byte
	for readers[english].hasRow || readers[chinese].hasRow {
		key := readers[english].peekKey()
		if other := readers[chinese].peekKey(); key == nil || other != nil && bytes.Compare(other, key) < 0 {
			key = other
		}
		if key = bytes.Clone(key); !bytes.Equal(key[:len(key)-pairKeyBytes], groupKey) {
			g.flush()
			groupKey = key[:len(key)-pairKeyBytes]
			if fields := shuffle.Fields(key[1:]); string(fields.Bytes()) != g.domain {
				var err error
				fields = key[1:]
				g.domain = fields.Text()
				if g.index, err = loadIndex(g.domain); err != nil {
					return err
				}
			}
		}
		if err := g.alignDocument(ctx, key, readers); err != nil {
			return err
		}
	}
	g.flush()
	return nil
}

// segment is a sentence and its translation, by language.
type segment [2]sentence

// group collects the aligned segments that train one word alignment model.
type group struct {
	out    RowWriter
	domain string
	index  *Index

	*vocabulary
	aligner   sentenceAligner
	segments  []segment
	cellCount int // the sum over segments of the product of their token counts
}

// The limits at which a group is flushed early, which bound its memory.
const (
	maxGroupCells = 30_000_000
	maxGroupWords = 300_000 // distinct
)

// maxSegmentTokens excludes tables and listings, whose alignment would take quadratic time.
const maxSegmentTokens = 160

func (g *group) flush() {
	if len(g.segments) > 0 {
		addRow(g.out, g.domain, segmentCountRow, "", rendering{segmentCount: int64(len(g.segments))})
		g.countRenderings()
	}
	g.vocabulary, g.segments, g.cellCount = newVocabulary(), nil, 0
}

// alignDocument consumes the document with key from both readers, one window at a time.
func (g *group) alignDocument(ctx context.Context, key []byte, readers [2]*documentReader) error {
	for _, reader := range readers {
		reader.pending, reader.source, reader.pairing = nil, "", pairedByParagraph
	}
	isTranslation := false
	for {
		hasMore := [2]bool{readers[english].fillWindow(key), readers[chinese].fillWindow(key)}
		consumed := [2]int{len(readers[english].pending), len(readers[chinese].pending)}
		if consumed[english] > 0 && consumed[chinese] > 0 {
			var isAligned bool
			consumed, isAligned = g.alignWindow(readers, hasMore)
			isTranslation = isTranslation || isAligned
		}
		if g.cellCount > maxGroupCells || len(g.ids) > maxGroupWords {
			g.flush()
		}
		if !hasMore[english] && !hasMore[chinese] || ctx.Err() != nil {
			break
		}
		for language, reader := range readers {
			reader.pending = reader.pending[consumed[language]:]
		}
	}
	if !isTranslation && max(readers[english].pairing, readers[chinese].pairing) == pairedByFile {
		reason := NotTranslation
		if readers[english].source == "" || readers[chinese].source == "" {
			reason = NoCounterpart
		}
		file := fragmentPattern.ReplaceAllString(cmp.Or(readers[english].source, readers[chinese].source), "")
		addRow(g.out, g.domain, unalignedFileRow, file, rendering{chinese: reason, segmentCount: 1})
	}
	return ctx.Err()
}

// alignWindow adds the segments of the pending sentences, and returns how many sentences of each language are finished.
func (g *group) alignWindow(readers [2]*documentReader, hasMore [2]bool) (consumed [2]int, isAligned bool) {
	var sentences [2][]sentence
	for language, reader := range readers {
		for _, encoded := range reader.pending {
			sentences[language] = append(sentences[language], g.decodeSentence(language, encoded))
		}
		consumed[language] = len(reader.pending)
	}
	var beads []bead
	if readers[english].pairing == pairedByInput {
		beads = g.aligner.splitUnit(g.vocabulary, sentences)
	} else {
		beads = g.aligner.alignText(g.vocabulary, sentences)
	}
	if len(beads) > 0 && (hasMore[english] || hasMore[chinese]) {
		// The sentences after the last bead may have their translations in the next window.
		end := beads[len(beads)-1].end
		if end[english]+end[chinese] >= windowSize/4 && (hasMore[english] && end[english] > 0 || hasMore[chinese] && end[chinese] > 0) {
			consumed = end
		}
	}
	for _, b := range beads {
		var s segment
		for language := range s {
			s[language] = joinSentences(sentences[language][b.start[language]:b.end[language]])
		}
		if max(len(s[english].tokens), len(s[chinese].tokens)) <= maxSegmentTokens && g.isTranslated(s) {
			g.segments = append(g.segments, s)
			g.cellCount += len(s[english].tokens) * len(s[chinese].tokens)
		}
	}
	return consumed, len(beads) > 0
}

// isTranslated is false for code, and for a passage that the translator copied.
func (g *group) isTranslated(s segment) bool {
	hanCount, latinCount := 0, 0
	for _, token := range s[chinese].tokens {
		if w := g.getWord(chinese, token); w.isHan {
			hanCount++
		} else if w.isLetter {
			latinCount++
		}
	}
	return hanCount > 0 && latinCount <= 3*hanCount
}
