package decode

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"net/http/httputil"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

var (
	bzip2Signature        = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)
	compressionExtensions = []string{".gz", ".gzip", ".zst", ".zstd", ".bz2"}
)

// Decompressor calls consume with the decompressed content of input.
type Decompressor func(input io.Reader, consume func(content io.Reader) error) error

// DetectCompression returns the Decompressor for a stream that starts with head, or nil if it is not compressed.
// The file name is not consulted, because servers and browsers decompress a .gz file without renaming it.
func DetectCompression(head []byte) Decompressor {
	isZstdSkippableFrame := len(head) > 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18"
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return decompressGzip
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")), isZstdSkippableFrame:
		return decompressZstd
	case bzip2Signature.Match(head):
		return decompressBzip2
	}
	return nil
}

func decompressGzip(input io.Reader, consume func(io.Reader) error) error {
	content, err := gzip.NewReader(input)
	if err != nil {
		return err
	}
	return consume(content)
}

func decompressBzip2(input io.Reader, consume func(io.Reader) error) error {
	return consume(bzip2.NewReader(input))
}

// TrimCompressionExtensions removes trailing extensions such as .gz from name.
func TrimCompressionExtensions(name string) string {
	for slices.Contains(compressionExtensions, strings.ToLower(path.Ext(name))) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// RemoveHTTPCoding decodes one content or transfer coding of body. Crawlers truncate long bodies, so the data before
// an error is kept. Some store the decoded body under the original header, so a body that yields no data is unchanged.
func RemoveHTTPCoding(coding string, body []byte) ([]byte, error) {
	var decoder io.Reader
	var err error
	switch input := bytes.NewReader(body); coding {
	case "chunked":
		decoder = httputil.NewChunkedReader(input)
	case "gzip", "x-gzip":
		decoder, err = gzip.NewReader(input)
	case "deflate":
		if decoder, err = zlib.NewReader(input); err != nil {
			decoder, err = flate.NewReader(bytes.NewReader(body)), nil
		}
	case "br":
		decoder = brotli.NewReader(input)
	case "zstd":
		decoder, err = newZstdReader(input, defaultZstdWindow)
	default:
		return body, nil
	}
	var data []byte
	if err == nil {
		data, err = ReadRecord(decoder)
	}
	if errors.Is(err, ErrRecordTooLarge) {
		return nil, err
	} else if err != nil && len(data) == 0 {
		return body, nil
	}
	return data, nil
}
