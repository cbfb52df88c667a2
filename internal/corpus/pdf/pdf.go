// Package pdf extracts the text of PDF files with PDFium, which runs as WebAssembly with no file system, bounded
// memory and timeouts. Package layout arranges the words into paragraphs.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"termsift/internal/corpus/pdf/layout"
)

// The limits on one file.
const (
	maxFileBytes = 1<<31 - 1 // PDFium's offsets have 32 bits in WebAssembly
	maxPageCount = 100_000
	// The engine's total time is at most baseTimeout, plus timeoutPerKilobyte of the file's size.
	baseTimeout        = time.Minute
	timeoutPerKilobyte = 60 * time.Millisecond
)

// PageTimeout is the limit on the engine's time for one page. Only tests change it.
var PageTimeout = 30 * time.Second

// PDFium retains every object that it has parsed, so the instance is replaced after this many pages or file bytes.
const (
	pagesPerInstance = 1000
	bytesPerInstance = 256 << 20
)

// The errors of a file or a page that has no accessible text.
var (
	ErrEncrypted    = errors.New("it is encrypted; save a copy without the password")
	ErrUnmappedFont = errors.New("its fonts cannot be mapped to Unicode; run OCR on it (ocrmypdf --force-ocr), or use the original document")
)

// The errors that depend on the machine, so that another read of the same file may succeed.
var (
	ErrTimeout     = errors.New("reading the PDF timed out; the next run retries it. If that also times out, export it again, or split it")
	ErrEngineStart = errors.New("the PDF engine cannot start")
)

var (
	errDamaged = errors.New("the PDF is truncated or damaged; download or export it again")
	errEngine  = fmt.Errorf("the PDF is damaged, or a page needs more than %d MB of memory; export it again", maxEngineBytes>>20)
)

// Page is the text of one page, as paragraphs with blank lines between them.
type Page struct {
	Number int // 1-based
	Text   string
	Err    error // ErrUnmappedFont, or the reason why this page alone is unreadable
}

// ReadPages calls emit for each page in order, from the calling goroutine, until emit returns an error.
func ReadPages(content *io.SectionReader, emit func(Page) error) error {
	return readPages(content, baseTimeout+time.Duration(content.Size()>>10)*timeoutPerKilobyte, emit)
}

func readPages(content *io.SectionReader, timeout time.Duration, emit func(Page) error) error {
	if content.Size() > maxFileBytes {
		return errors.New("the PDF is larger than 2 GB; split it")
	}
	file := &engineFile{cache: blockCache{content: content, blocks: map[int64][]byte{}}, remainingTime: timeout}
	defer file.closeInstance()
	if err := file.openInstance(); err != nil {
		return err
	} else if file.pageCount > maxPageCount {
		return fmt.Errorf("the PDF has more than %d pages; split it", maxPageCount)
	}
	pageErrors := map[int]error{}
	assembler := layout.NewAssembler(func(index int, text string) error {
		return emit(Page{Number: index + 1, Text: text, Err: pageErrors[index]})
	})
	for index := range file.pageCount {
		page, err := file.readPage(index)
		if errors.Is(err, ErrUnmappedFont) || errors.Is(err, errDamaged) {
			pageErrors[index] = err
		} else if err != nil {
			return errors.Join(assembler.Flush(), fmt.Errorf("page %d: %w", index+1, err))
		}
		if err := assembler.AddPage(page); err != nil {
			return err
		}
	}
	return assembler.Flush()
}

// engineFile is a file that is open in an instance of PDFium.
type engineFile struct {
	cache         blockCache
	remainingTime time.Duration

	instance  pdfium.Pdfium
	document  references.FPDF_DOCUMENT
	pageCount int
}

func (f *engineFile) openInstance() error {
	f.closeInstance()
	pool, err := getEnginePool()
	if err == nil {
		f.instance, err = pool.GetInstanceWithContext(context.Background())
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrEngineStart, err)
	}
	size := f.cache.content.Size()
	return f.callWithTimeout(f.remainingTime, func() error { // rebuilding a damaged index reads the entire file
		opened, err := f.instance.OpenDocument(&requests.OpenDocument{FileReader: io.NewSectionReader(&f.cache, 0, size), FileReaderSize: size})
		if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
			return ErrEncrypted
		} else if err != nil {
			return errDamaged
		}
		count, err := f.instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
		if err != nil {
			return errDamaged
		}
		f.document, f.pageCount, f.cache.servedBytes = opened.Document, count.PageCount, 0
		return nil
	})
}

func (f *engineFile) closeInstance() {
	if f.instance != nil {
		_ = f.instance.Close() // releases the memory even if it fails
		f.instance = nil
	}
}

func (f *engineFile) readPage(index int) (page layout.Page, err error) {
	if index > 0 && index%pagesPerInstance == 0 || f.cache.servedBytes > bytesPerInstance {
		if err := f.openInstance(); err != nil {
			return page, err
		}
	}
	err = f.callWithTimeout(min(PageTimeout, f.remainingTime), func() error {
		page, err = extractWords(f.instance, requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: index}})
		switch {
		case errors.Is(err, pdfiumerrors.ErrPage):
			return errDamaged
		case err != nil && !errors.Is(err, ErrUnmappedFont):
			return errEngine
		}
		return err
	})
	return page, err
}

// callWithTimeout terminates the instance if call outlasts timeout.
func (f *engineFile) callWithTimeout(timeout time.Duration, call func() error) error {
	start, killed := time.Now(), make(chan struct{})
	timer := time.AfterFunc(timeout, func() {
		_ = f.instance.Kill()
		close(killed)
	})
	err := call()
	if f.remainingTime -= time.Since(start); !timer.Stop() {
		<-killed
		return ErrTimeout
	}
	return err
}
