package decode

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
)

const tarBlockSize = 512

// Member is one entry of an archive.
type Member struct {
	Name      string // a clean relative path with slashes
	Size      int64  // uncompressed
	IsRegular bool   // false for directories, links and devices
	// Open returns the content, which is valid until the visit function returns.
	Open func() (io.ReadCloser, error)
}

// IsZip reports whether head is the start of a ZIP archive.
func IsZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// IsTar reports whether head is the start of a tar archive.
func IsTar(head []byte) bool {
	return len(head) > 262 && string(head[257:262]) == "ustar" && bytes.IndexByte(head[:257], 0) >= 0
}

// WalkZip calls visit for each member until it returns an error. charsetLabel, if set, applies to non-UTF-8 names.
func WalkZip(content *io.SectionReader, charsetLabel string, visit func(Member) error) error {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // members are never extracted
		return fmt.Errorf("the archive is truncated or damaged: %w", err)
	}
	const bzip2Method = 12
	archive.RegisterDecompressor(bzip2Method, func(input io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(input)) })
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(zstd.WithDecoderMaxWindow(defaultZstdWindow)))

	var names []byte // Windows uses its local code page, and a single name is too short for detection
	for _, file := range archive.File {
		if !utf8.ValidString(file.Name) {
			names = append(append(names, file.Name...), '\n')
		}
	}
	nameCharset, _ := DetectCharset(names[:min(len(names), HeadSize)], charsetLabel)
	for _, file := range archive.File {
		open := func() (io.ReadCloser, error) { return openZipMember(file) }
		if err := visit(Member{normalizeMemberName(file.Name, nameCharset), int64(min(file.UncompressedSize64, 1<<50)), file.Mode().IsRegular(), open}); err != nil {
			return err
		}
	}
	return nil
}

func openZipMember(file *zip.File) (io.ReadCloser, error) {
	const encryptedFlag = 1
	if file.Flags&encryptedFlag != 0 {
		return nil, errors.New("it is encrypted; unpack the archive first")
	}
	if float64(file.UncompressedSize64) > RatioAllowance+MaxRatio*float64(file.CompressedSize64) {
		return nil, ErrRatioExceeded
	}
	content, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("%w; unpack the archive first", err)
	}
	return content, nil
}

// WalkTar is WalkZip for tar. It continues past an end-of-archive marker, to read concatenated archives
// and to reach the checksum of the enclosing compression.
func WalkTar(input *bufio.Reader, charsetLabel string, visit func(Member) error) error {
	for {
		if err := walkSingleTar(input, charsetLabel, visit); err != nil {
			return err
		}
		for {
			block, err := input.Peek(tarBlockSize)
			if len(bytes.Trim(block, "\x00")) > 0 {
				break
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			_, _ = input.Discard(tarBlockSize) // cannot fail after Peek
		}
	}
}

func walkSingleTar(input io.Reader, charsetLabel string, visit func(Member) error) error {
	counter := &io.LimitedReader{R: input, N: 1 << 62}
	archive := tar.NewReader(counter)
	open := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
	for {
		remaining := counter.N
		header, err := archive.Next()
		if errors.Is(err, io.EOF) && remaining-counter.N >= tarBlockSize {
			return nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return ConvertEOF(err) // the end-of-archive marker is missing
		}
		nameCharset, _ := DetectCharset([]byte(header.Name), charsetLabel)
		isRegular := header.Typeflag == tar.TypeReg || header.Typeflag == tar.TypeGNUSparse
		if err := visit(Member{normalizeMemberName(header.Name, nameCharset), header.Size, isRegular, open}); err != nil {
			return err
		}
	}
}

func normalizeMemberName(name string, charset encoding.Encoding) string {
	if charset != nil && !utf8.ValidString(name) {
		name, _ = charset.NewDecoder().String(name) // replaces invalid sequences, and never fails
	}
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
}
