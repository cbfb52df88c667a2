package corpus

import (
	"archive/zip"
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"termsift/internal/corpus/pdf"
)

// buildWorkbook returns an XLSX file with one sheet, Sheet1.
func buildWorkbook(rows ...[]any) string {
	workbook := excelize.NewFile()
	for index, row := range rows {
		must(0, workbook.SetSheetRow("Sheet1", must(excelize.CoordinatesToCellName(1, index+1)), &row))
	}
	return must(workbook.WriteToBuffer()).String()
}

func TestWorkbookLayouts(t *testing.T) {
	pages, stats := fileSet{
		"cells.xlsx":    buildWorkbook([]any{"part", "count"}, []any{"body", 3}),
		"glossary.xlsx": buildWorkbook([]any{"term", "frequency"}, []any{"solar panel", 3}),
		"rows.xlsx":     buildWorkbook([]any{"Report"}, nil, []any{"domain", "Text"}, []any{"solar", "One, \"two\""}, []any{"wind", "Three"}),
	}.readPages(t, Options{})
	assertElements(t, extractTexts(pages), "part¶count¶body", `One, "two"`, "Three")
	assertElements(t, []string{pages[2].Domain, pages[2].Source}, "wind", "rows.xlsx#sheet=Sheet1")
	assertElements(t, []int64{stats.Unsupported.Count}, 1)
}

func TestDocumentInsideArchive(t *testing.T) {
	var archive strings.Builder
	writer := zip.NewWriter(&archive)
	must(must(writer.Create("a.xlsx")).Write([]byte(buildWorkbook([]any{"solar panel"}))))
	must(0, writer.Close())
	assertElements(t, fileSet{"delivery.zip": archive.String()}.readTexts(t, Options{}), "solar panel")
}

// buildDOCXWithChunk returns a DOCX file that embeds content between two paragraphs.
func buildDOCXWithChunk(content string) string {
	return fileSet{
		"word/document.xml":            `<w:document><w:p><w:t>Before</w:t></w:p><w:altChunk r:id="c"/><w:p><w:t>After</w:t></w:p></w:document>`,
		"word/_rels/document.xml.rels": `<Relationships><Relationship Id="c" Type="types/aFChunk" Target="/word/afchunk.dat"/></Relationships>`,
		"word/afchunk.dat":             content,
	}.buildZip()
}

func TestAltChunkIsRead(t *testing.T) {
	const page, paragraphs = `<h1>Pumps</h1><p class="a">The caf&eacute; has one.</p>`, "Pumps¶The café has one."
	formatMHT := func(encoding, body string) string {
		return "MIME-Version: 1.0\nContent-Type: multipart/related;\n boundary=\"=b\"\n\n--=b\nContent-Type: text/html\n" +
			"Content-Transfer-Encoding: " + encoding + "\n\n" + body + "\n--=b--\n"
	}
	for name, test := range map[string]struct{ content, expected string }{
		"HTML":               {page, paragraphs},
		"UTF-16 HTML":        {encodeText("\ufeff"+page, "utf-16le"), paragraphs},
		"MHT with long line": {formatMHT("quoted-printable", strings.Repeat("<b></b>", 1000)+strings.ReplaceAll(page, "=", "=3D")), paragraphs},
		"base64 MHT":         {formatMHT("base64", base64.StdEncoding.EncodeToString([]byte(page))), paragraphs},
		"text":               {"Note: a < b.", "Note: a < b."},
		"DOCX":               {buildDOCXWithChunk(page), "Before¶" + paragraphs + "¶After"},
	} {
		t.Run(name, func(t *testing.T) {
			assertElements(t, fileSet{"a.docx": buildDOCXWithChunk(test.content)}.readTexts(t, Options{}), "Before¶"+test.expected+"¶After")
		})
	}
}

func TestUnreadableAltChunkIsReported(t *testing.T) {
	nested := "text"
	for range 7 {
		nested = buildDOCXWithChunk(nested)
	}
	for expected, content := range map[string]string{"RTF": `{\rtf1 pump}`, "truncated": "PK\x03\x04", "nested more than": nested} {
		pages, stats := fileSet{"a.docx": buildDOCXWithChunk(content)}.readPages(t, Options{})
		reported := slices.Concat(stats.Unsupported.First, stats.Damaged.First)
		if len(pages) != 1 || len(reported) != 1 {
			t.Fatalf("%s: pages = %v, reported = %v; expected one of each", expected, pages, reported)
		}
		assertErrorContains(t, errors.New(reported[0].String()), "a.docx", "altChunk", "word/afchunk.dat", expected)
	}
}

