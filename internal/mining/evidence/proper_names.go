package evidence

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"termsift/internal/engine/prefetch"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
)

// markSurnames marks the proper nouns that the page uses as surnames: without an article, and either alone or after an
// abbreviated title.
func (c *scanState) markSurnames() {
	for token := c.page.Tokens.Start; token < c.page.Tokens.End; token++ {
		prefetch.Line(c.getTypeInfo(min(token+prefetchTokenCount, c.page.Tokens.End-1)))
		word := c.getTypeInfo(token)
		if word.tag != nlp.PROPN || c.getTypeInfo(token+1).tag == nlp.PROPN || c.getTypeInfo(token+1).tag == nlp.NOUN {
			continue
		}
		switch c.getTypeInfo(token - 1).tag {
		case nlp.DET, nlp.ADJ, nlp.NOUN, nlp.NUM:
		case nlp.PROPN:
			if title := c.getForm(token - 1); strings.IndexByte(title, '.') == len(title)-1 {
				word.surnamePage = c.pageNumber
			}
		default:
			word.surnamePage = c.pageNumber
		}
	}
}

// isPerson reports whether the span is a name with no article that ends in one of the page's surnames.
func (c *scanState) isPerson(span batch.Span) bool {
	return c.getTypeInfo(span.End-1).surnamePage == c.pageNumber && span.End-span.Start > 1 &&
		c.getTypeInfo(span.End-2).tag == nlp.PROPN && c.getTypeInfo(span.Start-1).tag != nlp.DET
}

// isNameConnector reports whether a name continues across token, as "Bureau of Labor Statistics" does across "of".
func (c *scanState) isNameConnector(token uint32) bool {
	tag := c.getTypeInfo(token).tag
	return (tag == nlp.ADP || tag == nlp.CCONJ) && c.isCapitalized(token-1) && c.isCapitalized(token+1)
}

func (c *scanState) isCapitalized(token uint32) bool { return c.getTypeInfo(token).isCapitalized }

func startsWithCapital(form string) bool {
	first, _ := utf8.DecodeRuneInString(form)
	return !nlp.IsIdeograph(first) && unicode.IsUpper(first)
}
