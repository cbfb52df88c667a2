package pdf

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
)

const (
	standardFont = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
	unmappedFont = "<</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/X" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
)

// buildPDF returns a file with one page per content stream. It has no index, so PDFium rebuilds one.
func buildPDF(font string, streams ...string) string {
	var kids, objects strings.Builder
	for i, stream := range streams {
		fmt.Fprintf(&kids, "%d 0 R ", 2*i+4)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>> endobj\n"+
			"%[2]d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 2*i+4, 2*i+5, len(stream), stream)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj\n"+
		"3 0 obj %s endobj\n%strailer <</Root 1 0 R>>\n%%%%EOF", len(streams), &kids, font, &objects)
}

func formatStream(lines ...string) string {
	return "BT /F 10 Tf 14 TL 72 500 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
}

func readAllPages(content string, timeout time.Duration) (pages []Page, err error) {
	err = readPages(io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))), timeout, func(page Page) error {
		pages = append(pages, page)
		return nil
	})
	return pages, err
}

func TestLinesBecomeParagraphs(t *testing.T) {
	actual, err := readAllPages(buildPDF(standardFont,
		formatStream("Wiring", "The roof of the shed has a large solar", "panel, whose cable runs to a charge con-", "troller and from there to a small and old"),
		formatStream("battery. It is quiet."), ""), time.Minute)
	expected := []Page{
		{1, "Wiring\n\nThe roof of the shed has a large solar panel, whose cable runs to a charge con-\ntroller and from there to a small and old battery.", nil},
		{2, "It is quiet.", nil}, {3, "", nil},
	}
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("pages = %+v, %v; expected %+v", actual, err, expected)
	}
}

func TestLongFileSpansInstances(t *testing.T) {
	pages, err := readAllPages(buildPDF(standardFont, slices.Repeat([]string{formatStream("A page.")}, pagesPerInstance+1)...), time.Hour)
	if err != nil || len(pages) != pagesPerInstance+1 || pages[pagesPerInstance].Text != "A page." {
		t.Errorf("read %d pages, and then %v", len(pages), err)
	}
}

func TestUnmappedFontGivesNoText(t *testing.T) {
	pages, err := readAllPages(buildPDF(unmappedFont, "BT /F 10 Tf 72 500 Td <0037004b0048005600520055> Tj ET"), time.Minute)
	if expected := []Page{{1, "", ErrUnmappedFont}}; err != nil || !slices.Equal(pages, expected) {
		t.Errorf("pages = %+v, %v; expected %+v", pages, err, expected)
	}
}

func TestDamagedFileIsAnError(t *testing.T) {
	if _, err := readAllPages("%PDF-1.7\n1 0 obj <<", time.Minute); !errors.Is(err, errDamaged) {
		t.Errorf("error = %v, expected %v", err, errDamaged)
	}
}

func TestTimeoutInterruptsTheEngine(t *testing.T) {
	slowStream := strings.Repeat("BT /F 10 Tf 72 500 Td (word) Tj ET\n", 200_000)
	if _, err := readAllPages(buildPDF(standardFont, slowStream), 50*time.Millisecond); !errors.Is(err, ErrTimeout) {
		t.Errorf("error = %v, expected %v", err, ErrTimeout)
	}
	if _, err := readAllPages(buildPDF(standardFont, formatStream("Next file.")), time.Minute); err != nil {
		t.Errorf("after a timeout: %v", err)
	}
}

func TestEngineStartFailureIsDistinctFromDamage(t *testing.T) {
	original := getEnginePool
	t.Cleanup(func() { getEnginePool = original })
	getEnginePool = func() (pdfium.Pool, error) { return nil, errors.New("injected") }
	if _, err := readAllPages(buildPDF(standardFont, ""), time.Minute); !errors.Is(err, ErrEngineStart) {
		t.Errorf("error = %v, expected %v", err, ErrEngineStart)
	}
}

func TestCacheDirectoryIsPrivate(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("XDG_CACHE_HOME applies to Linux")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	for range 2 { // the user's cache, and then the temporary directory
		directory := findCacheDirectory()
		if info, err := os.Stat(directory); err != nil || info.Mode().Perm() != 0o700 {
			t.Fatalf("directory %q: %v, %v; expected mode 0700", directory, info, err)
		}
		if err := os.Chmod(directory, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	if directory := findCacheDirectory(); directory != "" {
		t.Errorf("directory = %q, which other users can write", filepath.Base(directory))
	}
}

func BenchmarkReadPages(b *testing.B) {
	const pageCount = 100
	stream := formatStream(slices.Repeat([]string{"The charge controller protects the battery of a solar panel from too much current, and"}, 35)...)
	content := buildPDF(standardFont, slices.Repeat([]string{stream}, pageCount)...)
	for b.Loop() {
		if _, err := readAllPages(content, time.Hour); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*pageCount)/b.Elapsed().Seconds(), "pages/s")
}

// FuzzContentStream covers the extraction of words from whatever PDFium makes of a page.
func FuzzContentStream(f *testing.F) {
	f.Add(formatStream("A solar panel with a charge con-", "troller."))
	f.Add("0 1 -1 0 300 0 cm " + formatStream(`Rotated \002 text`))
	f.Fuzz(func(t *testing.T, stream string) {
		if _, err := readAllPages(buildPDF(standardFont, stream), time.Minute); errors.Is(err, ErrTimeout) {
			t.Error(err)
		}
	})
}
