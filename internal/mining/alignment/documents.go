// Package alignment finds the Chinese equivalents of English terms and collocations. It has three steps, which
// exchange sorted rows:
//
//  1. [AddDocuments] groups the analyzed sentences of each document with those of its translation, and [AddGlosses]
//     finds translations in parentheses.
//  2. [AlignDocuments] aligns the sentences, trains a word alignment model on each bounded group of them, and counts
//     the renderings of each [Entry].
//  3. [SelectEquivalents] sums the counts, and chooses among the renderings.
//
// Sentence scores are integers, and every floating-point product is rounded by a conversion, so that no result depends
// on whether the processor fuses multiplication and addition.
package alignment

import (
	"bytes"

	"github.com/zeebo/xxh3"

	"termsift/internal/engine/shuffle"
	"termsift/internal/mining/shardanalysis"
	"termsift/internal/nlp/batch"
)

// RowWriter accepts rows in any order. *shuffle.Sorter implements it.
type RowWriter interface{ Add(key, value []byte) }

// RowReader yields rows in key order. *shuffle.MergeIterator implements it.
type RowReader interface {
	Next() bool
	Key() []byte
	Value() []byte
}

const (
	groupWordCount     = 600_000 // the English words that train one word alignment model
	maxRowSentences    = 256
	pairKeyBytes       = 8
	documentOrderBytes = 4 * 8 // the end of a row's key, which orders the rows of one document
)

// How the two sides of a document were paired.
const (
	pairedByParagraph = iota // one document has both languages
	pairedByFile
	pairedByInput // a translation unit
)

// AddDocuments adds rows with the sentences of each linked page of a batch. countWords returns the number of English
// words in a domain. A key is a bucket, the domain, a group, the link's key, and the position in the document.
func AddDocuments(out RowWriter, b *batch.Batch, links []shardanalysis.PageLink, countWords func(domain string) int64) {
	encoder := sentenceEncoder{b, make([]string, len(b.Types))}
	var key, value, encoded shuffle.Fields
	for i, page := range b.Pages {
		link := links[i]
		if link.Key == 0 || page.Domain == "" {
			continue
		}
		pairing := pairedByParagraph
		if link.IsAligned {
			pairing = pairedByInput
		} else if link.IsFile {
			pairing = pairedByFile
		}
		group := link.Key % uint64(1+countWords(page.Domain)/groupWordCount)
		key = append(key[:0], 0).AddText(page.Domain).AddUint64(group)
		key[0] = shuffle.HashBucket(key[1:])
		key = key.AddUint64(link.Key).AddUint64(uint64(link.Position)).AddUint64(uint64(link.ChunkIndex))
		key = key.AddUint64(xxh3.HashString(page.Source + b.Text(b.Tokens[page.Tokens.Start:min(page.Tokens.End, page.Tokens.Start+16)])))
		sentenceCount := 0
		forEachSentence(b, page, func(span batch.Span, triples []batch.Triple) {
			if sentenceCount%maxRowSentences == 0 {
				value = value[:0].AddInt(int64(pairing)).AddText(page.Source)
			}
			encoded = encoder.appendSentence(encoded[:0], span, triples)
			value = append(value.AddInt(int64(len(encoded))), encoded...)
			if sentenceCount++; sentenceCount%maxRowSentences == 0 || span.End+1 == page.Tokens.End {
				out.Add(key.AddUint64(uint64(sentenceCount)), value)
			}
		})
	}
}

// documentReader reads one language's rows of AddDocuments.
type documentReader struct {
	rows    RowReader
	hasRow  bool
	pending []shuffle.Fields // the encoded sentences that are read and not yet aligned
	pairing int
	source  string // of the document's first row
}

// peekKey returns the key of the document of the next row, or nil at the end.
func (r *documentReader) peekKey() []byte {
	if !r.hasRow {
		return nil
	}
	return r.rows.Key()[:len(r.rows.Key())-documentOrderBytes]
}

// fillWindow reads the document with key until windowSize sentences are pending, and reports whether it has more.
func (r *documentReader) fillWindow(key []byte) (hasMore bool) {
	for ; bytes.Equal(r.peekKey(), key); r.hasRow = r.rows.Next() {
		if len(r.pending) >= windowSize {
			return true
		}
		value := shuffle.Fields(bytes.Clone(r.rows.Value()))
		r.pairing = int(value.Int())
		if source := value.Text(); r.source == "" {
			r.source = source
		}
		for len(value) > 0 {
			r.pending = append(r.pending, value.Bytes())
		}
	}
	return false
}
