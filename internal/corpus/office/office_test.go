package office

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"termsift/internal/corpus/decode"
)

// partSet maps part names to their content.
type partSet map[string]string

func formatRelationships(typesAndTargets ...string) string {
	var text strings.Builder
	for pair := range slices.Chunk(typesAndTargets, 2) {
		fmt.Fprintf(&text, `<Relationship Id="%[2]s" Type="types/%[1]s" Target="%[2]s"/>`, pair[0], pair[1])
	}
	return "<Relationships>" + text.String() + "</Relationships>"
}

const (
	wordHeader  = `<w:hdr><w:p><w:r><w:t>Header</w:t></w:r></w:p></w:hdr>`
	slideFooter = `<p:sp><p:ph type="ftr"/><a:p><a:r><a:t>Footer</a:t></a:r><a:fld><a:t>7</a:t></a:fld></a:p></p:sp>`
)

var samples = map[string]struct {
	parts    partSet
	expected string
}{
	"DOCX": {partSet{
		"word/document.xml": `<w:document><w:p><w:pPr><w:tabs><w:tab/></w:tabs><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>so</w:t></w:r></w:p>
<w:p><w:del><w:r><w:delText>gone</w:delText><w:tab/></w:r></w:del><w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>
<w:ins><w:r><w:t xml:space="preserve">lar </w:t></w:r></w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>REF x</w:instrText><w:fldChar w:fldCharType="separate"/><w:t>pan</w:t></w:r>
<mc:AlternateContent><mc:Choice><w:p><w:r><w:t>Box</w:t></w:r></w:p></mc:Choice><mc:Fallback><w:p><w:r><w:t>Box</w:t></w:r></w:p></mc:Fallback>
</mc:AlternateContent><w:r><w:t>el</w:t></w:r></w:p><w:tbl><w:tc><w:p><w:r><w:t>R&amp;D</w:t></w:r></w:p></w:tc></w:tbl></w:document>`,
		"word/_rels/document.xml.rels": formatRelationships("header", "h1.xml", "header", "/word/h2.xml", "footnotes", "notes.xml"),
		"word/h1.xml":                  wordHeader, "word/h2.xml": wordHeader,
		"word/notes.xml": `<w:footnotes><w:p><w:r><w:t>Note</w:t></w:r></w:p></w:footnotes>`,
	}, "Box¶solar panel¶R&D¶Note¶Header¶"},
	"PPTX": {partSet{
		"ppt/presentation.xml":            `<p:presentation><p:sldId id="1" r:id="b.xml"/><p:sldId id="2" r:id="a.xml"/></p:presentation>`,
		"ppt/_rels/presentation.xml.rels": formatRelationships("slide", "a.xml", "slide", "b.xml"),
		"ppt/a.xml":                       `<p:sld>` + slideFooter + `<p:sp><a:p><a:r><a:t>Second</a:t></a:r></a:p></p:sp></p:sld>`,
		"ppt/b.xml":                       `<p:sld><p:sp><a:p><a:r><a:t>First</a:t></a:r></a:p></p:sp>` + slideFooter + `</p:sld>`,
		"ppt/_rels/b.xml.rels":            formatRelationships("notesSlide", "notes.xml"),
		"ppt/notes.xml":                   `<p:notes><a:p><a:r><a:t>Note</a:t></a:r></a:p></p:notes>`,
	}, "1:First¶Footer¶Note¶2:Second¶"},
	"XLSX": {partSet{
		"xl/workbook.xml":            `<workbook><sheet name="Parts" r:id="sheet.xml"/></workbook>`,
		"xl/_rels/workbook.xml.rels": formatRelationships("worksheet", "sheet.xml", "sharedStrings", "strings.xml"),
		"xl/strings.xml":             `<sst><si><t>unused</t></si><si><r><t>val</t></r><r><t>ve_x0021_</t></r><rPh><t>guide</t></rPh></si></sst>`,
		"xl/sheet.xml": `<worksheet><row r="3"><c r="B3" t="s"><v>1</v></c><c t="inlineStr"><is><t>pump</t></is></c></row>
<row><c t="str"><f>A1</f><v>result</v></c><c t="e"><v>#REF!</v></c><c t="s"><v>9</v></c></row></worksheet>`,
	}, "Parts:3[ valve! pump]4[result]"},
	"ODT": {partSet{
		"content.xml": `<office:text><text:tracked-changes><text:p>gone</text:p></text:tracked-changes><text:h>so<text:span>lar</text:span><text:s/>pan<text:note>
<text:note-citation>1</text:note-citation><text:p>Note</text:p></text:note>el<office:annotation><text:p>comment</text:p></office:annotation></text:h>
<text:p><draw:frame><svg:title>label</svg:title><text:p>Box</text:p></draw:frame></text:p></office:text>`,
		"styles.xml": `<office:master-styles><text:p>Header<text:page-number>1</text:page-number></text:p><text:p>Header</text:p></office:master-styles>`,
	}, "Note¶solar panel¶Box¶Header¶"},
	"EPUB": {partSet{
		"META-INF/container.xml": `<container><rootfile full-path="book/a.opf"/></container>`,
		"book/a.opf": `<package><item id="a" href="a%20b.html" media-type="application/xhtml+xml"/><item id="n" href="n.html" properties="nav"
media-type="application/xhtml+xml"/><itemref idref="n"/><itemref idref="a"/><itemref idref="a"/></package>`,
		"book/a b.html": `<title/><p>Text</p>`, "book/n.html": "Contents",
	}, "1:<title></title><p>Text</p>"},
}

