package office

import "termsift/internal/corpus/xmlscan"

// ReadOpenDocument returns the body, notes, frames, headers and footers of an ODT file.
func (a *Archive) ReadOpenDocument() (string, error) {
	if manifest := "meta-inf/manifest.xml"; a.hasPart(manifest) {
		err := a.scanPart(manifest, func(scanner *xmlscan.Scanner) {
			if scanner.Name == "encryption-data" {
				scanner.Fail(ErrEncrypted)
			}
		})
		if err != nil {
			return "", err
		}
	}
	var builder textBuilder
	visit := func(scanner *xmlscan.Scanner) { builder.visitODFElement(scanner) }
	err := a.scanPart("content.xml", visit)
	if builder.isHeader = true; err == nil && a.hasPart("styles.xml") {
		err = a.scanPart("styles.xml", visit)
	}
	return builder.takeText(), err
}

// visitODFElement consumes the current element if it is a paragraph or is omitted.
func (b *textBuilder) visitODFElement(scanner *xmlscan.Scanner) {
	switch scanner.Name {
	case "p", "h":
		b.readODFParagraph(scanner)
	case "tracked-changes", "annotation", "note-citation", "ruby-text", "page-number", "page-count", "number", "script", "hidden-text":
		scanner.SkipElement()
	case "frame", "custom-shape", "g", "control", "rect", "line", "ellipse", "polygon", "path", "connector", "note":
		// Only the paragraphs inside are text, unlike descriptions, binary data and indentation.
		for depth := scanner.Depth; scanner.ScanWithin(depth); {
			if scanner.Kind == xmlscan.Start {
				b.visitODFElement(scanner)
			}
		}
	}
}

func (b *textBuilder) readODFParagraph(scanner *xmlscan.Scanner) {
	var text []byte
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		switch {
		case scanner.Kind == xmlscan.Text:
			for _, character := range scanner.Text { // a run of whitespace is one space
				if character > ' ' {
					text = append(text, character)
				} else if len(text) > 0 && text[len(text)-1] > ' ' {
					text = append(text, ' ')
				}
			}
			scanner.CheckLength(len(text))
		case scanner.Kind == xmlscan.End:
		case scanner.Name == "s":
			text = append(text, ' ')
		case scanner.Name == "tab":
			text = append(text, '\t')
		case scanner.Name == "line-break":
			text = append(text, '\n')
		default:
			b.visitODFElement(scanner)
		}
	}
	b.addParagraph(scanner, text)
}
