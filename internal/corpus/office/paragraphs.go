package office

import (
	"bytes"
	"strings"

	"termsift/internal/corpus/xmlscan"
)

// textBuilder joins paragraphs with blank lines.
type textBuilder struct {
	text        []byte
	seenHeaders map[string]bool // the paragraphs of headers and footers
	isHeader    bool            // the current paragraph belongs to a header or a footer

	convertChunk ChunkConverter         // nil unless the document is a DOCX file
	addChunk     func(*xmlscan.Scanner) // adds the text of the current <altChunk> element
}

func (b *textBuilder) addParagraph(scanner *xmlscan.Scanner, paragraph []byte) {
	if paragraph = bytes.TrimSpace(paragraph); len(paragraph) == 0 || b.isHeader && b.seenHeaders[string(paragraph)] {
		return
	}
	if b.isHeader {
		if b.seenHeaders == nil {
			b.seenHeaders = map[string]bool{}
		}
		b.seenHeaders[string(paragraph)] = true
	}
	b.text = append(append(b.text, paragraph...), "\n\n"...)
	scanner.CheckLength(len(b.text))
}

// takeText returns the text, and empties the builder.
func (b *textBuilder) takeText() string {
	text := strings.ToValidUTF8(string(b.text), "\uFFFD")
	b.text = b.text[:0]
	return text
}

// readElementText appends the text inside the current element to buffer.
func readElementText(scanner *xmlscan.Scanner, buffer []byte) []byte {
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		if scanner.Kind == xmlscan.Text {
			buffer = scanner.AppendText(buffer)
		}
	}
	return buffer
}
