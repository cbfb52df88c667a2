// Package subtitles converts SRT and WebVTT files to running text.
package subtitles

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// cue is one timed block, without tags.
type cue struct {
	start, end time.Duration
	speaker    string
	lines      []string
}

const timestampPattern = `(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?`

var (
	timingPattern  = regexp.MustCompile(`^` + timestampPattern + `\s*--?>\s*` + timestampPattern)
	speakerPattern = regexp.MustCompile(`<v(?:\.[^\s>]*)?\s([^>]*)>`)
	// Phonetic guides, tags, inline timestamps, SubStation overrides and sound descriptions.
	markupPattern = regexp.MustCompile(`<rt>[^<]*|</?[A-Za-z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|[♪♫]`)
)

// parseCues ignores everything outside cues: the WebVTT header, comments, styles and cue identifiers.
func parseCues(content string) (cues []cue) {
	var current *cue
	var isAfterNumber bool
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if match := timingPattern.FindStringSubmatch(line); match != nil {
			if current != nil && isAfterNumber { // the blank line before the cue number is missing
				current.lines = current.lines[:len(current.lines)-1]
			}
			cues = append(cues, cue{start: parseTimestamp(match[1:5]), end: parseTimestamp(match[5:9])})
			current, isAfterNumber = &cues[len(cues)-1], false
		} else if line == "" && current != nil && len(current.lines) > 0 {
			current = nil
		} else if line != "" && current != nil {
			isAfterNumber = strings.Trim(line, "0123456789") == ""
			if strings.ContainsAny(line, "<{[♪♫") {
				if match := speakerPattern.FindStringSubmatch(line); match != nil {
					current.speaker = match[1]
				}
				line = strings.TrimSpace(markupPattern.ReplaceAllString(line, ""))
			}
			current.lines = append(current.lines, strings.ReplaceAll(line, `\N`, " "))
		}
	}
	return cues
}

// parseTimestamp converts hours, minutes, seconds and milliseconds, any of which may be empty.
func parseTimestamp(fields []string) (timestamp time.Duration) {
	for i, unit := range []time.Duration{time.Hour, time.Minute, time.Second, time.Millisecond} {
		count, _ := strconv.Atoi(fields[i])
		timestamp += time.Duration(count) * unit
	}
	return timestamp
}
