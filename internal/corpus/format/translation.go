package format

import (
	"cmp"
	"io"
	"strconv"

	"termsift/internal/corpus/translation"
)

// xmlPrologPattern matches the declaration, comments and document type that may precede a root element.
const xmlPrologPattern = `(?s:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*`

func init() {
	register(Format{
		Name: "tmx", Extensions: []string{".tmx"}, Order: 200, Reader: translationReader(translation.ReadTMX),
		Signature: compileSignature(xmlPrologPattern + `<tmx[\s>]`),
	})
	register(Format{
		Name: "xliff", Extensions: []string{".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"}, Order: 210,
		Reader: translationReader(translation.ReadXLIFF), Signature: compileSignature(xmlPrologPattern + `<xliff[\s>]`),
	})
	register(Format{Name: "po", Extensions: []string{".po", ".pot"}, Order: 220, Reader: translationReader(translation.ReadPO)})
}

// translationReader reads one page per translation unit.
type translationReader func(input io.Reader, emit func(translation.Unit) error) error

func (readUnits translationReader) Read(document *Document, sink Sink) error {
	var number int64
	return readUnits(document.Input, func(unit translation.Unit) error {
		number++
		record := Record{Text: unit.Texts[unit.SourceLanguage], Translations: unit.Texts, Fragment: "unit=" + strconv.FormatInt(number, 10)}
		if unit.SourceLanguage != "zh" { // language detection reads Text, and knows only these two
			record.Text = cmp.Or(unit.Texts["en"], unit.Texts["zh"], record.Text)
		}
		return sink.Emit(newPosition("record", number), record)
	})
}
