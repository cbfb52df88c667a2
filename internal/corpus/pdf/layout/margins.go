package layout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// marginRow is a row near the top or the bottom of a page that may be a running header or footer.
type marginRow struct {
	Box
	lines         []*line
	patterns      []string // the text of each line, without digits and spaces
	numberOffsets []int    // each number that starts or ends a line, minus the page index
	isOutermost   bool
	isBottom      bool
}

var pageNumberPattern = regexp.MustCompile(`^(?i)[-–—\s]*(page|第)?\s*(\d{1,5}|x{0,3}(ix|iv|v?i{0,3}))\s*页?\s*((/|of|[,，]?\s*共)\s*\d+\s*页?)?[-–—\s]*$`)

// findMarginRows returns the outer rows that whitespace separates from the body. lines is sorted by Top.
func findMarginRows(lines []*line, bounds Box, pageIndex int) (found []marginRow) {
	const maxRowCount = 3 // per margin
	var rows []marginRow
	for _, line := range lines {
		if len(rows) == 0 || !rows[len(rows)-1].sharesRow(line.Box) {
			rows = append(rows, marginRow{Box: line.Box})
		}
		rows[len(rows)-1].lines = append(rows[len(rows)-1].lines, line)
	}
	bodyHeight := findBodyHeight(lines)
	for _, isBottom := range []bool{false, true} {
		separatedCount := 0
		for i, row := range rows[:min(len(rows), maxRowCount)] {
			depth := row.Top - bounds.Top
			if isBottom {
				depth = bounds.Bottom - row.Bottom
			}
			isPageNumber := i == 0 && len(row.lines) == 1 && pageNumberPattern.MatchString(row.lines[0].text)
			if !isPageNumber && (depth > bounds.getHeight()/7 || row.lines[0].height > bodyHeight*3/2) {
				break
			}
			if isPageNumber || i+1 == len(rows) || measureRowGap(rows, i) > bodyHeight/3+measureRowGap(rows, i+1)*min(i, 1) {
				separatedCount = i + 1
			}
		}
		for i, row := range rows[:separatedCount] {
			row.isOutermost, row.isBottom = i == 0, isBottom
			row.computeSignature(pageIndex)
			found = append(found, row)
		}
		slices.Reverse(rows)
	}
	return found
}

// measureRowGap returns the whitespace between rows index and index+1, or 0 if there is no such row.
func measureRowGap(rows []marginRow, index int) int {
	if index+1 >= len(rows) {
		return 0
	}
	return max(rows[index+1].Top-rows[index].Bottom, rows[index].Top-rows[index+1].Bottom)
}

func (r *marginRow) computeSignature(pageIndex int) {
	const maxLineCount = 8
	for _, line := range r.lines[:min(len(r.lines), maxLineCount)] {
		if pattern := strings.Join(strings.FieldsFunc(line.text, func(r rune) bool { return !unicode.IsLetter(r) }), ""); pattern != "" {
			r.patterns = append(r.patterns, pattern)
		}
		fields := strings.FieldsFunc(line.text, func(r rune) bool { return strings.ContainsRune(" /|-–—第页", r) })
		for i, field := range fields {
			if number, err := strconv.Atoi(field); err == nil && (i == 0 || i == len(fields)-1) {
				r.numberOffsets = append(r.numberOffsets, number-pageIndex)
			}
		}
	}
}

// isRunning reports whether the row is a page number, or recurs at its position in others, the rows of nearby pages.
// A row recurs if its text repeats, or if it has a number that advances with the pages.
func (r *marginRow) isRunning(others []marginRow) bool {
	if r.isOutermost && len(r.lines) == 1 && pageNumberPattern.MatchString(r.lines[0].text) {
		return true
	}
	var textMatchCount, numberMatchCount int
	for _, other := range others {
		if other.isBottom != r.isBottom || !other.sharesRow(r.Box) {
			continue
		}
		if sharesElement(r.patterns, other.patterns) {
			textMatchCount++
		}
		if r.isOutermost && sharesElement(r.numberOffsets, other.numberOffsets) {
			numberMatchCount++
		}
	}
	return textMatchCount > 0 || numberMatchCount > 1
}

func sharesElement[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(element T) bool { return slices.Contains(b, element) })
}
