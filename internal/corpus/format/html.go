package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"termsift/internal/corpus/decode"
)

func init() {
	register(Format{
		Name: "html", Extensions: []string{".html", ".htm", ".xhtml", ".shtml"}, Order: 40, Charset: PerRecord, Reader: htmlReader{},
		Signature: htmlSignature,
	})
}

var htmlSignature = compileSignature(`(?is)(<\?xml.*?>\s*|<!--.*?-->\s*)*<(!doctype\s+html|html|head)[\s>]`)

// MaxHTMLTags is the limit on the tags in one page.
const MaxHTMLTags = 500_000

// htmlReader reads a document as one page.
type htmlReader struct{}

func (htmlReader) Read(document *Document, sink Sink) error {
	data, err := decode.ReadRecord(document.Input)
	if errors.Is(err, decode.ErrRecordTooLarge) {
		return sink.Emit(Position{}, Record{Err: err})
	} else if err != nil {
		return err
	}
	return emitHTML(sink, Position{}, data, Record{}, []string{document.Encoding, findMetaCharset(data)})
}

// emitHTML emits record with the content of a web page, decoded with the first valid one of charsetLabels.
func emitHTML(sink Sink, position Position, data []byte, record Record, charsetLabels []string) error {
	if sink.IsDryRun() {
		return nil
	}
	if err := checkTagCount(data); err != nil {
		return sink.Emit(position, Record{Err: err})
	}
	build := func() Record {
		var page string
		if page, record.Err = decode.ToUTF8(data, charsetLabels...); record.Err == nil {
			record.Text, record.Err = ExtractHTMLText(page)
		}
		return record
	}
	if len(data) > ChunkSize { // bounds memory to one large DOM tree
		return sink.Emit(position, build())
	}
	return sink.EmitAsync(position, build)
}

func checkTagCount(page []byte) error {
	if bytes.Count(page, []byte("<")) > MaxHTMLTags {
		return newRecordError("record too large", fmt.Sprintf("the limit is %d HTML tags", MaxHTMLTags))
	}
	return nil
}

var (
	charsetPattern = regexp.MustCompile(`(?i)(?:charset|encoding)\s*=\s*["']?\s*([\w-]+)`)
	metaTagPattern = regexp.MustCompile(`(?i)<meta\s[^>]*charset[^>]*|<\?xml\s[^>]*encoding[^>]*`)
)

// parseCharsetLabel returns the label in a Content-Type header or a tag, or "".
func parseCharsetLabel(declaration []byte) string {
	if match := charsetPattern.FindSubmatch(declaration); match != nil {
		return string(match[1])
	}
	return ""
}

func findMetaCharset(page []byte) string {
	return parseCharsetLabel(metaTagPattern.Find(page[:min(len(page), 16<<10)]))
}
