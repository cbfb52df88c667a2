package subtitles

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// ExtractTracks returns the cues of content, which has LF line endings, joined into sentences. The result is one
// text, or a Chinese and a non-Chinese text if most cues have a line in each. It is empty if there are no cues.
func ExtractTracks(content string) []string {
	cues := parseCues(content)
	if len(cues) == 0 {
		return nil
	}
	chinese, other, bilingualCount := slices.Clone(cues), slices.Clone(cues), 0
	for i := range cues {
		chinese[i].lines = slices.DeleteFunc(slices.Clone(cues[i].lines), func(line string) bool { return !hasHan(line) })
		other[i].lines = slices.DeleteFunc(slices.Clone(cues[i].lines), func(line string) bool { return line == "" || hasHan(line) })
		if len(chinese[i].lines) > 0 && len(other[i].lines) > 0 {
			bilingualCount++
		}
	}
	if 2*bilingualCount > len(cues) {
		return []string{joinCues(chinese), joinCues(other)}
	}
	return []string{joinCues(cues)}
}

func hasHan(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// isPunctuated reports whether the cues mark the ends of sentences. Many Chinese subtitles and automatic captions do not.
func isPunctuated(cues []cue) bool {
	count := 0
	for _, cue := range cues {
		if slices.ContainsFunc(cue.lines, func(line string) bool { return strings.Contains(line, "。") || strings.HasSuffix(line, ".") }) {
			count++
		}
	}
	return 10*count >= len(cues)
}

func joinCues(cues []cue) string {
	hasPunctuation, maxPause := isPunctuated(cues), 2*time.Second
	if hasPunctuation {
		maxPause = 10 * time.Second
	}
	var text strings.Builder
	var previous cue
	var previousLine string
	for _, cue := range cues {
		for index, line := range cue.lines {
			if line == "" || line == previousLine { // rolling captions repeat the last line
				continue
			}
			spoken := strings.TrimLeft(line, "-–—> ") // a dash or ">>" marks a new speaker
			last, _ := utf8.DecodeLastRuneInString(previousLine)
			first, _ := utf8.DecodeRuneInString(spoken)
			isUnspaced := last >= '\u2E80' || first >= '\u2E80'
			switch {
			case previousLine == "":
			case spoken != line, index == 0 && (cue.speaker != previous.speaker || cue.start-previous.end > maxPause),
				isUnspaced && !hasPunctuation && index == 0: // such a cue is a clause
				text.WriteString("\n\n")
			case !isUnspaced:
				text.WriteByte(' ')
			}
			text.WriteString(spoken)
			previousLine = line
		}
		previous = cue
	}
	return text.String()
}
