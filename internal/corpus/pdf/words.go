package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"termsift/internal/corpus/pdf/layout"
)

// textPage queries the characters of a page. After an error, which it retains, every query returns a zero value.
type textPage struct {
	instance pdfium.Pdfium
	handle   references.FPDF_TEXTPAGE
	err      error

	lastBox, lastEmBox layout.Box // the latest input and result of normalizeHeight
}

// extractWords returns the words of a page in the file's order.
func extractWords(instance pdfium.Pdfium, request requests.Page) (page layout.Page, err error) {
	loaded, err := instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: request})
	if err != nil {
		return page, err
	}
	bounds, err := instance.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: request})
	if err != nil {
		return page, err
	}
	page.Bounds = newBox(bounds.Rect.Left, bounds.Rect.Top, bounds.Rect.Right, bounds.Rect.Bottom)
	text := &textPage{instance: instance, handle: loaded.TextPage}
	characters := text.readCharacters()
	var starts []int
	var end int
	for start := 0; start < len(characters); start = end {
		if end = start + 1; unicode.IsSpace(characters[start]) {
			continue
		}
		for end < len(characters) && !unicode.IsSpace(characters[end]) && !isLineEndHyphen(characters[end-1]) {
			end++
		}
		word := layout.Word{Text: decodeWord(characters[start:end]), First: text.getBox(start)}
		if word.Last = word.First; end-start > 1 {
			word.Last = text.getBox(end - 1)
		}
		text.normalizeHeight(&word, start)
		page.Words, starts = append(page.Words, word), append(starts, start)
	}
	isMapped := text.removeUnmappedWords(&page, starts)
	if _, err = instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.handle}); !isMapped {
		page.Words, err = nil, cmp.Or(err, ErrUnmappedFont)
	}
	return page, cmp.Or(text.err, err)
}

// isLineEndHyphen recognizes the markers that PDFium substitutes for a hyphen and the line break after it.
func isLineEndHyphen(character rune) bool { return character == '\x02' || character == '\uFFFE' }

func decodeWord(characters []rune) string {
	if last := len(characters) - 1; isLineEndHyphen(characters[last]) {
		return decodeWord(append(characters[:last:last], '-'))
	}
	if !slices.ContainsFunc(characters, utf16.IsSurrogate) {
		return string(characters)
	}
	var units []uint16
	for _, character := range characters {
		units = append(units, uint16(character))
	}
	return string(utf16.Decode(units))
}

// readCharacters returns one element per character index.
func (p *textPage) readCharacters() []rune {
	count, err := p.instance.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.handle})
	if p.err = err; err != nil || count.Count <= 0 {
		return nil
	}
	text, err := p.instance.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: p.handle, Count: count.Count})
	if p.err = err; err != nil {
		return nil
	}
	characters := []rune(text.Text)
	if len(characters) == count.Count {
		return characters
	}
	characters = characters[:0] // the bulk call omitted some characters, which shifts the indexes
	for index := range count.Count {
		character, err := p.instance.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.handle, Index: index})
		if p.err = err; err != nil {
			return nil
		}
		characters = append(characters, rune(character.Unicode))
	}
	return characters
}

func (p *textPage) getBox(index int) layout.Box {
	if p.err == nil {
		box, err := p.instance.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.handle, Index: index})
		if p.err = err; err == nil {
			return newBox(box.Rect.Left, box.Rect.Top, box.Rect.Right, box.Rect.Bottom)
		}
	}
	return layout.Box{}
}

// normalizeHeight derives a horizontal word's top and bottom from the baseline and the font size of its character at
// index. PDFium's boxes depend on the font's metrics, or on the glyph if those are wrong.
func (p *textPage) normalizeHeight(word *layout.Word, index int) {
	if word.First.Top != p.lastBox.Top || word.First.Bottom != p.lastBox.Bottom {
		p.lastBox, p.lastEmBox = word.First, p.getEmBox(index)
	}
	height, emHeight := word.First.Bottom-word.First.Top, p.lastEmBox.Bottom-p.lastEmBox.Top
	if 2*emHeight < height || emHeight > 8*height { // the text is rotated, or a Type 3 font has a scale of its own
		return
	}
	if word.Last.Top < p.lastEmBox.Bottom && word.Last.Bottom > p.lastEmBox.Top {
		word.Last.Top, word.Last.Bottom = p.lastEmBox.Top, p.lastEmBox.Bottom
	}
	word.First.Top, word.First.Bottom = p.lastEmBox.Top, p.lastEmBox.Bottom
}

// getEmBox returns a box of no width from 0.9 em above a character's baseline to 0.25 em below it.
func (p *textPage) getEmBox(index int) layout.Box {
	origin, originErr := p.instance.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: p.handle, Index: index})
	size, sizeErr := p.instance.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: p.handle, Index: index})
	matrix, matrixErr := p.instance.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: p.handle, Index: index})
	if p.err = cmp.Or(p.err, originErr, sizeErr, matrixErr); p.err != nil {
		return layout.Box{}
	}
	baseline, em := -toUnits(float32(origin.Y)), toUnits(float32(size.FontSize)*matrix.Matrix.D)
	return layout.Box{Top: baseline - em*9/10, Bottom: baseline + em/4}
}

// newBox converts points, with y upward, to layout units.
func newBox(left, top, right, bottom float32) layout.Box {
	return layout.Box{Left: toUnits(left), Top: -toUnits(top), Right: toUnits(right), Bottom: -toUnits(bottom)}
}

func toUnits(points float32) int {
	if math.IsNaN(float64(points)) {
		return 0
	}
	return int(min(max(points, -1e6), 1e6) * layout.UnitsPerPoint)
}

// removeUnmappedWords removes the words that are glyph codes rather than Unicode, and reports whether most remain.
// starts holds each word's character index.
func (p *textPage) removeUnmappedWords(page *layout.Page, starts []int) (isMapped bool) {
	const sampleStride = 16
	isUnmapped := func(index int) bool {
		if p.err != nil || !strings.ContainsFunc(page.Words[index].Text, isAssigned) {
			return true
		}
		result, err := p.instance.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: p.handle, Index: starts[index]})
		p.err = err
		return err != nil || result.HasUnicodeMapError
	}
	hasUnmappedSample := false
	for index := 0; index < len(starts) && !hasUnmappedSample; index += sampleStride {
		hasUnmappedSample = isUnmapped(index)
	}
	if !hasUnmappedSample {
		return true
	}
	var kept []layout.Word
	var keptBytes, removedBytes int
	for index, word := range page.Words {
		if !isUnmapped(index) {
			kept, keptBytes = append(kept, word), keptBytes+len(word.Text)
		} else if removedBytes += len(word.Text); word.Text == "the" || word.Text == "and" {
			return true // the codes are ASCII, as in the bitmap fonts of TeX
		}
	}
	page.Words = kept
	return keptBytes >= removedBytes
}

func isAssigned(character rune) bool {
	return character != unicode.ReplacementChar && unicode.IsGraphic(character)
}
