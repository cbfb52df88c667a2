package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"termsift/internal/corpus/decode"
)

// The weights from which a block is running text, with and without a sentence terminator.
const (
	minSentenceWeight  = 25
	minParagraphWeight = 120
)

// copyrightPattern identifies the footer of a page that has no footer element.
var copyrightPattern = regexp.MustCompile(`(?i)©|^copyright\b|all rights reserved|版权所有|版權所有`)

// ExtractHTMLText returns the content of a UTF-8 page as paragraphs. It omits navigation and boilerplate, which it
// identifies by tags, ARIA roles, position and link density, and never by an id or a class.
func ExtractHTMLText(page string) (string, error) {
	blocks, root, err := splitHTML(page)
	if err != nil {
		return "", err
	}
	region := findContentRegion(root)
	isKept := make([]bool, len(blocks)+1)
	for i, block := range slices.Backward(blocks) {
		isKept[i] = block.isContent(region, isKept[i+1] && blocks[i+1].prose > 0)
	}
	var output strings.Builder
	for i, block := range blocks {
		if isKept[i] {
			output.WriteString(block.text)
			output.WriteString("\n\n")
		}
	}
	return strings.TrimSuffix(output.String(), "\n\n"), nil
}

func splitHTML(page string) (blocks []htmlBlock, root *htmlContainer, err error) {
	defer recoverAsError("invalid HTML", &err)
	tree, err := html.ParseWithOptions(strings.NewReader(strings.TrimPrefix(page, decode.ByteOrderMark)), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, nil, newRecordError("invalid HTML", strings.TrimPrefix(err.Error(), "html: "))
	}
	splitter := splitTree(tree, false)
	if splitter.hasHidden { // some sites hide the content until a script has run, or behind a dialog
		if complete := splitTree(tree, true); complete.container.prose > 2*splitter.container.prose+minParagraphWeight || len(splitter.blocks) == 0 {
			splitter = complete
		}
	}
	return splitter.blocks, splitter.container, nil
}

func splitTree(tree *html.Node, includesHidden bool) *blockSplitter {
	splitter := &blockSplitter{container: new(htmlContainer), includesHidden: includesHidden}
	splitter.visitChildren(tree)
	splitter.flushBlock()
	return splitter
}

// isProse reports whether b is running text: long or a sentence, and not mostly links.
func (b htmlBlock) isProse() bool {
	unlinked := b.total - b.linked
	if unlinked < minSentenceWeight || 3*unlinked < b.total || b.container.isMargin || b.container.isHeading() {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(b.text, `"”’)）」`))
	return unlinked >= minParagraphWeight && unlinked > b.linked || strings.ContainsRune(".!?。！？", last)
}

// findContentRegion returns the innermost container with four fifths of the page's prose. It does not divide the
// marked main content or an article, whose short sections are content too.
func findContentRegion(root *htmlContainer) *htmlContainer {
	region := root
	for isDivisible := root.prose > 0; isDivisible && !region.isMain && region.tag != atom.Article; {
		isDivisible = false
		for _, child := range region.children {
			switch child.tag {
			case atom.Body, atom.Div, atom.Main, atom.Article, atom.Form, atom.Center, atom.Table, atom.Tr, atom.Td, atom.Section:
				if 5*child.prose >= 4*root.prose && child.blockCount > 1 && !child.isData {
					region, isDivisible = child, true
				}
			}
		}
	}
	return region
}

// isContent decides on a block, given the page's content region and whether the next block is prose that is kept.
func (b htmlBlock) isContent(region *htmlContainer, precedesProse bool) bool {
	// group is the innermost container that gives the block a context, and post the innermost one with other prose.
	var group, post *htmlContainer
	isInRegion := b.container.isMain
	for c := b.container; c != nil; c = c.parent {
		if isInRegion = isInRegion || c == region; group == nil && c.blockCount > 1 {
			group = c
		}
		if post == nil && c.prose > 0 && c.blockCount > 1 {
			post = c
		}
	}
	isLink := 2*b.linked > b.total
	isInLinkList := group != nil && group.prose == 0 && 2*group.linked > group.total
	switch {
	case b.container.tag == atom.H1 && b.linked == 0:
		return true
	case b.container.isMargin:
		return region.prose == 0 && b.total-b.linked >= minParagraphWeight
	case b.container.isData && (isInRegion || !isInLinkList):
		return true
	case b.container.isHeading() && precedesProse:
		return !isLink || b.container.tag == atom.H1
	case isInRegion && region.prose > 0 && b.linked > 0 && b.total-b.linked >= minSentenceWeight && b.container.tag != atom.Div: // a described link
		return true
	case b.prose == 0 && (isLink || isInLinkList && !b.container.isHeading() || isInLinkList && group != region):
		return false
	case isInRegion && (b.container.isInPost || region.parent != nil && region.tag != atom.Body):
		return true
	case len(b.text) < 3*minParagraphWeight && copyrightPattern.MatchString(b.text):
		return false
	case isInRegion:
		return true
	case b.prose > 0: // a reply or another section, unless it is a teaser among links
		return group == nil || 3*group.linked < group.total || b.total >= 3*minParagraphWeight
	}
	isOwnSection := post != nil && post.prose < region.prose && 10*post.linked < post.total && 3*post.prose > post.total
	return isOwnSection || group != nil && group.linked == 0 && group.total >= minParagraphWeight && group.tag != atom.Form
}
