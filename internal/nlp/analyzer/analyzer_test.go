package analyzer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"termsift/internal/nlp"
	"termsift/internal/nlp/conllu"
)

func loadBuiltInModel(t testing.TB, language string) *Model {
	t.Helper()
	m, err := ReadModel(readBuiltInModel(t, language))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// analyzeToRows returns the sentences of text as the rows that "termsift analyze" would print.
func analyzeToRows(a *Analyzer, text string) (sentences [][]conllu.Row) {
	a.Analyze(text, func(sentence []nlp.Word) {
		var rows []conllu.Row
		for _, w := range sentence {
			rows = append(rows, conllu.Row{WordType: a.Vocabulary().Types[w.Type], Head: w.Head, Relation: w.DepRel, SpaceAfter: w.SpaceAfter})
		}
		sentences = append(sentences, rows)
	})
	return sentences
}

// formatAnalysis formats each word, with spaces between words and " | " between sentences.
func formatAnalysis(a *Analyzer, text string, formatRow func(conllu.Row) string) string {
	var lines []string
	for _, sentence := range analyzeToRows(a, text) {
		var line []string
		for _, row := range sentence {
			line = append(line, formatRow(row))
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return strings.Join(lines, " | ")
}

func formatForm(row conllu.Row) string       { return row.Form }
func formatFormAndTag(row conllu.Row) string { return row.Form + "/" + row.Tag.String() }
func formatKeyAndTag(row conllu.Row) string  { return row.Key() + "/" + row.Tag.String() }

// assertAnalysesContain checks that the formatted analysis of each text contains the expected word sequence.
func assertAnalysesContain(t *testing.T, a *Analyzer, formatRow func(conllu.Row) string, expected map[string]string) {
	t.Helper()
	for text, sequence := range expected {
		if actual := formatAnalysis(a, text, formatRow); !strings.Contains(" "+actual+" ", " "+sequence+" ") {
			t.Errorf("%q\n  actual %s\nexpected %s", text, actual, sequence)
		}
	}
}

// edgeCaseText generates text from fragments that the rules treat specially, and from arbitrary characters.
var edgeCaseText = rapid.Custom(func(t *rapid.T) string {
	parts := strings.Split("the |Dogs |bark|don't|U.S.|e-mail|.|. |,|-|--|'|’s|(|)|\n|\n\n|\r\n|\t| |   |　|3.5|%|C++|www.|a.com|http://|@|<b>|&amp;|"+
		"汽车|发动机|的|。|，|“|”|！|ＡＢ|１|臺灣|İ|ß|\u0301|😀", "|")
	return strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(parts), rapid.SampledFrom(parts), rapid.StringN(1, 2, -1)), 0, 40).Draw(t, "parts"), "")
})

func forEachLanguage(t *testing.T, test func(t *testing.T, m *Model)) {
	for _, language := range []string{"zh", "en"} {
		t.Run(language, func(t *testing.T) { test(t, loadBuiltInModel(t, language)) })
	}
}

func isBlank(r rune) bool { return r <= ' ' || unicode.IsSpace(r) || unicode.IsControl(r) }

func TestWordsReconstructText(t *testing.T) {
	forEachLanguage(t, func(t *testing.T, m *Model) {
		a := New(m, Options{})
		rapid.Check(t, func(t *rapid.T) {
			text := edgeCaseText.Draw(t, "text")
			if m.Unspaced { // avoid hard wraps, whose line break is not a space
				text = strings.ReplaceAll(text, "\n", " \n\n")
			}
			var reconstructed strings.Builder
			for _, row := range slices.Concat(analyzeToRows(a, text)...) {
				if reconstructed.WriteString(row.Form); row.SpaceAfter {
					reconstructed.WriteByte(' ')
				}
				if row.Form == "" || row.Lemma == "" || strings.ContainsAny(row.Form, "\t\n") {
					t.Fatalf("the word %q has the lemma %q", row.Form, row.Lemma)
				}
			}
			if actual, expected := strings.FieldsFunc(reconstructed.String(), isBlank), strings.FieldsFunc(text, isBlank); !slices.Equal(actual, expected) {
				t.Fatalf("actual %q, expected %q", actual, expected)
			}
		})
	})
}

