package format

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldmarktext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"termsift/internal/text"
)

func init() {
	register(Format{Name: "markdown", Extensions: []string{".md", ".markdown", ".mdx"}, Order: 90, Reader: markdownReader{}})
}

// markdownReader reads a document as one page, without front matter, code blocks, URLs or markup.
type markdownReader struct{}

func (markdownReader) Read(document *Document, sink Sink) error {
	openFence := "" // the opening line of a code block that continues in the next chunk
	return readChunks(document, func(record Record) error {
		source := text.NormalizeNewlines(record.Text)
		if record.ChunkIndex == 0 {
			source = source[len(frontMatterPattern.FindString(source)):]
		}
		if !sink.IsDryRun() && record.Err == nil {
			var writer markdownWriter
			record.Err = writer.writeDocument([]byte(openFence+source), 0)
			record.Text, openFence = writer.output.String(), writer.openFence
		}
		return sink.Emit(Position{}, record)
	})
}

var (
	markdownParser     = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Parser()
	frontMatterPattern = regexp.MustCompile(`^(---|\+\+\+)[ \t]*\n+(#.*\n)*[\w"-]+ *[:=](?s:.*?)\n(---|\+\+\+|\.\.\.)[ \t]*(\n|$)`)
	fencePattern       = regexp.MustCompile("^(```+|~~~+)")

	// The syntax of site generators, which CommonMark parses as text. A directive line keeps its title.
	directivePattern = regexp.MustCompile(`(?m)^(?::::+ *[\w-]*|(?:!!!|\?\?\?\+?) +[\w-]+|===|\[![A-Za-z]+\][+-]?) *(?:\{[^}\n]*\})? *["\[]?(.*?)["\]]? *(?:\{[^}\n]*\})?$`)
	attributePattern = regexp.MustCompile(`\{:? *[#.][\w-][^{}\n]*\}|\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{/\*?[^{}]*/\}|\[\^[^\]\s]+\]:?`)
	modulePattern    = regexp.MustCompile(`^(import\s+(['"]|[\w{*][^.]*?\sfrom\s+['"])|export\s+(const|default|function|let|var|\{))`)
	jsxTagPattern    = regexp.MustCompile(`</?[A-Z][\w.]*(\s(?:[^<>{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)?/?>`)
	indentPattern    = regexp.MustCompile(`(?m)^[ \t]+`)
	markupTagPattern = regexp.MustCompile(`(?is)<!--.*?(-->|$)|<(script|style|pre)\b.*?</(script|style|pre)>|<sup\b[^>]*>.{0,200}?</sup>|</?([a-z][\w.-]*)(\s[^<>]*)?/?>`)
	inlineTagPattern = regexp.MustCompile(`(?i)^</?(a|abbr|b|code|em|font|i|kbd|mark|s|small|span|strong|sub|sup|tt|u|var|!--)[\s>]`)
)

// maxMarkdownDepth limits the reparsing of Markdown that is nested in HTML blocks and admonitions.
const maxMarkdownDepth = 4

// markdownWriter converts Markdown to paragraphs of text.
type markdownWriter struct {
	output    strings.Builder
	openFence string
}

func (w *markdownWriter) writeDocument(source []byte, depth int) (err error) {
	defer recoverAsError("invalid Markdown", &err)
	if source, err = boundMarkdown(source); err != nil {
		return err
	}
	return ast.Walk(markdownParser.Parse(goldmarktext.NewReader(source)), func(node ast.Node, isEntering bool) (ast.WalkStatus, error) {
		if !isEntering {
			return ast.WalkContinue, nil
		}
		var nested []byte
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			if lines := node.Lines(); depth == 0 && node.Parent().Parent() == nil && lines.Len() > 0 && lines.At(lines.Len()-1).Stop == len(source) {
				before := source[:lines.At(0).Start]
				before = before[:bytes.LastIndexByte(before, '\n')]
				w.openFence = string(fencePattern.Find(bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:]))) + "\n"
			}
		case *ast.CodeBlock:
			if isIndentedContent(node, source) {
				nested = node.Lines().Value(source)
			}
		case *ast.HTMLBlock:
			if nested = node.Lines().Value(source); node.HasClosure() {
				nested = append(nested, node.ClosureLine.Value(source)...)
			}
			nested = indentPattern.ReplaceAll(markupTagPattern.ReplaceAllFunc(jsxTagPattern.ReplaceAll(nested, []byte("\n\n")), replaceTag), nil)
		default:
			if child := node.FirstChild(); child == nil || child.Type() != ast.TypeInline {
				return ast.WalkContinue, nil
			}
			w.writeParagraph(extractInlineText(node, source))
		}
		if len(nested) > 0 && depth < maxMarkdownDepth {
			return ast.WalkSkipChildren, w.writeDocument(nested, depth+1)
		}
		w.writeParagraph(string(nested))
		return ast.WalkSkipChildren, nil
	})
}

// isIndentedContent reports whether an indented block is the body of an admonition, a tab or a component, not code.
func isIndentedContent(block ast.Node, source []byte) bool {
	previous := block.PreviousSibling()
	if previous == nil || previous.Lines().Len() == 0 {
		return false
	}
	firstLine := previous.Lines().At(0)
	return previous.Kind() == ast.KindHTMLBlock || bytes.ContainsAny(firstLine.Value(source)[:min(1, firstLine.Len())], "<:!?={") ||
		bytes.HasPrefix(firstLine.Value(source), []byte("[^"))
}

func replaceTag(tag []byte) []byte {
	if inlineTagPattern.Match(tag) {
		return nil
	}
	return []byte("\n\n")
}

func (w *markdownWriter) writeParagraph(text string) {
	if modulePattern.MatchString(text) {
		return
	}
	if strings.ContainsAny(text, "{^") {
		text = attributePattern.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "<") {
		text = jsxTagPattern.ReplaceAllString(text, "\n\n")
	}
	if strings.Contains(text, ":::") || strings.Contains(text, "[!") || strings.IndexAny(text, "!?=") == 0 {
		text = directivePattern.ReplaceAllString(text, "\n$1\n")
	}
	if text = strings.TrimSpace(text); text != "" {
		w.output.WriteString(text)
		w.output.WriteString("\n\n")
	}
}

// extractInlineText returns the text of a block's inline children, without images, addresses and superscripts.
func extractInlineText(block ast.Node, source []byte) string {
	var text []byte
	superscriptStart := -1
	_ = ast.Walk(block, func(node ast.Node, isEntering bool) (ast.WalkStatus, error) { // the function returns no error
		if !isEntering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			if value := node.Value(source); node.IsRaw() {
				text = append(text, value...)
			} else {
				text = append(text, util.UnescapePunctuations(value)...)
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				text = append(text, '\n')
			}
		case *ast.RawHTML:
			tag := node.Segments.Value(source)
			if bytes.HasPrefix(tag, []byte("<sup")) {
				superscriptStart = len(text)
			} else if bytes.HasPrefix(tag, []byte("</sup")) && superscriptStart >= 0 && len(text)-superscriptStart < 40 {
				text, superscriptStart = text[:superscriptStart], -1
			}
			text = append(text, replaceTag(tag)...)
		}
		return ast.WalkContinue, nil
	})
	return string(text)
}
