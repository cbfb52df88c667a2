package report

import "strings"

// wordSeparators are the characters at which an excerpt may be cut without splitting a word.
const wordSeparators = " ，、；："

// extractExcerpt returns phrase with its context in sentence, cut at the nearest separators beyond contextBytes.
// It returns the whole sentence if phrase does not occur in it.
func extractExcerpt(sentence, phrase string) string {
	const contextBytes = 24
	start := strings.Index(sentence, phrase)
	if start < 0 {
		return sentence
	}
	end := min(len(sentence), start+len(phrase)+contextBytes)
	if offset := strings.IndexAny(sentence[end:], wordSeparators); offset >= 0 {
		sentence = sentence[:end+offset] + "…"
	}
	if offset := strings.LastIndexAny(sentence[:max(0, start-contextBytes)], wordSeparators); offset >= 0 {
		sentence = "…" + strings.TrimLeft(sentence[offset:], wordSeparators)
	}
	return sentence
}