func TestAnalysisDependsOnTheTextAlone(t *testing.T) {
	forEachLanguage(t, func(t *testing.T, m *Model) {
		reused, unparsed := New(m, Options{Parse: true}), New(m, Options{})
		rapid.Check(t, func(t *rapid.T) {
			text := edgeCaseText.Draw(t, "text")
			expected := analyzeToRows(New(m, Options{Parse: true}), text)
			if actual := analyzeToRows(reused, text); !slices.EqualFunc(actual, expected, slices.Equal) {
				t.Fatalf("after other texts: actual %v, expected %v", actual, expected)
			}
			for _, sentence := range expected {
				for i := range sentence {
					sentence[i].Head, sentence[i].Relation = 0, nlp.Dep
				}
			}
			if actual := analyzeToRows(unparsed, text); !slices.EqualFunc(actual, expected, slices.Equal) {
				t.Fatalf("without the parser: actual %v, expected %v", actual, expected)
			}
		})
	})
}

func TestEachSentenceIsOneTree(t *testing.T) {
	forEachLanguage(t, func(t *testing.T, m *Model) {
		a := New(m, Options{Parse: true})
		rapid.Check(t, func(t *rapid.T) {
			for _, sentence := range analyzeToRows(a, edgeCaseText.Draw(t, "text")) {
				root := slices.IndexFunc(sentence, func(row conllu.Row) bool { return row.Head == 0 })
				for i, row := range sentence {
					top := i
					for range sentence {
						if head := sentence[top].Head; head != 0 {
							top = int(head) - 1
						}
					}
					if top != root || (row.Relation == nlp.Root) != (i == root) {
						t.Fatalf("word %d of %v is outside the tree", i+1, sentence)
					}
				}
			}
		})
	})
}

func TestMemoryStaysBounded(t *testing.T) {
	a := New(loadBuiltInModel(t, "en"), Options{})
	const text = "The well-known dogs don't bark."
	expected := formatAnalysis(a, text, formatKeyAndTag)
	var numbersText []byte
	for i := range maxTypes + 1000 {
		numbersText = fmt.Appendf(numbersText, "%d ", i)
	}
	a.Analyze(string(numbersText), func([]nlp.Word) {})
	if actual := formatAnalysis(a, text, formatKeyAndTag); actual != expected {
		t.Errorf("with %d forms: actual %s, expected %s", len(a.forms.all), actual, expected)
	}
	if !a.TrimVocabulary() || len(a.Vocabulary().Types) != 0 || a.TrimVocabulary() {
		t.Errorf("TrimVocabulary left %d types", len(a.Vocabulary().Types))
	}
	if actual := formatAnalysis(a, text, formatKeyAndTag); actual != expected {
		t.Errorf("after TrimVocabulary: actual %s, expected %s", actual, expected)
	}
}

// makeUnboundedTexts returns texts without natural sentence boundaries.
func makeUnboundedTexts(size int) map[string]string {
	texts := map[string]string{}
	for _, unit := range []string{"dogs bark ", "a", "汽车发动机", "a-", "a.", "a'", "n't", "1,", "<a ", "&", "(", "a\n", "a+", "www.", "a@", ". "} {
		texts[unit] = strings.Repeat(unit, size/len(unit))
	}
	return texts
}

// Bounded sentence length makes the time linear; BenchmarkUnboundedText measures it.
func TestSentenceLengthIsBounded(t *testing.T) {
	forEachLanguage(t, func(t *testing.T, m *Model) {
		for unit, text := range makeUnboundedTexts(1 << 16) {
			a, byteCount := New(m, Options{Parse: true}), 0
			for _, sentence := range analyzeToRows(a, text) {
				if len(sentence) > 2000 {
					t.Fatalf("%q: a sentence has %d words", unit, len(sentence))
				}
				for _, row := range sentence {
					byteCount += len(strings.ReplaceAll(row.Form, " ", ""))
				}
			}
			if expected := len(strings.Join(strings.Fields(text), "")); byteCount != expected {
				t.Errorf("%q: the words hold %d bytes of %d", unit, byteCount, expected)
			}
		}
	})
}

func readBuiltInModel(t testing.TB, language string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "lang", language, language+".model"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
