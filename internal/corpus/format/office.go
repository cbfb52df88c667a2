package format

import (
	"bytes"
	"errors"
	"strconv"

	"termsift/internal/corpus/decode"
	"termsift/internal/corpus/office"
)

func init() {
	for index, extensions := range [][]string{
		{".docx", ".docm", ".dotx", ".doc"}, {".pptx", ".pptm", ".ppsx", ".ppt"}, {".xlsx", ".xlsm", ".xls"}, {".odt"}, {".epub"},
	} {
		register(Format{Name: extensions[0][1:], Extensions: extensions, Order: 120 + index, Charset: Binary, IsZipBased: true, Reader: officeReader{}})
	}
}

// officeReader reads every ZIP-based document by its content, since files are often misnamed.
type officeReader struct{}

func (officeReader) Read(document *Document, sink Sink) error {
	if !decode.IsZip(document.Head) {
		return diagnoseNonZipDocument(document.Head)
	}
	content, release, err := document.OpenRandomAccess()
	if err != nil {
		return err
	}
	defer release()
	archive, err := office.Open(content, sink.CountExpandedBytes)
	if err == nil {
		err = readOfficeArchive(archive, document, sink)
	}
	if errors.Is(err, office.ErrEncrypted) {
		return SkippedFileError{err.Error()}
	}
	return err
}

// diagnoseNonZipDocument distinguishes the two uses of the Compound File Binary container.
func diagnoseNonZipDocument(head []byte) error {
	const remedy = "open it and save it as .docx, .pptx or .xlsx"
	switch {
	case !bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return SkippedFileError{"its content is not the ZIP-based document that its name implies; " + remedy}
	case bytes.Contains(head, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")), bytes.Contains(head, []byte("<encryption ")):
		return SkippedFileError{office.ErrEncrypted.Error()}
	}
	return SkippedFileError{"it is in the old binary Office format, or encrypted; " + remedy + ", without a password"}
}

func readOfficeArchive(archive *office.Archive, document *Document, sink Sink) error {
	var record Record
	var err error
	switch archive.Kind {
	case office.Word:
		return emitWordDocument(archive, sink)
	case office.OpenDocument:
		record.Text, err = archive.ReadOpenDocument()
	case office.Workbook:
		return readWorkbook(archive, document.Fields, sink)
	case office.Presentation:
		return archive.ReadSlides(func(number int, text string) error { return emitSection(sink, "slide", number, Record{Text: text}) })
	case office.EPUB:
		return archive.ReadChapters(func(number int, page string) error {
			if !sink.IsDryRun() {
				record.Text, record.Err = ExtractHTMLText(page)
			}
			return emitSection(sink, "chapter", number, record)
		})
	case office.Unknown:
		err = errors.New("the ZIP archive holds no document; if it is an archive of files, rename it to .zip")
	}
	if err != nil {
		return err
	}
	return sink.Emit(Position{}, record)
}

// emitSection emits record as the numbered page, slide or chapter of a document.
func emitSection(sink Sink, unit string, number int, record Record) error {
	record.Fragment = unit + "=" + strconv.Itoa(number)
	return sink.Emit(newPosition(unit, int64(number)), record)
}
