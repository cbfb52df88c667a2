package format

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"termsift/internal/corpus/decode"
)

// httpResponse is an HTTP response that a crawler stored.
type httpResponse struct {
	isFailure   bool     // the status is not 2xx
	contentType string   // in lower case
	codings     []string // content and transfer codings, in the order of application
	body        []byte
}

// parseResponse is as lenient as a browser; net/http rejects many stored responses for one malformed header.
func parseResponse(data []byte) (response httpResponse) {
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	_, status, _ := bytes.Cut(line, []byte(" "))
	response.isFailure = !bytes.HasPrefix(bytes.TrimSpace(status), []byte("2"))
	var contentEncoding, transferEncoding string
	for len(bytes.TrimSpace(line)) > 0 {
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
		switch name, value := parseHeaderField(bytes.ToLower(line)); string(name) {
		case "content-type":
			response.contentType = string(value)
		case "content-encoding":
			contentEncoding = string(value)
		case "transfer-encoding":
			transferEncoding = string(value)
		}
	}
	codings := strings.Fields(strings.ReplaceAll(contentEncoding+","+transferEncoding, ",", " "))
	response.codings, response.body = codings[max(0, len(codings)-decode.MaxNestingDepth):], rest
	return response
}

func parseHeaderField(line []byte) (name, value []byte) {
	name, value, _ = bytes.Cut(line, []byte(":"))
	return name, bytes.TrimSpace(value)
}

func (r httpResponse) getMediaType() string {
	contentType := r.contentType
	if contentType == "" {
		contentType = http.DetectContentType(r.body)
	}
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.TrimSpace(mediaType)
}

// getSkipReason returns "" if the response contains a page.
func (r httpResponse) getSkipReason() string {
	switch {
	case r.isFailure:
		return "HTTP error or redirect"
	case !slices.Contains([]string{"text/html", "application/xhtml+xml", "text/plain"}, r.getMediaType()):
		return "not HTML or text"
	}
	return ""
}

// emitResponse emits record with the text of response. charsetLabel, if set, precedes the response's own charset.
func emitResponse(sink Sink, position Position, response httpResponse, record Record, charsetLabel string) error {
	if record.SkipReason = response.getSkipReason(); record.SkipReason != "" {
		return sink.Emit(position, record)
	}
	for _, coding := range slices.Backward(response.codings) {
		if response.body, record.Err = decode.RemoveHTTPCoding(coding, response.body); record.Err != nil {
			return sink.Emit(position, record)
		}
	}
	if err := sink.CountExpandedBytes(len(response.body)); err != nil {
		return err
	}
	charsetLabels := []string{charsetLabel, parseCharsetLabel([]byte(response.contentType))}
	if response.getMediaType() == "text/plain" {
		record.Text, record.Err = decode.ToUTF8(response.body, charsetLabels...)
		return sink.Emit(position, record)
	}
	return emitHTML(sink, position, response.body, record, append(charsetLabels, findMetaCharset(response.body)))
}
