package format

import (
	"bytes"
	"errors"

	"termsift/internal/corpus/pdf"
)

func init() {
	register(Format{Name: "pdf", Extensions: []string{".pdf"}, Signature: compileSignature(`%PDF-\d`), Order: 110, Charset: Binary, Reader: pdfReader{}})
}

// pdfReader reads one page per PDF page.
type pdfReader struct{}

func (pdfReader) Read(document *Document, sink Sink) error {
	if !bytes.Contains(document.Head, []byte("%PDF-")) {
		return SkippedFileError{"its content is not PDF; download it again, or give it the extension of its format"}
	}
	content, release, err := document.OpenRandomAccess()
	if err != nil {
		return err
	}
	defer release()
	var leadingPages []pdf.Page // held back, so that a file with no text is reported once, as a file
	hasText := false
	err = pdf.ReadPages(content, func(page pdf.Page) error {
		leadingPages = append(leadingPages, page)
		if hasText = hasText || page.Text != ""; !hasText {
			return nil
		}
		for _, page := range leadingPages {
			if err := emitPDFPage(sink, page); err != nil {
				return err
			}
		}
		leadingPages = leadingPages[:0]
		return sink.CountExpandedBytes(len(page.Text))
	})
	if err == nil && !hasText {
		err = SkippedFileError{"it has no text, and is probably scanned; run OCR on it first (ocrmypdf)"}
		for _, page := range leadingPages {
			if page.Err != nil {
				err = page.Err
			}
		}
	}
	if errors.Is(err, pdf.ErrEncrypted) || errors.Is(err, pdf.ErrUnmappedFont) {
		return SkippedFileError{err.Error()}
	}
	return err
}

func emitPDFPage(sink Sink, page pdf.Page) error {
	record := Record{Text: page.Text}
	if errors.Is(page.Err, pdf.ErrUnmappedFont) {
		record.SkipReason = "PDF font not mapped to Unicode (needs OCR)"
	} else if page.Err != nil {
		record.Err = newRecordError("damaged PDF page", page.Err.Error())
	}
	return emitSection(sink, "page", page.Number, record)
}
