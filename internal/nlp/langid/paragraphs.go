package langid

import "strings"

// SelectEnglish returns the part of a page that an English run mines: the page without its Chinese lines, or "" if
// that is in another language. The commands and names that remain of a mostly Chinese page are not English.
func SelectEnglish(page string) string {
	rest, chineseWeight := filterLines(page, false)
	if chineseWeight > 0 {
		latinCount := countScripts(rest).Latin
		if latinCount == 0 || 3*chineseWeight > latinCount && !hasEnglishFunctionWords(rest) {
			return ""
		}
	}
	if !MayBeEnglish(rest) {
		return ""
	}
	return rest
}

// SelectChinese returns the part of a page that a Chinese run mines: all of a Chinese page, and the Chinese lines of
// any other, unless they are few.
func SelectChinese(page string) string {
	if MayBeChinese(page) {
		return page
	}
	if lines, weight := filterLines(page, true); weight >= minLetterCount && MayBeChinese(lines) {
		return lines
	}
	return ""
}

// filterLines returns the Chinese lines of page if keepsChinese is set, and otherwise the rest, with a paragraph break
// for each gap. chineseWeight is the Scripts.Han of the Chinese lines.
func filterLines(page string, keepsChinese bool) (kept string, chineseWeight int) {
	if !MayContainHan(page) && !keepsChinese {
		return page, 0
	}
	var output strings.Builder
	isComplete, isInGap := true, false
	for line := range strings.Lines(page) {
		weight := weighChineseLine(line)
		chineseWeight += weight
		if isBlank := strings.TrimSpace(line) == ""; isBlank && !isInGap || !isBlank && (weight > 0) == keepsChinese {
			output.WriteString(line)
			isInGap = false
		} else if !isInGap {
			output.WriteByte('\n')
			isComplete, isInGap = false, true
		}
	}
	if isComplete {
		return page, chineseWeight
	}
	return strings.TrimSpace(output.String()), chineseWeight
}

// MayContainHan is a fast test for the UTF-8 lead bytes of U+4000 to U+9FFF.
func MayContainHan(text string) bool {
	for leadByte := byte(0xE4); leadByte <= 0xE9; leadByte++ {
		if strings.IndexByte(text, leadByte) >= 0 {
			return true
		}
	}
	return false
}

// weighChineseLine returns the line's Scripts.Han, or 0 if the line is not Chinese. Technical Chinese may have more
// Latin words than Han characters, but has Chinese punctuation; an English sentence that quotes a name does not.
func weighChineseLine(line string) int {
	if !MayContainHan(line) {
		return 0
	}
	scripts, latinWordCount := countScripts(line), 0
	isLetter := func(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }
	for i := range len(line) {
		if isLetter(line[i]) && (i == 0 || !isLetter(line[i-1])) {
			latinWordCount++
		}
	}
	hanCount := scripts.Han / 3
	if hanCount >= 2*latinWordCount || strings.ContainsAny(line, "，。、：；？！") && 3*hanCount >= latinWordCount || hanCount > latinWordCount && !hasEnglishFunctionWords(line) {
		return scripts.Han
	}
	return 0
}