func TestPDFEngineStartFailureAbortsRead(t *testing.T) {
	r := &shardReader{partState: partState{usage: new(partUsage)}}
	r.finishDocument(r.newDocument(&File{}, "a.pdf"), pdf.ErrEngineStart)
	if !errors.Is(r.err, pdf.ErrEngineStart) || r.stats.Damaged.Count != 0 {
		t.Errorf("error = %v with %d damaged files, expected %v with none", r.err, r.stats.Damaged.Count, pdf.ErrEngineStart)
	}
}

func TestTranslationUnitGivesTheSideOfTheRun(t *testing.T) {
	files := fileSet{"a.po": "msgid \"valve\"\nmsgstr \"阀门\"\n\nmsgid \"pump\"\nmsgstr \"\"\n"}
	assertElements(t, files.readTexts(t, Options{Language: "en"}), "valve", "pump")
	assertElements(t, files.readTexts(t, Options{Language: "zh"}), "阀门")
}

func TestUnreadableOfficeFilesNameTheRemedy(t *testing.T) {
	encrypted := must(excelize.Encrypt([]byte(buildWorkbook()), &excelize.Options{Password: "secret"}))
	for name, test := range map[string]struct{ content, expected string }{
		"a.doc":  {"\xd0\xcf\x11\xe0", "old binary Office format"},
		"a.ppt":  {"\xd0\xcf\x11\xe0", "save it as .docx, .pptx or .xlsx"},
		"a.xlsx": {string(encrypted), "without the password"},
	} {
		_, stats := fileSet{name: test.content}.readPages(t, Options{})
		if skipped := stats.Unsupported.First; len(skipped) != 1 || !strings.Contains(skipped[0].Reason, test.expected) {
			t.Errorf("%s: skipped = %v, expected a reason with %q", name, skipped, test.expected)
		}
	}
}

// TestRealDocuments reads files that other programs wrote. A page's source and text, or the skip reason, must match.
func TestRealDocuments(t *testing.T) {
	const directory = "../../../shared/data/documents"
	if _, err := os.Stat(directory); err != nil {
		t.Skip("the samples in ../shared are missing")
	}
	for name, expected := range map[string]string{
		"2305.03393v1-pg9.pdf":            "all experiments were obtained",
		"multi_page.pdf":                  "#page=3 Specialized Word Processing Tools¶",
		"multicolumn.pdf":                 "with two columns filled with Lorem Ipsum text.¶",
		"google-doc-document.pdf":         "Readability counts.",
		"ocr_test.pdf":                    "run OCR",
		"libreoffice-writer-password.pdf": "encrypted",
		"Strict.docx":                     "Some text",
		"textbox.docx":                    "¶Student falls ill¶Suggested",
		"word_tables.docx":                "¶Merged Cell 1.1 1.2¶",
		"testWORD.docx":                   "¶This is the header for our document¶",
		"testPPT.pptx":                    "#slide=3 Different words",
		"testEXCEL.xlsx":                  "#sheet=Feuil1 Sample Excel",
		"testOpenOffice2.odt":             "written in NeoOffice",
		"testEPUB.epub":                   "#chapter=3 Chapter 1¶This is the text",
		"webvtt_example_01.vtt":           "down the street from the American",
		"test_subrip.srt":                 "reconnaissance, il faut",
		"testTMX.tmx":                     "#unit=1 Hello world!",
		"testXLIFF12.xlf":                 "#unit=4 Another trans-unit",
	} {
		pages, stats, err := readInputs(t, Options{}, unlimitedShardSize, filepath.Join(directory, "*", name))
		var actual []string
		for _, page := range pages {
			actual = append(actual, page.Source+" "+joinParagraphs(page.Text))
		}
		for _, skipped := range stats.Unsupported.First {
			actual = append(actual, skipped.Reason)
		}
		if err != nil || !slices.ContainsFunc(actual, func(text string) bool { return strings.Contains(text, expected) }) {
			t.Errorf("%s: %.300q, %v; expected %q", name, actual, err, expected)
		}
	}
}
