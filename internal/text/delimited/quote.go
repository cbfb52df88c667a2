package delimited

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// QuoteLastCell quotes the TSV cell line[start:] where encoding/csv would. That package inspects each byte in turn,
// which takes most of the time of writing a table of sentences.
func QuoteLastCell(line []byte, start int) []byte {
	cell := line[start:]
	if len(cell) == 0 || !needsQuotes(cell) {
		return line
	}
	escaped := bytes.ReplaceAll(cell, []byte(`"`), []byte(`""`))
	return append(append(append(line[:start], '"'), escaped...), '"')
}

func needsQuotes(cell []byte) bool {
	const maxShortCellBytes = 16
	if first, _ := utf8.DecodeRune(cell); unicode.IsSpace(first) || string(cell) == `\.` {
		return true
	}
	if len(cell) > maxShortCellBytes {
		return bytes.IndexByte(cell, '"') >= 0 || bytes.IndexByte(cell, '\t') >= 0 || bytes.IndexByte(cell, '\n') >= 0 || bytes.IndexByte(cell, '\r') >= 0
	}
	for _, b := range cell {
		if b <= '"' && (b == '"' || b == '\t' || b == '\n' || b == '\r') {
			return true
		}
	}
	return false
}
