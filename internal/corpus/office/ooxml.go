package office

import (
	"cmp"
	"io"
	"slices"
	"sync"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/xmlscan"
)

// ChunkConverter returns the text of a part that an <altChunk> element embeds in a DOCX file.
type ChunkConverter func(part string, content []byte) string

// ReadWord returns the body, notes, diagrams, headers and footers of a DOCX file.
func (a *Archive) ReadWord(convertChunk ChunkConverter) (string, error) {
	relationships, err := a.readRelationships(a.mainPart)
	if err != nil {
		return "", err
	}
	builder := textBuilder{convertChunk: convertChunk}
	if err := a.readOOXMLParts(&builder, slices.Concat([]string{a.mainPart}, relationships.getTargets("footnotes", "endnotes", "diagramData"))); err != nil {
		return "", err
	}
	builder.isHeader = true
	err = a.readOOXMLParts(&builder, relationships.getTargets("header", "footer"))
	return builder.takeText(), err
}

// ReadSlides calls emit with each slide's 1-based number and its text, which includes its speaker notes.
func (a *Archive) ReadSlides(emit func(number int, text string) error) error {
	relationships, err := a.readRelationships(a.mainPart)
	if err != nil {
		return err
	}
	var slides []string
	err = a.scanPart(a.mainPart, func(scanner *xmlscan.Scanner) {
		if scanner.Name == "sldid" {
			if part := relationships.targetByID[scanner.GetAttribute(":id")]; part != "" && a.markVisited("slide:"+part) {
				slides = append(slides, part)
			}
		}
	})
	if err != nil {
		return err
	}
	var builder textBuilder
	for index, slide := range slides {
		if relationships, err = a.readRelationships(slide); err != nil {
			return err
		}
		if err := a.readOOXMLParts(&builder, slices.Concat([]string{slide}, relationships.getTargets("diagramData", "notesSlide"))); err != nil {
			return err
		}
		if err := emit(index+1, builder.takeText()); err != nil {
			return err
		}
	}
	return nil
}

// readOOXMLParts adds the WordprocessingML and DrawingML paragraphs of parts to builder.
func (a *Archive) readOOXMLParts(builder *textBuilder, parts []string) error {
	isHeader := builder.isHeader
	for _, part := range parts {
		if !a.markVisited(part) {
			continue
		}
		var paragraph []byte
		builder.addChunk = a.newChunkReader(builder, part)
		err := a.scanPart(part, func(scanner *xmlscan.Scanner) {
			switch scanner.Name {
			case "p":
				paragraph = builder.readOOXMLParagraph(scanner, paragraph)
			case "altchunk":
				builder.addChunk(scanner)
			case "sp", "graphicframe":
				builder.isHeader = isHeader
			case "ph": // the shape is a placeholder
				builder.isHeader = slices.Contains([]string{"hdr", "ftr", "dt", "sldNum"}, scanner.GetAttribute("type"))
			case "fallback":
				scanner.SkipElement()
			}
		})
		if builder.isHeader = isHeader; err != nil {
			return err
		}
	}
	return nil
}

// newChunkReader returns the value of builder.addChunk for the elements of part. A chunk that the archive lacks is
// passed to builder.convertChunk with an empty name.
func (a *Archive) newChunkReader(builder *textBuilder, part string) func(*xmlscan.Scanner) {
	getRelationships := sync.OnceValues(func() (relationshipTable, error) { return a.readRelationships(part) })
	return func(scanner *xmlscan.Scanner) {
		relationships, err := getRelationships()
		chunk := relationships.targetByID[scanner.GetAttribute(":id")]
		if builder.convertChunk == nil || !a.markVisited("chunk:"+chunk) {
			return
		}
		var content []byte
		if chunk != "" {
			err = cmp.Or(err, a.readPart(chunk, func(input io.Reader) (err error) {
				content, err = decode.ReadRecord(input)
				return err
			}))
		}
		if err != nil {
			scanner.Fail(err)
			return
		}
		builder.addParagraph(scanner, []byte(builder.convertChunk(chunk, content)))
	}
}

// readOOXMLParagraph appends the runs of the current <p> element to text, and adds the result to b. It returns the
// prefix of the next paragraph, which is empty unless a tracked change deleted the paragraph mark.
func (b *textBuilder) readOOXMLParagraph(scanner *xmlscan.Scanner, text []byte) []byte {
	var isMarkDeleted, isHidden, isFieldCode bool
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		if scanner.Kind != xmlscan.Start {
			continue
		}
		switch scanner.Name {
		case "t":
			if !isHidden && !isFieldCode {
				text = readElementText(scanner, text)
			}
		case "r":
			isHidden = false
		case "vanish":
			isHidden = !slices.Contains([]string{"0", "false", "off"}, scanner.GetAttribute("val"))
		case "fldchar":
			isFieldCode = scanner.GetAttribute("fldchartype") == "begin"
		case "tab", "ptab":
			text = append(text, '\t')
		case "br", "cr":
			text = append(text, '\n')
		case "nobreakhyphen":
			text = append(text, '-')
		case "sym", "omath":
			text = append(text, ' ')
			scanner.SkipElement()
		case "p": // in a text box
			b.addParagraph(scanner, b.readOOXMLParagraph(scanner, nil))
		case "altchunk":
			b.addChunk(scanner)
		case "ppr":
			for propertiesDepth := scanner.Depth; scanner.ScanWithin(propertiesDepth); {
				isMarkDeleted = isMarkDeleted || scanner.Name == "del"
			}
		// <Fallback> repeats <Choice> for older programs, <rt> is a phonetic guide, and <fld> is a slide number or a date.
		case "del", "movefrom", "fallback", "rt", "fld", "rprchange":
			scanner.SkipElement()
		}
	}
	if isMarkDeleted {
		return text
	}
	b.addParagraph(scanner, text)
	return text[:0]
}
