package format

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/textproto"
	"path"
	"regexp"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/office"
)

// A chunk is identified by its content, since generators name the part afchunk.dat or the like.
var (
	mhtSignature         = compileSignature(`(?i)([\w-]+:.*\n([ \t].*\n)*)*(mime-version|content-type):`)
	unsupportedSignature = compileSignature(`\{\\rtf|(?s:<[?!].*?>\s*)*<(pkg:package|w:wordDocument|w:document)\b`)
	htmlTagPattern       = regexp.MustCompile(`(?i)</[a-z]\w*>|<(html|body|p|br|div)\b`)
)

// emitWordDocument emits a DOCX file as one page. If an altChunk part is unreadable, it emits the remaining text,
// and then returns that part's error.
func emitWordDocument(archive *office.Archive, sink Sink) error {
	reader := altChunkReader{sink: sink}
	text, err := archive.ReadWord(reader.convertChunk)
	if err != nil {
		return err
	}
	return cmp.Or(sink.Emit(Position{}, Record{Text: text}), reader.err)
}

// altChunkReader extracts the text of the HTML, MHT, text and DOCX parts that a DOCX file embeds.
type altChunkReader struct {
	sink  Sink
	depth int   // the number of enclosing chunks
	err   error // of the first unreadable chunk
}

func (r *altChunkReader) convertChunk(part string, content []byte) string {
	text, err := r.extractText(part, content)
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("embedded content (altChunk) %s: %w", cmp.Or(part, "without a part"), err)
	}
	return text
}

func (r *altChunkReader) extractText(part string, content []byte) (text string, err error) {
	head := content[:min(len(content), decode.HeadSize)]
	charsetLabel := findMetaCharset(content)
	switch {
	case part == "":
		return "", errors.New("the archive lacks it")
	case decode.IsZip(head):
		return r.readNestedDocument(content)
	case r.sink.IsDryRun():
		return "", nil
	case unsupportedSignature.Match(head):
		return "", SkippedFileError{"its RTF or Word XML part " + part + " (altChunk) is not read, only its other text; open it in Word and save it again"}
	case mhtSignature.Match(head):
		if content, charsetLabel, err = extractMHTPage(content); err != nil {
			return "", err
		}
	}
	text, err = decode.ToUTF8(content, charsetLabel, findMetaCharset(content))
	if err != nil || path.Ext(part) == ".txt" || !htmlTagPattern.MatchString(text) {
		return strings.TrimPrefix(text, decode.ByteOrderMark), err
	}
	if err := checkTagCount(content); err != nil {
		return "", err
	}
	blocks, _, err := splitHTML(text) // unlike a web page, a chunk has no boilerplate to remove
	var output strings.Builder
	for _, block := range blocks {
		output.WriteString(block.text + "\n\n")
	}
	return output.String(), err
}

func (r *altChunkReader) readNestedDocument(content []byte) (string, error) {
	if r.depth == decode.MaxNestingDepth {
		return "", fmt.Errorf("documents are nested more than %d deep", decode.MaxNestingDepth)
	}
	r.depth++
	defer func() { r.depth-- }()
	archive, err := office.Open(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), r.sink.CountExpandedBytes)
	if err != nil {
		return "", err
	} else if archive.Kind != office.Word {
		return "", errors.New("it is a ZIP archive, but not a DOCX file")
	}
	return archive.ReadWord(r.convertChunk)
}

// extractMHTPage returns the root part of an MHTML message, which is its first, without its transfer encoding.
func extractMHTPage(message []byte) (page []byte, charsetLabel string, err error) {
	input := bufio.NewReader(bytes.NewReader(bytes.TrimLeft(message, decode.ByteOrderMark+" \r\n")))
	header, err := textproto.NewReader(input).ReadMIMEHeader()
	if err != nil {
		return nil, "", err
	}
	var body io.Reader = input
	if _, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")); parameters["boundary"] != "" {
		root, err := multipart.NewReader(input, parameters["boundary"]).NextRawPart()
		if err != nil {
			return nil, "", err
		}
		header, body = root.Header, root
	}
	if !strings.HasPrefix(strings.ToLower(header.Get("Content-Type")), "text/") {
		return nil, "", errors.New("the first part of the MHT message is not HTML or text")
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable": // a line must fit in the buffer, and generators do not wrap lines
		body = quotedprintable.NewReader(bufio.NewReaderSize(body, len(message)))
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	page, err = io.ReadAll(body)
	return page, parseCharsetLabel([]byte(header.Get("Content-Type"))), err
}
