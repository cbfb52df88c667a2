package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
	"termsift/internal/engine/panics"
	"termsift/internal/nlp/langregistry"
)

// pendingRecord is a record that is being built, or is queued behind one that is.
type pendingRecord struct {
	document *document
	position format.Position
	result   <-chan buildResult
}

type buildResult struct {
	record   format.Record
	panicErr error // fails the shard
}

// Emit implements format.Sink.
func (d *document) Emit(position format.Position, record format.Record) error {
	if len(d.reader.queue) > 0 {
		return d.enqueueRecord(position, record)
	}
	d.reader.processRecord(d, position, record)
	return d.reader.err
}

// enqueueRecord is separate from Emit so that record escapes to the heap only on this path.
func (d *document) enqueueRecord(position format.Position, record format.Record) error {
	return d.EmitAsync(position, func() format.Record { return record })
}

// EmitAsync implements format.Sink.
func (d *document) EmitAsync(position format.Position, build func() format.Record) error {
	results := make(chan buildResult, 1)
	go func() {
		var record format.Record
		err := panics.Guard(func() error { record = build(); return nil })()
		results <- buildResult{record, err}
	}()
	d.reader.queue = append(d.reader.queue, pendingRecord{d, position, results})
	d.reader.drainQueue(2 * runtime.GOMAXPROCS(0))
	return d.reader.err
}

// CountExpandedBytes implements format.Sink.
func (d *document) CountExpandedBytes(byteCount int) error {
	return d.reader.countExpandedBytes(d.depth+1, byteCount)
}

// IsDryRun implements format.Sink.
func (d *document) IsDryRun() bool { return d.reader.isDryRun }

// drainQueue processes pending records in order until at most maxLength remain.
func (r *shardReader) drainQueue(maxLength int) {
	for ; len(r.queue) > maxLength; r.queue = r.queue[1:] {
		next := r.queue[0]
		result := <-next.result
		r.err = cmp.Or(r.err, result.panicErr)
		r.processRecord(next.document, next.position, result.record)
	}
}

// processRecord yields record as a page, or counts it as skipped.
func (r *shardReader) processRecord(d *document, position format.Position, record format.Record) {
	if r.err != nil || r.isDryRun {
		return
	}
	if d.usage.recordCount++; record.ChunkIndex == 0 || record.Err != nil {
		r.stats.Records++
	}
	if record.Err == nil {
		record.Err = decode.ValidateDecoding(record.Text)
	}
	if record.Err != nil {
		r.reportMalformed(d, position, record)
		return
	}
	r.stats.DomainField.addRecord(record.Domain != "", record.MissingField.Domain)
	r.stats.URLField.addRecord(record.URL != "", record.MissingField.URL)
	record.URL = decode.SanitizeName(record.URL)
	if record.Translations["en"] != "" && record.Translations["zh"] != "" {
		r.stats.TranslatedRecords++
	}
	if !record.SelectTranslation(r.Language) {
		record.SkipReason = OtherLanguage
	}
	if !record.IsCoNLLU && record.SkipReason == "" {
		record.Text = format.PrependTitle(repairLayout(cleanText(record.Title)), repairLayout(cleanText(record.Text)))
	}
	var link Link
	if r.Bilingual {
		var isRouted bool
		if link, isRouted = r.routeRecord(d, position, &record); !isRouted {
			if record.ChunkIndex == 0 && record.HasMoreChunks {
				addCount(&r.stats.SkippedFirstChunks, computePageID(d, position), 0)
			}
			return
		}
	}
	if !record.IsCoNLLU && record.SkipReason == "" {
		r.filterText(d, position, &record)
	}
	switch {
	case record.SkipReason == "":
		record.Text = decode.RedactEmbeddedURLs(record.Text)
		r.err = r.yieldChunks(d, position, record, link)
	case record.ChunkIndex == 0:
		if addCount(&r.stats.Skipped, record.SkipReason, 1); record.HasMoreChunks {
			addCount(&r.stats.SkippedFirstChunks, computePageID(d, position), 1)
		}
	default:
		addCount(&r.stats.Skipped, record.SkipReason+" (later chunks of long pages)", 1)
	}
}

