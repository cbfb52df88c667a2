package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// newPage returns a US Letter page from lines of the form "x y text", in points. Glyphs are 12 high and 5 or 10 wide.
func newPage(lines ...string) Page {
	page := Page{Bounds: Box{0, 0, 612 * UnitsPerPoint, 792 * UnitsPerPoint}}
	for _, line := range lines {
		var x, y int
		_, _ = fmt.Sscan(line, &x, &y)
		for _, text := range strings.Fields(line)[2:] {
			word := Word{Text: text}
			for i, character := range text {
				width := 5
				if isUnspaced(character) {
					width = 10
				}
				if word.Last = (Box{x * UnitsPerPoint, y * UnitsPerPoint, (x + width) * UnitsPerPoint, (y + 12) * UnitsPerPoint}); i == 0 {
					word.First = word.Last
				}
				x += width
			}
			page.Words, x = append(page.Words, word), x+5
		}
	}
	return page
}

func assemblePages(pages ...Page) (texts []string) {
	assembler := NewAssembler(func(_ int, text string) error {
		texts = append(texts, strings.ReplaceAll(text, "\n\n", "¶"))
		return nil
	})
	for _, page := range pages {
		_ = assembler.AddPage(page)
	}
	_ = assembler.Flush()
	return texts
}

func TestPagesAreInReadingOrder(t *testing.T) {
	columns := []string{
		"50 200 The roof of the shed has a solar", "250 200 controller that protects the lead",
		"50 214 panel, and a cable runs from the", "250 214 battery from too much current in",
		"50 228 panel down the wall to a charge", "250 228 the summer.",
	}
	const columnText = "The roof of the shed has a solar panel, and a cable runs from the panel down the wall to a charge " +
		"controller that protects the lead battery from too much current in the summer."
	rotated := newPage(columns...)
	for i, word := range rotated.Words {
		rotated.Words[i].First, rotated.Words[i].Last = word.First.rotate(), word.Last.rotate()
	}
	for name, test := range map[string]struct {
		pages    []Page
		expected []string
	}{
		"columns drawn row by row": {[]Page{newPage(columns...)}, []string{columnText}},
		"title drawn last":         {[]Page{newPage(append(slices.Clone(columns), "150 180 A Title Across Both Columns")...)}, []string{"A Title Across Both Columns¶" + columnText}},
		"rotated page":             {[]Page{rotated}, []string{columnText}},
		"heading, hyphen and list": {
			[]Page{newPage("50 200 Wiring", "50 214 Every panel on the roof needs a con-", "50 228 troller with these parts", "50 242 • a fuse", "50 256 • a switch")},
			[]string{"Wiring¶Every panel on the roof needs a con-\ntroller with these parts¶• a fuse¶• a switch"},
		},
		"monospaced double spaces": {
			[]Page{newPage("50 200 It is new.", "110 200 The roof has a solar", "50 214 panel too.", "110 214 It feeds the biggest", "50 228 lamp here.", "110 228 Good.")},
			[]string{"It is new. The roof has a solar panel too. It feeds the biggest lamp here. Good."},
		},
		"table": {
			[]Page{newPage("50 200 pump", "150 200 moves the", "150 214 water", "50 228 valve", "150 228 stops it")},
			[]string{"pump¶moves the water¶valve¶stops it"},
		},
		"Chinese sentence across pages": {
			[]Page{
				newPage("50 600 屋顶上安装了一块很大的太阳能电", "50 614 池板，它的电缆一直连接到充电控", "300 750 - 1 -"),
				newPage("50 100 制器。控制器保护蓄电池不受损坏。", "300 750 - 2 -"),
			},
			[]string{"屋顶上安装了一块很大的太阳能电池板，它的电缆一直连接到充电控制器。", "控制器保护蓄电池不受损坏。"},
		},
	} {
		if actual := assemblePages(test.pages...); !slices.Equal(actual, test.expected) {
			t.Errorf("%s:\nactual   %q\nexpected %q", name, actual, test.expected)
		}
	}
}

func TestRunningHeadersAreRemoved(t *testing.T) {
	var pages []Page
	var expected []string
	for index := range 20 {
		letter := string(rune('A' + index))
		pages = append(pages, newPage("50 30 Section "+letter, fmt.Sprint("500 30 ", index+7), "50 100 Body "+letter+".", "50 750 Acme Confidential"))
		expected = append(expected, "Body "+letter+".")
	}
	if actual := assemblePages(pages...); !slices.Equal(actual, expected) {
		t.Errorf("pages = %q, expected %q", actual, expected)
	}
}

// FuzzLayout builds a word from each five bytes: x, y, size, direction and text. Every page must be emitted.
func FuzzLayout(f *testing.F) {
	f.Add([]byte("\x10\x10\x0c\x00\x00\x10\x14\x0c\x00\x01\x50\x10\x0c\x00\x02\x00\x00\x00\x00\xff\x10\x10\x0c\x01\x03"))
	texts := []string{"word", "End.", "con-", "12", "•", "太阳能", "句。", "a-very-long-word-that-fills-a-whole-line"}
	f.Fuzz(func(t *testing.T, data []byte) {
		pages := []Page{newPage()}
		for ; len(data) >= 5; data = data[5:] {
			if data[4] == 0xff {
				pages = append(pages, newPage())
			}
			text, size := texts[int(data[4])%len(texts)], int(int8(data[2]))*UnitsPerPoint
			x, y := int(data[0])*3*UnitsPerPoint, int(data[1])*3*UnitsPerPoint
			word := Word{Text: text, First: Box{x, y, x + size/2, y + size}}
			if data[3] < 0xf0 {
				x += len(text) * size / 2
			} else {
				y += (int(data[3]) - 0xf8) * size
			}
			word.Last = Box{x, y, x + size/2, y + size}
			pages[len(pages)-1].Words = append(pages[len(pages)-1].Words, word)
		}
		if texts := assemblePages(pages...); len(texts) != len(pages) {
			t.Errorf("emitted %d of %d pages", len(texts), len(pages))
		}
	})
}
