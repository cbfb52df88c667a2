package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// textWeight measures text in letters. A Han character counts as three, its length in UTF-8.
type textWeight struct {
	total, linked int
	prose         int // in the blocks that are running text
}

// htmlContainer is a block-level element, with the weight of all the text inside it.
type htmlContainer struct {
	textWeight
	parent     *htmlContainer
	children   []*htmlContainer
	tag        atom.Atom
	blockCount int
	isMain     bool // it is or lies in the element that the page marks as its main content
	isInPost   bool // it is or lies in an article, a section, a quotation or the main content
	isMargin   bool // it is or lies in a page-level header or aside
	isData     bool // it is or lies in a table with header cells
}

// htmlBlock is a paragraph: the inline content between two block-level tags.
type htmlBlock struct {
	textWeight
	text      string
	container *htmlContainer
}

// blockSplitter converts a DOM tree to blocks, without the elements that are never content.
type blockSplitter struct {
	blocks                    []htmlBlock
	container                 *htmlContainer
	includesHidden, hasHidden bool

	text                         []byte // of the current block
	weight                       textWeight
	linkDepth, preformattedDepth int
}

var (
	citationPattern    = regexp.MustCompile(`^[\s\x{A0}]*(\[[^\]]{1,20}\]|[\d\s,;()*†‡§–-]+|[a-z])+[\s\x{A0}]*$`)
	hiddenStylePattern = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	boilerplateRoles   = []string{"navigation", "banner", "contentinfo", "search", "menu", "menubar", "toolbar", "dialog", "alertdialog", "tooltip"}
)

func (s *blockSplitter) visitChildren(node *html.Node) {
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		switch child.Type {
		case html.TextNode:
			s.appendText(child.Data)
		case html.ElementNode:
			s.visitElement(child)
		}
	}
}

func (s *blockSplitter) visitElement(node *html.Node) {
	isHidden, isBoilerplate := classifyAttributes(node)
	if s.hasHidden = s.hasHidden || isHidden; isBoilerplate || isHidden && !s.includesHidden {
		return
	}
	switch node.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Template, atom.Rt, atom.Rp, atom.Noembed, atom.Noframes, atom.Iframe, atom.Del:
	case atom.Svg, atom.Math, atom.Select, atom.Datalist, atom.Textarea, atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Img, atom.Input:
		s.appendText(" ")
	case atom.Nav, atom.Dialog, atom.Footer, atom.Hr, atom.Label, atom.Legend:
		s.flushBlock()
	case atom.Button:
		if s.flushBlock(); hasAttribute(node, "aria-expanded") && s.container.isHeading() { // the question of an accordion
			s.visitChildren(node)
		}
	case atom.Br:
		if s.text = trimTrailingSpace(s.text); len(s.text) > 0 && s.text[len(s.text)-1] == '\n' {
			s.flushBlock()
		} else if len(s.text) > 0 {
			s.text = append(s.text, '\n')
		}
	case atom.Sup:
		if !s.isCitation(node) {
			s.visitChildren(node)
		}
	case atom.A:
		s.visitAnchor(node)
	case atom.Pre, atom.Xmp, atom.Listing, atom.Plaintext:
		s.preformattedDepth++
		s.visitContainer(node)
		s.preformattedDepth--
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center, atom.Dd, atom.Details, atom.Dir, atom.Div,
		atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header,
		atom.Li, atom.Main, atom.Menu, atom.Noscript, atom.Ol, atom.P, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		s.visitContainer(node)
	default:
		s.visitChildren(node)
	}
}

func (s *blockSplitter) visitAnchor(node *html.Node) {
	target := getAttribute(node, "href")
	if strings.HasPrefix(target, "#") && node.FirstChild != nil && node.FirstChild == node.LastChild {
		if text := node.FirstChild.Data; text == "¶" || text == "#" || strings.HasPrefix(text, "[") && citationPattern.MatchString(text) {
			return // a permalink or a footnote mark
		}
	}
	if target != "" && (target[0] != '#' || !s.container.isHeading()) {
		s.linkDepth++
		defer func() { s.linkDepth-- }()
	}
	s.visitChildren(node)
}

func (s *blockSplitter) visitContainer(node *html.Node) {
	s.flushBlock()
	parent, tag, role := s.container, node.DataAtom, getAttribute(node, "role")
	c := &htmlContainer{parent: parent, tag: tag, isMain: parent.isMain || tag == atom.Main || role == "main", isData: parent.isData}
	c.isInPost = parent.isInPost || c.isMain || tag == atom.Article || tag == atom.Section || tag == atom.Blockquote
	c.isMargin = parent.isMargin && !c.isMain || tag == atom.Noscript || !parent.isInPost && (tag == atom.Header || tag == atom.Aside || role == "complementary")
	if tag == atom.Table {
		c.isData = hasHeaderRow(node)
	}
	s.container = c
	s.visitChildren(node)
	s.flushBlock()
	if s.container = parent; c.blockCount > 0 {
		parent.children = append(parent.children, c)
		parent.addWeight(c.textWeight, c.blockCount)
	}
}