// filterText keeps the paragraphs of record.Text that are in the run's language, or sets record.SkipReason.
func (r *shardReader) filterText(d *document, position format.Position, record *format.Record) {
	if !record.HasMoreChunks { // a file has a trailing newline, whereas a field does not
		record.Text = strings.TrimRightFunc(record.Text, unicode.IsSpace)
	}
	originalLength := len(record.Text)
	record.Text = langregistry.Get(r.Language).SelectText(record.Text)
	switch {
	case originalLength == 0 && record.ChunkIndex == 0 && !record.HasMoreChunks:
		record.SkipReason = "no text"
	case len(record.Text) == originalLength:
		return
	case record.Text == "":
		record.SkipReason = OtherLanguage
	default:
		addCount(&r.stats.Skipped, partlyOtherLanguage, 1)
	}
	entry := ReadError{d.getPath(), position.Unit, position.Number, cmp.Or(record.SkipReason, partlyOtherLanguage)}
	if source := cmp.Or(record.URL, decode.SanitizeName(record.ID)); source != "" { // a position depends on the sharding
		entry = ReadError{File: entry.File, Reason: entry.Reason + ": " + source}
	} else if record.ChunkIndex > 0 || record.HasMoreChunks {
		entry.Reason += fmt.Sprintf(": chunk %d of a long page", record.ChunkIndex+1)
	}
	r.stats.SkippedPages.add(entry)
	r.stats.addSkippedDomain(r.findDomain(d, *record))
}

func (r *shardReader) reportMalformed(d *document, position format.Position, record format.Record) {
	recordError, ok := errors.AsType[decode.RecordError](record.Err)
	if !ok {
		recordError.Reason = "unreadable record"
	}
	addCount(&r.stats.Skipped, recordError.Reason, 1)
	r.stats.Malformed.add(ReadError{d.getPath(), position.Unit, position.Number, record.Err.Error()})
	r.markLoss(d)
	if record.ChunkIndex == 0 && record.HasMoreChunks {
		addCount(&r.stats.SkippedFirstChunks, computePageID(d, position), 0)
	}
	if d.usage.malformedBytes += int64(record.ByteCount); record.ByteCount == 0 {
		d.usage.unsizedRecordCount++
	}
}

// hashRecordLocation identifies the record of d at position within the corpus.
func hashRecordLocation(d *document, position format.Position) uint64 {
	return xxh3.HashString(fmt.Sprintln(d.file.Name, d.file.DuplicateIndex, d.memberPath, position.Key))
}

// computePageID returns the Page.ID of a page with several chunks, which is never 0.
func computePageID(d *document, position format.Position) uint64 {
	return 1 | hashRecordLocation(d, position)
}

// yieldChunks yields record as one Page, or as several if it is long and its reader has not chunked it.
func (r *shardReader) yieldChunks(d *document, position format.Position, record format.Record, link Link) error {
	page := Page{Source: cmp.Or(record.URL, decode.SanitizeName(record.ID)), Text: record.Text, CoNLLU: record.IsCoNLLU, ChunkIndex: record.ChunkIndex, Link: link}
	if page.Source == "" {
		page.Source = decode.SanitizeName(d.name)
	}
	if record.Fragment != "" {
		page.Source += "#" + decode.SanitizeName(record.Fragment)
	}
	var err error
	if page.Domain, err = r.resolveDomain(d, record); err != nil {
		return fmt.Errorf("%s: %w", d.getPath(), err)
	}
	var rest string
	isChunked := record.ChunkIndex > 0 || record.HasMoreChunks
	if !isChunked && !record.IsCoNLLU {
		page.Text, rest = format.CutChunk(record.Text)
	}
	if isChunked || rest != "" {
		if page.ID = computePageID(d, position); page.ChunkIndex == 0 {
			r.countedPageID = page.ID
		} else if page.ID != r.countedPageID {
			r.stats.addContinuedPage(page.ID, page.Domain)
		}
	}
	for {
		if err := r.yield(page); err != nil || rest == "" {
			return err
		}
		page.Text, rest = format.CutChunk(rest)
		page.ChunkIndex++
	}
}
