package office

import (
	"io"
	"regexp"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/xmlscan"
)

const epubContainerPart = "meta-inf/container.xml"

// emptyElementPattern matches <name/>, which an HTML parser would leave open.
var emptyElementPattern = regexp.MustCompile(`<(a|title|script|style|span|div|p|iframe|textarea|nav|aside|audio|video|object)(\s[^<>]*)?/>`)

// ReadChapters calls emit with the 1-based number and the HTML of each content document of an EPUB, in reading order.
func (a *Archive) ReadChapters(emit func(number int, page string) error) error {
	chapters, err := a.listChapters()
	if err != nil {
		return err
	}
	if encryption := "meta-inf/encryption.xml"; a.hasPart(encryption) {
		err := a.scanPart(encryption, func(scanner *xmlscan.Scanner) { // it also lists obfuscated fonts
			if scanner.Name == "cipherreference" && a.visited[resolveReference("", scanner.GetAttribute("uri"))] {
				scanner.Fail(ErrEncrypted)
			}
		})
		if err != nil {
			return err
		}
	}
	for index, chapter := range chapters {
		err := a.readPart(chapter, func(input io.Reader) error {
			data, err := decode.ReadRecord(input)
			if err != nil {
				return err
			}
			page, err := decode.ToUTF8(data)
			if err != nil {
				return err
			}
			return emit(index+1, emptyElementPattern.ReplaceAllString(page, "<$1$2></$1>"))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// listChapters returns the HTML parts of the spine, except the table of contents, and marks them as visited.
func (a *Archive) listChapters() (chapters []string, err error) {
	var packagePart string
	err = a.scanPart(epubContainerPart, func(scanner *xmlscan.Scanner) {
		if scanner.Name == "rootfile" && packagePart == "" {
			packagePart = resolveReference("", scanner.GetAttribute("full-path"))
		}
	})
	if err != nil {
		return nil, err
	}
	partByID := map[string]string{}
	err = a.scanPart(packagePart, func(scanner *xmlscan.Scanner) {
		switch scanner.Name {
		case "item":
			part := resolveReference(packagePart, scanner.GetAttribute("href"))
			if a.hasPart(part) && strings.Contains(scanner.GetAttribute("media-type"), "html") && !strings.Contains(scanner.GetAttribute("properties"), "nav") {
				partByID[scanner.GetAttribute("id")] = part
			}
		case "itemref":
			if part := partByID[scanner.GetAttribute("idref")]; part != "" && a.markVisited(part) {
				chapters = append(chapters, part)
			}
		}
	})
	return chapters, err
}
