package layout

import (
	"strings"
	"unicode"
)

// paragraph is a run of wrapped lines.
type paragraph struct {
	text        []byte
	first, last *line
}

// buildParagraphs joins lines, which are in reading order.
func buildParagraphs(lines []*line) (paragraphs []*paragraph) {
	const maxSkippedCount = 8
	for i, current := range lines {
		var open *paragraph
		if i > 0 && lines[i-1].block == current.block && lines[i-1].Top < current.Top {
			if isWrapped(lines[i-1], current) {
				open = paragraphs[len(paragraphs)-1]
			}
		} else if i > 0 {
			open = findOpenParagraph(paragraphs[max(0, len(paragraphs)-maxSkippedCount):], current)
			if open != nil && !startsNextColumn(open.last, current) && !isDirectlyBelow(open.last, current) {
				open = nil
			}
		}
		if open == nil {
			paragraphs = append(paragraphs, &paragraph{[]byte(current.text), current, current})
			continue
		}
		open.appendText(current.text)
		open.last = current
		for index := len(paragraphs) - 1; paragraphs[len(paragraphs)-1] != open; index-- { // move it after the footnotes
			if paragraphs[index] == open {
				paragraphs = append(append(paragraphs[:index], paragraphs[index+1:]...), open)
			}
		}
	}
	return paragraphs
}

// appendText keeps a hyphen's line break, because only the vocabulary of the text shows whether the hyphen is soft.
func (p *paragraph) appendText(text string) {
	switch last := getLastRune(string(p.text[max(0, len(p.text)-4):])); {
	case last == '-' || last == '\u00AD' || last == '\u2010':
		p.text = append(p.text, '\n')
	case !isUnspaced(last) && !isUnspaced(getFirstRune(text)):
		p.text = append(p.text, ' ')
	}
	p.text = append(p.text, text...)
}

func endsSentence(text string) bool {
	return strings.ContainsRune(".!?:。！？：", getLastRune(strings.TrimRight(text, `"'”’)）`)))
}

func isWide(l *line) bool { return l.getWidth() >= minProseWidth*l.height }

// isWrapped reports whether next continues the paragraph of previous, the line above it in their block.
func isWrapped(previous, next *line) bool {
	if markerPattern.MatchString(next.text) || next.index != previous.index+1 && !next.block.isProse { // or the next row of a table
		return false
	}
	isLowercase, isSentenceEnd := unicode.IsLower(getFirstRune(next.text)), endsSentence(previous.text)
	if !previous.isFull {
		return isLowercase && !isSentenceEnd && next.block.isProse && 4*previous.getWidth() >= 3*next.block.getWidth()
	}
	if next.Top-previous.Top > next.block.minPitch+next.height/3 || isSentenceEnd && next.Left > previous.Left+next.height/2 {
		return isLowercase && !isSentenceEnd && isWide(previous) && next.block.isProse
	}
	return isLowercase || isWide(previous) || previous.hasRowNeighbor || next.hasRowNeighbor // a narrow stack on its own is a list
}

// findOpenParagraph returns the paragraph that next may continue in another block, or nil. Smaller text, such as
// footnotes, may lie between them.
func findOpenParagraph(paragraphs []*paragraph, next *line) *paragraph {
	isLowercase := unicode.IsLower(getFirstRune(next.text))
	for i := len(paragraphs) - 1; i >= 0 && !markerPattern.MatchString(next.text); i-- {
		last := paragraphs[i].last
		isWrapping := isLowercase || paragraphs[i].first != last || 10*last.getWidth() >= 9*next.block.getWidth() && next.block.isProse && next.isFull
		if last.isFull && isWide(last) && isWrapping && !endsSentence(last.text) && hasSimilarHeight(last, next) &&
			(isLowercase || isWide(next) || endsSentence(next.text)) {
			return paragraphs[i]
		}
		if 10*last.height > 9*next.height {
			break
		}
	}
	return nil
}

func startsNextColumn(previous, next *line) bool {
	return next.Left >= previous.Right && next.Top < previous.Top && previous.block.isProse && (next.block.isProse || !next.hasRowNeighbor || endsSentence(next.text))
}

func isDirectlyBelow(previous, next *line) bool {
	return next.index == previous.index+1 && next.overlapsHorizontally(previous.Box) && getDistance(next.Top, previous.Bottom) < next.height/2
}

// cutFirstSentence splits text after its first sentence terminator.
func cutFirstSentence(text string) (sentence, rest string) {
	for i, character := range text {
		if end := i + len(string(character)); strings.ContainsRune("。！？", character) ||
			strings.ContainsRune(".!?", character) && strings.HasPrefix(text[end:], " ") && unicode.IsUpper(getFirstRune(text[end+1:])) {
			return text[:end], strings.TrimLeft(text[end:], " ")
		}
	}
	return text, ""
}
