// Package terminal formats corpus text for a terminal: sanitized, and aligned by display width.
package terminal

import (
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"
)

// Sanitize returns text as one line without terminal control sequences. Line breaks and tabs become spaces;
// other control characters, bidirectional controls, and invalid bytes become U+FFFD.
func Sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Width returns the number of terminal columns that text occupies: two for a Chinese character.
func Width(text string) int { return uniseg.StringWidth(text) }

// Truncate sanitizes text, and ends it with an ellipsis if it is wider than width.
func Truncate(text string, width int) string {
	text = Sanitize(text)
	if Width(text) <= width {
		return text
	}
	end := 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if width -= clusters.Width(); width < 1 {
			break
		}
		_, end = clusters.Positions()
	}
	return text[:end] + "…"
}

// FormatTable lays rows out in columns, two spaces apart, with every cell sanitized. Rows may differ in length.
// align has a letter for each column: 'r' right-aligns it; any other, or none, left-aligns it.
func FormatTable(indent, align string, rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(Sanitize(cell)))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = Sanitize(cell)
			padding := strings.Repeat(" ", widths[i]-Width(cell))
			if i < len(align) && align[i] == 'r' {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		table.WriteString(strings.TrimRight(indent+strings.Join(cells, "  "), " ") + "\n")
	}
	return table.String()
}

// FormatCount formats count with its noun, pluralized: "1 page", "1,200 pages".
func FormatCount(count int64, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return humanize.Comma(count) + " " + noun
}
