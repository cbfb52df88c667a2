package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// mixedCharset is a legacy charset whose decoder leaves the lines that are UTF-8 as they are. Files that were
// concatenated, or appended to by another program, have both.
type mixedCharset struct {
	encoding.Encoding
	isMostlyUTF8 bool
}

func (c mixedCharset) NewDecoder() *encoding.Decoder {
	_, isSingleByte := c.Encoding.(*charmap.Charmap)
	return &encoding.Decoder{Transformer: &lineDecoder{legacy: c.Encoding.NewDecoder(), utf8: unicode.UTF8.NewDecoder(), prefersUTF8: isSingleByte || c.isMostlyUTF8}}
}

// lineDecoder chooses a decoder for each line, by the lookaheadSize bytes from its first non-ASCII byte.
type lineDecoder struct {
	legacy, utf8 transform.Transformer
	current      transform.Transformer // nil while the line is ASCII
	prefersUTF8  bool                  // for a line that is valid in both
}

const lookaheadSize = 64

func (d *lineDecoder) Reset() { d.current = nil }

func (d *lineDecoder) Transform(target, source []byte, isEOF bool) (written, read int, err error) {
	for read < len(source) && err == nil {
		line, isComplete := source[read:], isEOF
		if d.current == nil && line[0] < utf8.RuneSelf {
			if written == len(target) {
				return written, read, transform.ErrShortDst
			}
			target[written] = line[0]
			written, read = written+1, read+1
			continue
		}
		end := bytes.IndexByte(line, '\n')
		if end >= 0 {
			line, isComplete = line[:end+1], true
		}
		if d.current == nil {
			if !isComplete && len(line) <= lookaheadSize {
				return written, read, transform.ErrShortSrc
			}
			d.current = d.chooseDecoder(line)
		}
		var writtenCount, readCount int
		writtenCount, readCount, err = d.current.Transform(target[written:], line, isComplete)
		if written, read = written+writtenCount, read+readCount; err == nil && end >= 0 {
			d.current = nil
		}
	}
	return written, read, err
}

func (d *lineDecoder) chooseDecoder(line []byte) transform.Transformer {
	length := min(len(line), lookaheadSize)
	for length < len(line) && length > lookaheadSize-utf8.UTFMax && !utf8.RuneStart(line[length]) {
		length--
	}
	if c := classifyUTF8(line[:length]); d.prefersUTF8 && c.isUTF8() || 8*(c.invalid+c.other) < c.wide {
		return d.utf8
	}
	return d.legacy
}

// utf8Counts holds the numbers of non-ASCII bytes by what they are in UTF-8. Double-byte text often forms valid
// sequences by chance, as all of 营业时间 does in GBK, but those are of unrelated scripts.
type utf8Counts struct {
	latin, wide, other, invalid int // wide is punctuation, kana and the common Han characters
}

func classifyUTF8(data []byte) (c utf8Counts) {
	for len(data) > 0 {
		character, width := utf8.DecodeRune(data)
		switch data = data[width:]; {
		case character < utf8.RuneSelf:
		case width == 1:
			c.invalid++
		case character < 0x180:
			c.latin += width
		case character >= 0x2000 && character < 0x3100, character >= 0x4E00 && character < 0xA000, character >= 0xFE00 && character <= 0xFFFF:
			c.wide += width
		default:
			c.other += width
		}
	}
	return c
}

// isUTF8 reports whether the text is UTF-8, apart from a few stray bytes.
func (c utf8Counts) isUTF8() bool { return 2*c.invalid <= c.latin+c.wide || 16*c.invalid <= c.other }

// removeUTF8Lines returns the lines of data that are ASCII or not UTF-8, and reports whether data as a whole is UTF-8.
func removeUTF8Lines(data []byte) (rest []byte, isUTF8 bool) {
	var total utf8Counts
	for line := range bytes.Lines(data) {
		c := classifyUTF8(line)
		if c == (utf8Counts{}) || !c.isUTF8() {
			rest = append(rest, line...)
		}
		total = utf8Counts{total.latin + c.latin, total.wide + c.wide, total.other + c.other, total.invalid + c.invalid}
	}
	return rest, total.isUTF8()
}