// extractText zips parts, and returns everything that the reader of their Kind emits.
func (p partSet) extractText(countBytes func(int) error) (text string, err error) {
	var buffer bytes.Buffer
	writer := zip.NewWriter(&buffer)
	for name, content := range p {
		part, _ := writer.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(part, content)
	}
	_ = writer.Close()
	archive, err := Open(io.NewSectionReader(bytes.NewReader(buffer.Bytes()), 0, int64(buffer.Len())), countBytes)
	if err != nil {
		return "", err
	}
	appendSection := func(number int, section string) error { text += fmt.Sprint(number, ":", section); return nil }
	switch archive.Kind {
	case Word:
		text, err = archive.ReadWord(nil)
	case OpenDocument:
		text, err = archive.ReadOpenDocument()
	case Presentation:
		err = archive.ReadSlides(appendSection)
	case EPUB:
		err = archive.ReadChapters(appendSection)
	case Workbook, Unknown:
		var sheets []Sheet
		sheets, err = archive.ListSheets()
		for _, sheet := range sheets {
			text += sheet.Name + ":"
			err = errors.Join(err, sheet.ReadRows(func(number int, cells [][]byte) error { text += fmt.Sprintf("%d%s", number, cells); return nil }))
		}
	}
	return strings.ReplaceAll(text, "\n\n", "¶"), err
}

func ignoreByteCount(int) error { return nil }

func TestSamplesGiveTheirText(t *testing.T) {
	for name, sample := range samples {
		if actual, err := sample.parts.extractText(ignoreByteCount); err != nil || actual != sample.expected {
			t.Errorf("%s: text = %q, %v; expected %q", name, actual, err, sample.expected)
		}
	}
}

func TestRatioLimitAbortsReading(t *testing.T) {
	for name, sample := range samples {
		if _, err := sample.parts.extractText(func(int) error { return decode.ErrRatioExceeded }); !errors.Is(err, decode.ErrRatioExceeded) {
			t.Errorf("%s: error = %v, expected %v", name, err, decode.ErrRatioExceeded)
		}
	}
}

func TestEncryptedDocumentsAreRecognized(t *testing.T) {
	for name, added := range map[string]partSet{
		"ODT":  {"META-INF/manifest.xml": `<m:manifest><m:encryption-data/></m:manifest>`},
		"EPUB": {"META-INF/encryption.xml": `<encryption><CipherReference URI="book/a%20b.html"/></encryption>`},
	} {
		maps.Copy(added, samples[name].parts)
		if _, err := added.extractText(ignoreByteCount); !errors.Is(err, ErrEncrypted) {
			t.Errorf("%s: error = %v, expected %v", name, err, ErrEncrypted)
		}
	}
}

func TestDeepNestingIsAnError(t *testing.T) {
	_, err := partSet{"word/document.xml": strings.Repeat("<w:p>", 1e5)}.extractText(ignoreByteCount)
	if err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("error = %v, expected the nesting limit", err)
	}
}

// fuzzSample mutates one part at a time, since a mutated ZIP file rarely passes its checksum.
func fuzzSample(f *testing.F, name string) {
	names := slices.Sorted(maps.Keys(samples[name].parts))
	for index, part := range names {
		f.Add(uint(index), samples[name].parts[part])
	}
	f.Fuzz(func(t *testing.T, index uint, content string) {
		parts := maps.Clone(samples[name].parts)
		parts[names[index%uint(len(names))]] = content
		// The caller of ReadRows decodes the cells of a workbook.
		if text, _ := parts.extractText(ignoreByteCount); name != "XLSX" && !utf8.ValidString(text) {
			t.Errorf("text %q is not UTF-8", text)
		}
	})
}

func FuzzDOCX(f *testing.F) { fuzzSample(f, "DOCX") }
func FuzzPPTX(f *testing.F) { fuzzSample(f, "PPTX") }
func FuzzXLSX(f *testing.F) { fuzzSample(f, "XLSX") }
func FuzzODT(f *testing.F)  { fuzzSample(f, "ODT") }
func FuzzEPUB(f *testing.F) { fuzzSample(f, "EPUB") }
