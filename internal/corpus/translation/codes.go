package translation

import (
	"regexp"
	"strings"
)

var (
	breakTagPattern = regexp.MustCompile(`(?i)</?(br|p|li|div|td)\s*/?>`)
	tagPattern      = regexp.MustCompile(`</?[A-Za-z][\w:-]*(\s+[\w:-]+=("[^"<]*"|'[^'<]*'|[^\s<>]*))*\s*/?>`)
	// printf, Qt and brace placeholders. The space flag is excluded, because "50% of" is text.
	placeholderPattern = regexp.MustCompile(`%(\d+\$|\(\w+\))?[-+#0]?(\d+|\*)?(\.(\d+|\*))?(hh?|ll?|[zjt])?[sdiufgxXcpr]\b|%\d\b|\$?\{\{?[\w.:!]*\}\}?`)
	// A reStructuredText role or link: group 1 is the visible text.
	rolePattern = regexp.MustCompile("(?::[a-z:]+:`[~!]?|\\B`\\b)([^`<]+?)\\s*(?:<[^`<>]*>)?`_{0,2}")
	// A keyboard accelerator, as in "文件(_F)" and "&File".
	acceleratorPattern = regexp.MustCompile(`\s?[(（][_&][A-Za-z0-9][)）]`)
	mnemonicPattern    = regexp.MustCompile(`^([A-Za-z ]*)[_&]([A-Za-z][A-Za-z ]*[.:…]*)$`)
)

// removeTags removes the HTML tags that a segment contains as text.
func removeTags(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return tagPattern.ReplaceAllString(breakTagPattern.ReplaceAllString(text, " "), "")
}

// removeMessageCodes removes the markup, placeholders and keyboard accelerators of a PO message.
func removeMessageCodes(text string) string {
	if strings.Contains(text, "`") {
		text = strings.ReplaceAll(rolePattern.ReplaceAllString(strings.ReplaceAll(text, "``", "\x00"), "$1"), "\x00", "`")
	}
	if text = removeTags(text); strings.ContainsAny(text, "%{") {
		text = placeholderPattern.ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, "_&") {
		text = acceleratorPattern.ReplaceAllString(text, "")
		// A label is capitalized and has lowercase letters, unlike "file_name" and "R&D".
		if label := mnemonicPattern.ReplaceAllString(text, "$1$2"); label != "" && label[0] <= 'Z' && label != strings.ToUpper(label) {
			text = label
		}
	}
	return text
}
