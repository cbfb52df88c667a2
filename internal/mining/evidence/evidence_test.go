package evidence

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"termsift/internal/mining/candidate"
	"termsift/internal/nlp/batch"
	"termsift/internal/testutil/batchtest"
)

// scanPages collects evidence for the term "wind farm" and the pair "make decision" in domain d.
func scanPages(pages ...batchtest.Page) (term, pair *Evidence) {
	s := NewScanner(candidate.Pattern{Name: candidate.Standard, Language: "en", MinWords: 2, MaxWords: 6})
	s.AddTerm("d", "wind\x01farm", 10)
	s.AddPair("d", 0, "make\x01decision", 10)
	s.Scan(batchtest.New(pages...))
	return s.LoadResult(0, new(Evidence)), s.LoadResult(1, new(Evidence))
}

func newPage(source string, id uint64, sentences ...string) batchtest.Page {
	return batchtest.Page{Page: batch.Page{Domain: "d", Source: source, ID: id}, Sentences: sentences}
}

const prose = "The/DET new/ADJ wind/NOUN farm/NOUN feeds/VERB the/DET whole/ADJ town/NOUN in/ADP winter/NOUN+ ./PUNCT"

func TestFormsPagesAndExample(t *testing.T) {
	other := newPage("elsewhere", 0, prose)
	other.Domain = "e"
	term, _ := scanPages(newPage("b", 7, "wind/NOUN farm/NOUN", "Wind/NOUN farms/NOUN"), other, newPage("c", 0, prose), newPage("a", 0, prose), newPage("b", 7, "wind/NOUN farm/NOUN"))
	var forms []string
	for _, f := range term.SortForms() {
		forms = append(forms, fmt.Sprint(f.Count, " ", f.Text, ": ", f.Example.Text, " ", f.Example.Source))
	}
	expected := []string{"4 wind farm: The new wind farm feeds the whole town in winter. a", "1 Wind farms: Wind farms b"}
	if !reflect.DeepEqual(forms, expected) || term.CountPages() != 3 || term.CountDistinct(5) != 3 {
		t.Errorf("forms %q on %d pages, in %v distinct sentences", forms, term.CountPages(), term.CountDistinct(5))
	}
}

func TestPairWordingPrefersContiguousForm(t *testing.T) {
	big, long := "make/VERB big/ADJ decisions/NOUN/obj/1", "make/VERB very/ADV big/ADJ decisions/NOUN/obj/1"
	for expected, sentences := range map[string][]string{
		"make a decision":    {big, big, "make/VERB a/DET decision/NOUN/obj/1"},
		"make big decisions": {long, big, long},
	} {
		if _, pair := scanPages(newPage("a", 0, sentences...)); pair.SortForms()[0].Text != expected {
			t.Errorf("actual %q, expected %q", pair.SortForms()[0].Text, expected)
		}
	}
}

func TestLongExampleIsTruncatedAroundTerm(t *testing.T) {
	filler := strings.Repeat("and/CCONJ ", 500)
	term, _ := scanPages(newPage("a", 0, filler+"wind/NOUN farm/NOUN "+filler))
	example := term.SortForms()[0].Example.Text
	if len(example) > maxExampleBytes || !strings.Contains(example, "and wind farm and") || strings.Count(example, "…") != 2 {
		t.Errorf("example %q", example)
	}
}

func newNumberedPages(from, to, copies int) (pages []batchtest.Page) {
	for n := from; n < to; n++ {
		for range copies {
			pages = append(pages, newPage(fmt.Sprintf("https://%d.example/", len(pages)), 0, fmt.Sprintf("%d/NUM %s", n, prose)))
		}
	}
	return pages
}

func TestMergedEvidenceEqualsSingleScan(t *testing.T) {
	pages := newNumberedPages(0, 200, 2)
	whole, _ := scanPages(pages...)
	var merged Evidence
	for _, part := range [][]batchtest.Page{pages[301:], pages[:7], pages[7:301]} {
		found, _ := scanPages(part...)
		merged.Merge(found.AppendEncoding(nil))
	}
	if !reflect.DeepEqual(merged.AppendEncoding(nil), whole.AppendEncoding(nil)) {
		t.Errorf("merged %+v, expected %+v", merged, whole)
	}
}

func TestCountDistinctDiscountsDuplicates(t *testing.T) {
	for _, test := range []struct {
		pages               []batchtest.Page
		expected, tolerance float64
	}{
		{newNumberedPages(0, 500, 1), 500, 0},
		{newNumberedPages(0, 200, 5), 200, 0},
		{append(newNumberedPages(0, 300, 1), newNumberedPages(300, 301, 5000)...), 301, 250},
	} {
		term, _ := scanPages(test.pages...)
		if actual := term.CountDistinct(int64(len(test.pages))); math.Abs(actual-test.expected) > test.tolerance {
			t.Errorf("%d occurrences are in %v sentences, expected %v", len(test.pages), actual, test.expected)
		}
	}
}
