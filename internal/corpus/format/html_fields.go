package format

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// fragmentPattern matches the tags that identify HTML. Prose about HTML, and a comparison such as a<b, have only start tags.
var fragmentPattern = regexp.MustCompile(`(?i)<br\s*/?>|</(a|b|div|em|font|h[1-6]|i|li|p|span|strong|table|td|u)>`)

// convertFieldHTML returns the text of a JSON field or a table cell that holds HTML, and any other value unchanged.
// A complete page loses its boilerplate, as an HTML file does. A fragment loses only its markup.
func convertFieldHTML(value string) (string, error) {
	switch start := strings.IndexByte(value, '<'); {
	case start < 0 || !strings.Contains(value[start:], "</") && !strings.Contains(value[start:], "<br") && !strings.Contains(value[start:], "<BR"):
		return value, nil
	case htmlSignature.MatchString(value[:min(len(value), 4<<10)]) && strings.Count(value, "<") <= MaxHTMLTags:
		return ExtractHTMLText(value)
	case !fragmentPattern.MatchString(value[start:]):
		return value, nil
	}
	var text []byte
	isInScript, offset := false, 0
	for tokens := html.NewTokenizer(strings.NewReader(value)); ; {
		kind, length := tokens.Next(), len(text)
		text = append(text, tokens.Raw()...) // entities are decoded later, with those of all other text
		offset += len(text) - length
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); {
		case kind == html.ErrorToken:
			return string(text), nil
		case kind == html.CommentToken, isInScript && offset < len(value): // a script without an end tag is prose about HTML
			text, isInScript = text[:length], false
		case tag == atom.Script || tag == atom.Style:
			text, isInScript = text[:length], kind == html.StartTagToken
		case tag != 0 || strings.Contains(string(name), ":"): // any other name is a placeholder, as in <pod-name>
			tokens.NextIsNotRawText()
			text = append(text[:length], replaceTag(text[length:])...)
		}
	}
}
