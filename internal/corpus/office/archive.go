// Package office extracts the text of ZIP-based documents: DOCX, PPTX, XLSX, ODT and EPUB.
package office

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/xmlscan"
)

// Kind is the type of a document.
type Kind int

// The document kinds.
const (
	Unknown Kind = iota
	Word
	Presentation
	Workbook
	OpenDocument
	EPUB
)

// ErrEncrypted reports an OpenDocument file with a password, or an e-book with DRM.
var ErrEncrypted = errors.New("it is encrypted; save a copy without the password or DRM")

// Archive is an open document. It is not safe for concurrent use.
type Archive struct {
	Kind Kind

	parts      map[string]decode.Member // by name in lower case
	mainPart   string                   // of an Office Open XML document
	visited    map[string]bool
	countBytes func(byteCount int) error
}

// Open reads the directory of content, and detects its Kind. countBytes receives the size of all decompressed data,
// and aborts reading if it returns an error.
func Open(content *io.SectionReader, countBytes func(byteCount int) error) (*Archive, error) {
	a := &Archive{parts: map[string]decode.Member{}, visited: map[string]bool{}, countBytes: countBytes}
	err := decode.WalkZip(content, "", func(member decode.Member) error {
		a.parts[strings.ToLower(member.Name)] = member
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case a.hasPart(epubContainerPart):
		a.Kind = EPUB
	case a.hasPart("encrypted-package"):
		return nil, ErrEncrypted
	case a.hasPart("content.xml"):
		a.Kind = OpenDocument
	default:
		err = a.findMainPart()
	}
	return a, err
}

func (a *Archive) findMainPart() error {
	relationships, err := a.readRelationships("")
	mainParts := append(relationships.getTargets("officeDocument"), "word/document.xml", "ppt/presentation.xml", "xl/workbook.xml")
	for _, part := range mainParts {
		if a.hasPart(part) {
			directory, _, _ := strings.Cut(part, "/")
			a.mainPart, a.Kind = part, map[string]Kind{"word": Word, "ppt": Presentation, "xl": Workbook}[directory]
			break
		}
	}
	return err
}

func (a *Archive) hasPart(name string) bool {
	_, exists := a.parts[name]
	return exists
}

// markVisited returns false if it was called with part before. Reading each part once keeps the work linear.
func (a *Archive) markVisited(part string) bool {
	isFirstVisit := !a.visited[part]
	a.visited[part] = true
	return isFirstVisit
}

func (a *Archive) readPart(name string, read func(io.Reader) error) error {
	if !a.hasPart(name) {
		return fmt.Errorf("the part %s is missing", name)
	}
	content, err := a.parts[name].Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return read(decode.CountingReader{Reader: content, CountBytes: a.countBytes})
}

// scanPart calls visit for each Start token of an XML part that visit itself has not consumed.
func (a *Archive) scanPart(name string, visit func(*xmlscan.Scanner)) error {
	return a.readPart(name, func(input io.Reader) error {
		scanner := xmlscan.New(input)
		for scanner.Scan() {
			if scanner.Kind == xmlscan.Start {
				visit(scanner)
			}
		}
		return scanner.Err()
	})
}

// resolveReference returns the name of the part that the URL reference denotes inside the part base.
func resolveReference(base, reference string) string {
	if unescaped, err := url.PathUnescape(reference); err == nil {
		reference = unescaped
	}
	if !strings.HasPrefix(reference, "/") {
		reference = path.Join(path.Dir(base), reference)
	}
	return strings.ToLower(path.Clean("/" + reference)[1:])
}

// relationshipTable holds the links from one Office Open XML part to others.
type relationshipTable struct {
	targetByID    map[string]string
	targetsByType map[string][]string // by the last segment of the type's URI, which Strict and Transitional share
}

func (t relationshipTable) getTargets(types ...string) (targets []string) {
	for _, name := range types {
		targets = append(targets, t.targetsByType[name]...)
	}
	return targets
}

// readRelationships omits external targets, and those that the archive lacks.
func (a *Archive) readRelationships(part string) (relationshipTable, error) {
	table := relationshipTable{map[string]string{}, map[string][]string{}}
	directory, file := path.Split(part)
	name := directory + "_rels/" + file + ".rels"
	if !a.hasPart(name) {
		return table, nil
	}
	return table, a.scanPart(name, func(scanner *xmlscan.Scanner) {
		if target := resolveReference(part, scanner.GetAttribute("target")); scanner.Name == "relationship" && a.hasPart(target) {
			typeName := path.Base(scanner.GetAttribute("type"))
			table.targetByID[scanner.GetAttribute("id")] = target
			table.targetsByType[typeName] = append(table.targetsByType[typeName], target)
		}
	})
}
