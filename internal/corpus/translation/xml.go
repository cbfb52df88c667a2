package translation

import (
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"termsift/internal/corpus/xmlscan"
)

// ReadTMX calls emit for each <tu> element, until emit returns an error.
func ReadTMX(input io.Reader, emit func(Unit) error) error {
	scanner := xmlscan.New(input)
	var unit Unit
	var sourceLanguage, languageTag string
	for scanner.Scan() {
		switch isStart := scanner.Kind == xmlscan.Start; {
		case isStart && scanner.Name == "header":
			sourceLanguage, _ = parseLanguageTag(scanner.GetAttribute("srclang"))
		case isStart && scanner.Name == "tuv":
			languageTag = scanner.GetAttribute("lang")
		case isStart && scanner.Name == "seg":
			unit.addText(languageTag, readSegment(scanner))
		case !isStart && scanner.Name == "tu":
			if unit.Texts[sourceLanguage] != "" {
				unit.SourceLanguage = sourceLanguage
			}
			if err := emit(unit); err != nil {
				return err
			}
			unit = Unit{}
		}
	}
	return scanner.Err()
}

// ReadXLIFF calls emit for each <trans-unit> of XLIFF 1.2 or <segment> of XLIFF 2, until emit returns an error.
func ReadXLIFF(input io.Reader, emit func(Unit) error) error {
	scanner := xmlscan.New(input)
	var unit Unit
	var sourceTag, targetTag, source, state string
	for scanner.Scan() {
		if scanner.Kind == xmlscan.End && (scanner.Name == "trans-unit" || scanner.Name == "segment") {
			if err := emit(unit); err != nil {
				return err
			}
		}
		if scanner.Kind != xmlscan.Start {
			continue
		}
		switch scanner.Name {
		case "xliff":
			sourceTag, targetTag = scanner.GetAttribute("srclang"), scanner.GetAttribute("trglang")
		case "file":
			sourceTag = cmp.Or(scanner.GetAttribute("source-language"), sourceTag)
			targetTag = cmp.Or(scanner.GetAttribute("target-language"), targetTag)
		case "trans-unit", "segment":
			unit, source, state = Unit{}, "", scanner.GetAttribute("state")
		case "source":
			languageTag := cmp.Or(scanner.GetAttribute("lang"), sourceTag)
			source = readSegment(scanner)
			unit.addText(languageTag, source)
		case "target":
			languageTag := cmp.Or(scanner.GetAttribute("lang"), targetTag)
			state = cmp.Or(scanner.GetAttribute("state"), state)
			isPending := state == "new" || state == "initial" || state == "needs-translation"
			if target := readSegment(scanner); !isPending || target != source { // tools copy the source into a pending target
				unit.addText(languageTag, target)
			}
		case "alt-trans", "matches", "ignorable", "header", "glossary", "changetrack", "resourcedata":
			scanner.SkipElement()
		}
	}
	return scanner.Err()
}

// readSegment returns the text of the current element without inline codes, with whitespace collapsed.
func readSegment(scanner *xmlscan.Scanner) string {
	var text []byte
	followsPlaceholder := false
	for depth := scanner.Depth; scanner.ScanWithin(depth); {
		switch scanner.Kind {
		case xmlscan.Text:
			// A placeholder stands for a line break or a variable, so it separates Latin words.
			if followsPlaceholder && len(text) > 0 && len(scanner.Text) > 0 && text[len(text)-1] < utf8.RuneSelf && isASCIILetter(scanner.Text[0]) {
				text = append(text, ' ')
			}
			text, followsPlaceholder = scanner.AppendText(text), false
		case xmlscan.Start:
			switch scanner.Name {
			case "ph", "x", "cp":
				followsPlaceholder = true
				scanner.SkipElement()
			case "bpt", "ept", "it", "ut":
				scanner.SkipElement()
			case "mrk":
				if scanner.GetAttribute("mtype") == "x-sdl-deleted" {
					scanner.SkipElement()
				}
			}
		case xmlscan.End:
		}
	}
	return strings.Join(strings.Fields(removeTags(string(text))), " ")
}

func isASCIILetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }
