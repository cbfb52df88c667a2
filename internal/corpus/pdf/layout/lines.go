package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// line is a run of words on one row, within one column or table cell.
type line struct {
	Box
	text           string
	index          int // in the file's order
	height         int // the median over its words, so that a superscript or a symbol does not affect it
	firstWordWidth int // of the part before the first possible line break

	hasRowNeighbor bool // another line is beside it, as in a table
	block          *block
	isFull         bool // the first word of the next line would not have fit
}

// markerPattern matches a bullet or an item number, and what separates it from the item.
var markerPattern = regexp.MustCompile(`^([•◦▪■□●○◆◇➢►‣·\x{E000}-\x{F8FF}]|([-–*]|\(?\d{1,2}[.)]|\(?[a-z]\)|\d+(\.\d+)+\.)( |$)|[（(]?[\d一二三四五六七八九十]{1,3}[、）]|第[\d一二三四五六七八九十百]+[章节条] )`)

func isUnspaced(character rune) bool {
	return character >= '\u2E80' && character < '\uFB00' || character >= '\uFE30'
}

func getFirstRune(text string) rune {
	character, _ := utf8.DecodeRuneInString(text)
	return character
}

func getLastRune(text string) rune {
	character, _ := utf8.DecodeLastRuneInString(text)
	return character
}

// buildLines groups consecutive words into lines. rotatedText holds the words that do not run rightward.
func buildLines(page Page) (lines []*line, rotatedText string) {
	var words []Word
	var rotated []string
	for _, word := range page.Words {
		if word.countQuarterTurns() == 0 {
			words = append(words, word)
		} else {
			rotated = append(rotated, word.Text)
		}
	}
	// A moderate gap is a column gutter if other gaps end at the same x, and otherwise a justified space.
	gapEndCounts := map[int]int{}
	for i := 1; i < len(words); i++ {
		if isWideGap(words[i-1], words[i]) {
			gapEndCounts[words[i].First.Left/UnitsPerPoint]++
		}
	}
	start := 0
	for i := 1; i <= len(words); i++ {
		if i < len(words) && words[i-1].Last.sharesRow(words[i].First) {
			gap, height := measureGap(words[i-1], words[i])
			isGutter := gap > 5*height/2 || isWideGap(words[i-1], words[i]) && gapEndCounts[words[i].First.Left/UnitsPerPoint] > 2
			isAfterMarker := isGutter && i == start+1 && gap < 3*height && markerPattern.FindString(words[start].Text) == words[start].Text
			if gap > -2*height && (!isGutter || isAfterMarker) {
				continue
			}
		}
		lines, start = append(lines, newLine(words[start:i], len(lines))), i
	}
	return lines, strings.Join(rotated, " ")
}

func measureGap(previous, next Word) (gap, height int) {
	return next.First.Left - previous.Last.Right, max(previous.Last.getHeight(), next.First.getHeight())
}

// isWideGap allows for two spaces in a monospaced font, whose words align by chance.
func isWideGap(previous, next Word) bool {
	gap, height := measureGap(previous, next)
	width := next.First.getWidth()
	isMonospaced := 4*width < 3*height && getDistance(previous.Last.getWidth(), width) <= 1 && getDistance(next.Last.getWidth(), width) <= 1
	return gap > height*3/4 && (!isMonospaced || gap > width*5/2)
}

func newLine(words []Word, index int) *line {
	result := &line{Box: words[0].First, index: index, firstWordWidth: words[0].Last.Right - words[0].First.Left}
	if strings.ContainsFunc(words[0].Text, isUnspaced) { // punctuation may not start a line, so two characters move together
		result.firstWordWidth = min(result.firstWordWidth, 2*words[0].First.getHeight())
	}
	var text strings.Builder
	heights := make([]int, len(words))
	for i, word := range words {
		if i > 0 {
			gap, height := measureGap(words[i-1], word)
			if isBetweenUnspaced := isUnspaced(getLastRune(words[i-1].Text)) && isUnspaced(getFirstRune(word.Text)); !isBetweenUnspaced || gap > height/6 {
				text.WriteByte(' ')
			}
		}
		text.WriteString(word.Text)
		result.Box, heights[i] = result.unite(word.First).unite(word.Last), word.First.getHeight()
	}
	slices.Sort(heights)
	result.text, result.height = text.String(), max(1, heights[len(heights)/2])
	return result
}

func sortByTop(lines []*line) {
	slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(a.Top, b.Top) })
}

// findBodyHeight returns the line height of the median character.
func findBodyHeight(lines []*line) int {
	sorted, remainingBytes := slices.Clone(lines), 0
	slices.SortFunc(sorted, func(a, b *line) int { return cmp.Compare(a.height, b.height) })
	for _, line := range sorted {
		remainingBytes += len(line.text)
	}
	for _, line := range sorted {
		if remainingBytes -= 2 * len(line.text); remainingBytes <= 0 {
			return line.height
		}
	}
	return 0
}

// hasSimilarHeight distinguishes body text from headings, but not from inline code.
func hasSimilarHeight(a, b *line) bool { return 5*max(a.height, b.height) <= 6*min(a.height, b.height) }
