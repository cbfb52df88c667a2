package corpus

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
	"termsift/internal/corpus/pdf"
)

// Read yields the shard's pages in order, from the calling goroutine, and counts the records that it skips.
// It calls progress, if not nil, with increments of stored bytes that sum to Size. Malformed input is reported in
// ReadStats; see [ReadStats.CheckErrorRate]. An error comes from yield, from storage, from the
// machine's resources, or from the limits on domains.
func (s Shard) Read(ctx context.Context, options Options, progress func(storedBytes int64), yield func(Page) error) (ReadStats, error) {
	if err := options.Validate(); err != nil {
		return ReadStats{}, err
	}
	if progress == nil {
		progress = func(int64) {}
	}
	fields := format.NewFields(options.TextField, options.URLField, options.DomainField)
	r := &shardReader{Options: options, fields: fields, yield: yield, domains: map[string]bool{}}
	for _, part := range s.Parts {
		if r.readPart(ctx, part, progress); r.err != nil {
			break
		}
	}
	r.drainQueue(0)
	r.stats.LostBytes += r.sumLostBytes()
	r.stats.applyLimits()
	return r.stats, r.err
}

// shardReader is the state of one call to Shard.Read.
type shardReader struct {
	Options
	fields *format.Fields
	yield  func(Page) error

	stats   ReadStats
	domains map[string]bool
	queue   []pendingRecord
	err     error // aborts the read

	lossyDocuments  []*documentUsage
	countedPageID   uint64 // the last long page whose first chunk was yielded
	holdsWindowLock bool
	isDryRun        bool // records are discarded; see countExpandedBytes
	partState
}

// partState is the state that is reset for each Part.
type partState struct {
	part            Part
	usage           *partUsage
	stored          *storedFile
	storedBytes     int64                             // read from stored
	outerBuffer     *bufio.Reader                     // holds the part of storedBytes that is not consumed yet
	expandedBytes   [decode.MaxNestingDepth + 2]int64 // by nesting depth
	isRatioChecked  bool                              // a dry run has determined isRatioExceeded, or this is the dry run
	isRatioExceeded bool
}

func (r *shardReader) readPart(ctx context.Context, part Part, progress func(int64)) {
	r.partState = partState{part: part, stored: &storedFile{ctx: ctx, info: part.FileInfo}, isRatioChecked: r.isDryRun}
	defer r.stored.Close()
	extent := part.findExtent(r.stored, r.Options)
	length := extent.End - extent.Start

	r.usage = &partUsage{storedBytes: length}
	r.stats.Bytes += part.Length

	var reportedBytes int64
	r.stored.onRead = func(byteCount int) {
		r.storedBytes += int64(byteCount)
		completedBytes := min(part.Length, int64(float64(r.storedBytes)/float64(max(length, 1))*float64(part.Length)))
		progress(completedBytes - reportedBytes)
		reportedBytes = completedBytes
	}
	d := r.newDocument(&part.File, part.Name)
	d.storedContent = r.stored.newSectionReader()
	if extent.head != nil {
		d.Extent, d.Continues = &extent.Extent, extent.End < part.Size
		d.Offset, d.Head = extent.Start, extent.head
	}
	if length > 0 || part.isEntireFile() {
		r.finishDocument(d, r.readContent(d, io.NewSectionReader(r.stored, extent.Start, length)))
	}
	if err := r.stored.err; r.err == nil && !errors.Is(err, fs.ErrPermission) {
		r.err = err
	}
	progress(part.Length - reportedBytes)
}

// finishDocument accounts for d, which is nil if it was skipped. err is what prevented reading it to its end.
func (r *shardReader) finishDocument(d *document, err error) {
	if d == nil || r.err != nil {
		return
	}
	defer d.finishUsage()
	if skipped, ok := errors.AsType[format.SkippedFileError](err); ok {
		if !d.IsLaterPart() {
			r.stats.Unsupported.add(ReadError{File: d.getPath(), Reason: skipped.Cause})
		}
		return
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	switch {
	case err == nil:
		return
	case errors.Is(err, decode.ErrWindowExceedsMemory), errors.Is(err, pdf.ErrEngineStart):
		r.err = fmt.Errorf("%s: %w", d.getPath(), err)
		return
	case errors.Is(err, pdf.ErrTimeout):
		r.stats.HasTimeout = true
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = decode.ErrTruncated
	}
	r.stats.Damaged.add(ReadError{File: d.getPath(), Reason: err.Error()})
	r.markLoss(d)
	if d.usage.isDamaged = true; d.memberPath == "" { // the size of what is missing is unknown, so the entire file counts
		r.stats.LostBytes += d.file.Size
		r.usage.storedBytes = 0
	}
}

// readContent detects the container, format and charset of content, and reads it as d.
// Unless r.err is set, an error means that d is damaged.
func (r *shardReader) readContent(d *document, content io.Reader) error {
	defer d.setInput(content)()
	if r.outerBuffer == nil {
		r.outerBuffer = d.Input
	}
	var headErr error
	if d.Extent == nil { // a part of a split file already has the file's Head
		if d.Head, headErr = d.Input.Peek(decode.HeadSize); errors.Is(headErr, io.EOF) {
			headErr = nil
		}
	}
	if len(d.Head) == 0 && headErr != nil {
		return headErr
	}
	if len(d.Head) == 0 && d.depth == 0 && decode.TrimCompressionExtensions(d.name) != d.name {
		return decode.ErrTruncated
	}
	if readContainer := r.detectContainer(d); readContainer != nil {
		if d.depth++; d.depth > decode.MaxNestingDepth {
			return errNestingTooDeep
		}
		return readContainer(d)
	}
	if isCrawlPageList(d.name, d.Head) {
		return format.SkippedFileError{Cause: "a crawler's list of the pages in its WARC files"}
	}
	detected := format.Detect(d.name, d.Head, r.getOverrides())
	if detected == nil {
		return cmp.Or[error](headErr, format.SkippedFileError{})
	}
	if d.belongsToOtherLanguage(detected) {
		return nil
	}
	if charset, err := detected.DetectStreamCharset(d.Head, r.Encoding); err != nil {
		return err
	} else if charset != unicode.UTF8 {
		defer d.setInput(charset.NewDecoder().Reader(d.Input))()
		d.Head, _ = d.Input.Peek(decode.HeadSize)
	}
	d.SkipByteOrderMark()
	return detected.Reader.Read(&d.Document, d)
}
