package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/nlp/langid"
)

// joinSpacedChinese removes the spaces from lines of Chinese prose that have one after each word or character.
// A menu of spaced words has no function words or sentence punctuation, and keeps its spaces as boundaries.
func joinSpacedChinese(text string) string {
	if !langid.MayContainHan(text) {
		return text
	}
	var output strings.Builder
	copiedLength, offset, continuesSentence := 0, 0, false
	for line := range strings.Lines(text) {
		offset += len(line)
		spacing := measureSpacing(line)
		if !spacing.isSpacedProse(continuesSentence) {
			continuesSentence = false
			continue
		}
		output.WriteString(text[copiedLength : offset-len(line)])
		writeWithoutGaps(&output, line, spacing.minGapWidth)
		last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line))
		copiedLength, continuesSentence = offset, spacing.punctuationCount > 0 && !strings.ContainsRune("。！？”…", last)
	}
	if copiedLength == 0 {
		return text
	}
	return output.String() + text[copiedLength:]
}

// lineSpacing describes the runs of Han characters in a line, and the gaps of spaces between them.
type lineSpacing struct {
	hanCount, runCount, singleCount          int
	gapCount, minGapWidth                    int
	functionWordCount                        int // that stand alone before a gap
	punctuationCount, spacedPunctuationCount int
}

func isHan(r rune) bool { return r >= 0x3400 && r <= 0x9FFF }

func isGapSpace(r rune) bool { return r == ' ' || r == '\u3000' }

// measureSpacing returns the zero value for a line with few spaces, or with a run that is too long to be a word.
func measureSpacing(line string) (s lineSpacing) {
	const maxWordLength = 9
	trimmed := strings.TrimSpace(line)
	spaceCount := strings.Count(trimmed, " ")
	for _, wideSpace := range [...]string{"\xe3", "\u3000"} { // the first byte alone is an upper bound, and far faster to count
		if 30*(spaceCount+strings.Count(trimmed, wideSpace)) < len(trimmed) {
			return s // the fast path for ordinary text
		}
	}
	var previous rune // the last character that is not a space
	runLength, gapWidth := 0, 0
	for _, r := range line + "\n" {
		if !isHan(r) && runLength > 0 {
			s.hanCount, s.runCount = s.hanCount+runLength, s.runCount+1
			if runLength == 1 {
				if s.singleCount++; isGapSpace(r) && strings.ContainsRune("的了是在", previous) {
					s.functionWordCount++
				}
			}
			runLength = 0
		}
		switch {
		case isGapSpace(r):
			gapWidth++
			continue
		case isHan(r):
			if runLength++; runLength > maxWordLength {
				return lineSpacing{}
			}
			if gapWidth > 0 && isHan(previous) {
				if s.gapCount++; s.gapCount == 1 || gapWidth < s.minGapWidth {
					s.minGapWidth = gapWidth
				}
			}
		case r == ',', r >= utf8.RuneSelf && strings.ContainsRune("，。！？；", r):
			if s.punctuationCount++; gapWidth > 0 {
				s.spacedPunctuationCount++
			}
		}
		previous, gapWidth = r, 0
	}
	return s
}

// isSpacedProse reports whether the gaps separate characters or words. continuesSentence is set if the previous line
// was spaced prose, and was wrapped.
func (s lineSpacing) isSpacedProse(continuesSentence bool) bool {
	const maxGapWidth = 2
	switch {
	case s.gapCount == 0 || s.minGapWidth > maxGapWidth || s.hanCount > 3*s.runCount:
		return false
	case s.gapCount >= 3 && 5*s.singleCount >= 4*s.runCount: // characters
		return true
	}
	return continuesSentence || s.functionWordCount > 0 || 2*s.spacedPunctuationCount > s.punctuationCount ||
		s.punctuationCount > 0 && s.gapCount >= 3 && 5*s.singleCount >= s.runCount
}

// writeWithoutGaps writes line without the runs of up to gapWidth spaces between two Han characters or beside Chinese
// punctuation. A wider gap remains a boundary.
func writeWithoutGaps(output *strings.Builder, line string, gapWidth int) {
	isChinesePunctuation := func(r rune) bool { return r > 0x2000 && unicode.IsPunct(r) }
	var previous rune
	gapStart, spaceCount := 0, 0
	for i, r := range line {
		if isGapSpace(r) {
			spaceCount++
			continue
		}
		isInsideChinese := isHan(previous) && isHan(r) || isChinesePunctuation(previous) || isChinesePunctuation(r)
		if spaceCount > gapWidth || !isInsideChinese {
			output.WriteString(line[gapStart:i])
		}
		output.WriteRune(r)
		previous, gapStart, spaceCount = r, i+utf8.RuneLen(r), 0
	}
}
