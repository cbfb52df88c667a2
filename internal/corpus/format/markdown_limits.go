package format

import "bytes"

// goldmark's time is quadratic in a paragraph's inline marks, in the depth of containers, and in a table's omitted cells.
const (
	maxParagraphMarks    = 256
	maxPrefixBytes       = 1000
	maxOmittedTableCells = 1_000_000
)

var errMarkdownTooComplex = newRecordError("record too large", "the limits of Markdown are 1,000 bytes of indentation and a million omitted table cells")

// boundMarkdown returns source in a form that goldmark parses in linear time: without runs of blank lines, and with
// a paragraph break wherever a paragraph would exceed maxParagraphMarks, at the start of a line if possible.
func boundMarkdown(source []byte) ([]byte, error) {
	output := make([]byte, 0, len(source))
	markCount, columnCount, omittedCellCount := 0, 0, 0 // columnCount is 0 outside a table
	for line := range bytes.Lines(source) {
		content := bytes.TrimLeft(line, " \t>-+*.)0123456789")
		prefix, pipeCount := line[:len(line)-len(content)], bytes.Count(line, []byte("|"))
		switch {
		case len(bytes.TrimSpace(line)) == 0:
			if markCount, columnCount = 0, 0; !bytes.HasSuffix(output, []byte("\n\n")) {
				output = append(output, '\n')
			}
			continue
		case columnCount > 0:
			markCount, omittedCellCount = 0, omittedCellCount+max(0, columnCount-pipeCount)
		case pipeCount > 0 && len(bytes.Trim(content, "|:- \t\n")) == 0:
			columnCount = pipeCount
		case bytes.HasSuffix(prefix, []byte(" ")) && bytes.ContainsAny(prefix, "-+*.)"): // a list item
			markCount = 0
		case 2*markCount > maxParagraphMarks && !bytes.Contains(prefix, []byte(">")):
			output, markCount = append(output, '\n'), 0
		}
		if omittedCellCount > maxOmittedTableCells || len(prefix) > maxPrefixBytes && len(bytes.TrimSpace(content)) > 0 {
			return nil, errMarkdownTooComplex
		}
		output = append(output, prefix...)
		for i, b := range content {
			if isInlineMark(content, i) {
				if markCount++; markCount > maxParagraphMarks && (b == '<' || b == '[') || markCount > 2*maxParagraphMarks {
					output, markCount = append(output, "\n\n"...), 0
				}
			}
			output = append(output, b)
		}
	}
	return output, nil
}

// isInlineMark reports whether line[index] can open or close an inline element. A run of one character counts once.
func isInlineMark(line []byte, index int) bool {
	isInWord := func(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' }
	switch b := line[index]; b {
	case '[', '<':
		return true
	case '*', '`', '~':
		return index == 0 || line[index-1] != b
	case '_':
		return index == 0 || line[index-1] != b && (index+1 == len(line) || !isInWord(line[index-1]) || !isInWord(line[index+1]))
	}
	return false
}