func (c *htmlContainer) addWeight(weight textWeight, blockCount int) {
	c.total, c.linked, c.prose, c.blockCount = c.total+weight.total, c.linked+weight.linked, c.prose+weight.prose, c.blockCount+blockCount
}

func (c *htmlContainer) isHeading() bool {
	return slices.Contains([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}, c.tag)
}

// appendText collapses whitespace, except in preformatted text.
func (s *blockSplitter) appendText(text string) {
	letterCount := 0
	for i := range len(text) {
		switch b := text[i]; {
		case b > ' ':
			s.text = append(s.text, b)
			letterCount++
		case s.preformattedDepth > 0:
			s.text = append(s.text, b)
		case b == '\n' && len(s.text) > 0 && s.text[len(s.text)-1] >= utf8.RuneSelf && i+1 < len(text) && text[i+1] >= 0xE3: // wrapped Chinese
		case len(s.text) > 0 && s.text[len(s.text)-1] > ' ':
			s.text = append(s.text, ' ')
		}
	}
	letterCount -= 2*strings.Count(text, "\u00A0") + 3*strings.Count(text, "\u3000")
	if s.weight.total += letterCount; s.linkDepth > 0 {
		s.weight.linked += letterCount
	}
}

func (s *blockSplitter) flushBlock() {
	if s.weight.total > 0 {
		block := htmlBlock{s.weight, strings.TrimSpace(string(s.text)), s.container}
		if block.isProse() {
			block.prose = block.total
		}
		s.blocks = append(s.blocks, block)
		s.container.addWeight(block.textWeight, 1)
	}
	s.text, s.weight = s.text[:0], textWeight{}
}

// isCitation reports whether a sup element is a reference mark, rather than an ordinal suffix or the exponent of a
// number, a variable or a unit.
func (s *blockSplitter) isCitation(sup *html.Node) bool {
	const maxMarkBytes, maxUnitLength = 100, 2
	var mark []byte
	isLink := s.linkDepth > 0
	for node := range sup.Descendants() {
		if isLink = isLink || node.DataAtom == atom.A; node.Type == html.TextNode {
			if mark = append(mark, node.Data...); len(mark) > maxMarkBytes {
				return false
			}
		}
	}
	before := string(s.text[max(0, len(s.text)-maxUnitLength-1):])
	wordLength := len(before) - len(strings.TrimRightFunc(before, func(r rune) bool { return r >= 'a' && r <= 'z' }))
	isExponent := wordLength > 0 && wordLength <= maxUnitLength || before != "" && before[len(before)-1]-'0' <= 9
	isOrdinal := len(mark) >= 2 && mark[0] >= 'a' && mark[0] <= 'z' && mark[1] >= 'a' && mark[1] <= 'z'
	return isLink || !isOrdinal && (!isExponent || mark != nil && mark[0] == '[') && citationPattern.Match(mark)
}

// classifyAttributes reports whether a reader can neither see nor unfold node, and whether its ARIA role is navigation.
func classifyAttributes(node *html.Node) (isHidden, isBoilerplate bool) {
	role := ""
	for _, attribute := range node.Attr {
		switch attribute.Key {
		case "role":
			role = attribute.Val
		case "hidden":
			isHidden = isHidden || attribute.Val != "until-found"
		case "aria-hidden":
			isHidden = isHidden || attribute.Val == "true"
		case "style":
			isHidden = isHidden || hiddenStylePattern.MatchString(attribute.Val)
		}
	}
	return isHidden && role != "tabpanel" && role != "region" && !hasAttribute(node, "aria-labelledby"), slices.Contains(boilerplateRoles, role)
}

// hasHeaderRow reports whether the first row of table has at least two th cells.
func hasHeaderRow(table *html.Node) bool {
	for section := range table.ChildNodes() {
		for row := range section.ChildNodes() {
			if row.DataAtom == atom.Tr {
				headerCount := 0
				for cell := range row.ChildNodes() {
					if cell.DataAtom == atom.Th {
						headerCount++
					}
				}
				return headerCount >= 2
			}
		}
	}
	return false
}

func getAttribute(node *html.Node, key string) string {
	for _, attribute := range node.Attr {
		if attribute.Key == key {
			return attribute.Val
		}
	}
	return ""
}

func hasAttribute(node *html.Node, key string) bool {
	return slices.ContainsFunc(node.Attr, func(attribute html.Attribute) bool { return attribute.Key == key })
}

func trimTrailingSpace(text []byte) []byte {
	if len(text) > 0 && text[len(text)-1] == ' ' {
		return text[:len(text)-1]
	}
	return text
}
