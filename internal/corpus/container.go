package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/format"
)

var errNestingTooDeep = fmt.Errorf("archives and compression are nested more than %d deep", decode.MaxNestingDepth)

// longWindowLock limits the process to one zstd window of more than the default size.
var longWindowLock sync.Mutex

// detectContainer returns the function that reads d if it is compressed or an archive, and nil otherwise.
func (r *shardReader) detectContainer(d *document) func(*document) error {
	if decompress := decode.DetectCompression(d.Head); decompress != nil {
		return func(d *document) error {
			if decode.HasLongZstdWindow(d.Head) && !r.holdsWindowLock {
				longWindowLock.Lock()
				r.holdsWindowLock = true
				defer func() { r.holdsWindowLock = false; longWindowLock.Unlock() }()
			}
			return decompress(d.Input, func(content io.Reader) error { return r.readExpanded(d, content) })
		}
	}
	switch {
	case decode.IsZip(d.Head) && !format.HasZipBasedExtension(d.name):
		return r.readZip
	case decode.IsTar(d.Head):
		return r.readTar
	}
	return nil
}

func (r *shardReader) readZip(archive *document) error {
	archive.isArchive = true
	content, release, err := archive.openRandomAccess()
	if err != nil {
		return err
	}
	defer release()
	return decode.WalkZip(content, r.Encoding, func(member decode.Member) error {
		d, err := r.readMember(archive, member)
		if r.err != nil || errors.Is(err, decode.ErrRatioExceeded) {
			return cmp.Or(r.err, err)
		}
		r.finishDocument(d, err)
		return nil
	})
}

func (r *shardReader) readTar(archive *document) error {
	archive.isArchive = true
	return decode.WalkTar(archive.Input, r.Encoding, func(member decode.Member) error {
		d, memberErr := r.readMember(archive, member)
		if r.err != nil || errors.Is(memberErr, decode.ErrRatioExceeded) {
			return cmp.Or(r.err, memberErr)
		}
		// The unread remainder counts toward the ratio limit. If reading it fails, the archive itself is damaged.
		remainder, err := member.Open()
		if err != nil {
			return err
		}
		defer remainder.Close()
		if _, err := io.Copy(io.Discard, r.limitRatio(remainder, archive.depth+1)); err != nil {
			return err
		}
		r.finishDocument(d, memberErr)
		return nil
	})
}

// readMember reads member under the name that it would have if archive were extracted in its directory.
// The document is nil if the member is skipped.
func (r *shardReader) readMember(archive *document, member decode.Member) (*document, error) {
	name := member.Name
	if isHidden(name) {
		return nil, nil
	}
	// An argument news.zip that contains news/auto/ is equivalent to the input directory news.
	top, rest, _ := strings.Cut(name, "/")
	isInputDirectory := archive.file.IsArgument && archive.memberPath == "" && strings.HasPrefix(archive.name, top+".")
	if isInputDirectory && (strings.Contains(rest, "/") || isCorpusDescription(rest)) {
		name = rest
	}
	d := r.newDocument(archive.file, path.Join(path.Dir(archive.name), name))
	d.memberPath, d.depth = path.Join(archive.memberPath, member.Name), archive.depth
	if !member.IsRegular {
		return nil, nil
	}
	if reason, isSkipped := findSkipReason(d.name, d.file.Domain == ""); isSkipped {
		r.stats.Unsupported.add(ReadError{File: d.getPath(), Reason: reason})
		return nil, nil
	}
	d.memberSize = member.Size
	content, err := member.Open()
	if err != nil {
		return d, err
	}
	defer content.Close()
	return d, r.readExpanded(d, content)
}

// readExpanded reads d from content that was decompressed or extracted.
func (r *shardReader) readExpanded(d *document, content io.Reader) error {
	d.storedContent = nil
	return r.readContent(d, r.limitRatio(content, d.depth))
}

// limitRatio wraps content, the output of the layer at depth, in a reader that fails beyond the decompression ratio limit.
func (r *shardReader) limitRatio(content io.Reader, depth int) io.Reader {
	return decode.CountingReader{Reader: content, CountBytes: func(byteCount int) error { return r.countExpandedBytes(depth, byteCount) }}
}

// countExpandedBytes adds byteCount to the output of the layer at depth. Analyzing decode.RatioAllowance bytes would
// take a minute, so a file that is likely to exceed the limit is first checked in a dry run.
func (r *shardReader) countExpandedBytes(depth, byteCount int) error {
	const dryRunThreshold = 2 << 20
	r.expandedBytes[depth] += int64(byteCount)
	excess := r.expandedBytes[depth] - decode.MaxRatio*min(r.storedBytes-int64(r.outerBuffer.Buffered()), r.part.Size)
	if excess > dryRunThreshold && !r.isRatioChecked {
		dryRun := &shardReader{Options: r.Options, fields: r.fields, isDryRun: true, holdsWindowLock: r.holdsWindowLock}
		dryRun.readPart(r.stored.ctx, r.part, func(int64) {})
		r.isRatioChecked, r.isRatioExceeded = true, dryRun.isRatioExceeded
	}
	if r.isRatioExceeded = r.isRatioExceeded || excess > decode.RatioAllowance; r.isRatioExceeded {
		return decode.ErrRatioExceeded
	}
	return nil
}
