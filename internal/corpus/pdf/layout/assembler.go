package layout

import (
	"slices"
	"strings"
)

// windowRadius is the number of pages on each side in which a running header must recur.
const windowRadius = 6

// Assembler converts a sequence of pages to text. It holds only a window of pages.
type Assembler struct {
	emit      func(pageIndex int, text string) error
	window    []*pageLines // the pages from windowRadius before the next one to lay out
	nextIndex int          // in window
	pageCount int
	previous  *pageLines // laid out, but its last sentence may continue
}

type pageLines struct {
	index       int
	lines       []*line
	rotatedText string
	marginRows  []marginRow
	paragraphs  []*paragraph
}

// NewAssembler returns an Assembler that calls emit for every page in order. A sentence that crosses a page break
// belongs to the page on which it starts.
func NewAssembler(emit func(pageIndex int, text string) error) *Assembler {
	return &Assembler{emit: emit}
}

// AddPage adds the next page, and may modify its words. It returns any error from emit.
func (a *Assembler) AddPage(page Page) error {
	page.rotateUpright()
	added := &pageLines{index: a.pageCount}
	added.lines, added.rotatedText = buildLines(page)
	sortByTop(added.lines)
	added.marginRows = findMarginRows(added.lines, page.Bounds, added.index)
	a.window, a.pageCount = append(a.window, added), a.pageCount+1
	return a.layOutPages(windowRadius)
}

// Flush emits the remaining pages. It is the last call.
func (a *Assembler) Flush() error {
	if err := a.layOutPages(0); err != nil {
		return err
	}
	return a.emitPrevious()
}

func (a *Assembler) layOutPages(lookaheadCount int) error {
	for a.nextIndex+lookaheadCount < len(a.window) {
		page := a.window[a.nextIndex]
		page.paragraphs = buildParagraphs(orderLines(a.removeRunningRows(page)))
		if a.previous != nil && len(page.paragraphs) > 0 {
			first := page.paragraphs[0]
			if open := findOpenParagraph(a.previous.paragraphs, first.first); open != nil {
				sentence, rest := cutFirstSentence(string(first.text))
				open.appendText(sentence)
				first.text = []byte(rest)
			}
		}
		if err := a.emitPrevious(); err != nil {
			return err
		}
		if a.previous = page; a.nextIndex < windowRadius {
			a.nextIndex++
		} else {
			a.window = a.window[1:]
		}
	}
	return nil
}

func (a *Assembler) removeRunningRows(page *pageLines) []*line {
	var others []marginRow
	for _, other := range a.window {
		if other != page {
			others = append(others, other.marginRows...)
		}
	}
	isRemoved := map[*line]bool{}
	for _, row := range page.marginRows {
		if row.isRunning(others) {
			for _, line := range row.lines {
				isRemoved[line] = true
			}
		}
	}
	return slices.DeleteFunc(page.lines, func(l *line) bool { return isRemoved[l] })
}

func (a *Assembler) emitPrevious() error {
	if a.previous == nil {
		return nil
	}
	var text strings.Builder
	for _, paragraph := range a.previous.paragraphs {
		if len(paragraph.text) > 0 {
			text.Write(paragraph.text)
			text.WriteString("\n\n")
		}
	}
	return a.emit(a.previous.index, strings.TrimSpace(text.String()+a.previous.rotatedText))
}
