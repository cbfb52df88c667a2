package analyzer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
	"pgregory.net/rapid"

	"termsift/internal/nlp/conllu"
)

var sampleTexts = map[string]string{
	"en": "The committee strongly opposed the new income tax. Prices rose in March, and they're still rising. She gave up vitamin A.",
	"zh": "新的发动机降低了油耗，提高了汽车的性能。我们认为这个问题很严重。随着市场的发展，公司在2008年推出了三款产品。",
}

// The checksums change with the models and the rules, never with the processor.
func TestAnalysisChecksumIsTheSameOnEveryProcessor(t *testing.T) {
	for language, expected := range map[string]uint64{"en": 0x8ef639c08fbdae3a, "zh": 0x7b1fb926cacba03b} {
		rows := analyzeToRows(New(loadBuiltInModel(t, language), Options{Parse: true}), sampleTexts[language])
		if actual := xxh3.HashString(fmt.Sprint(rows)); actual != expected {
			t.Errorf("%s: actual checksum %#x, expected %#x, of %v", language, actual, expected, rows)
		}
	}
}

func TestDistilledShortcutsReproduceTheNetworks(t *testing.T) {
	for language, text := range sampleTexts {
		m := loadBuiltInModel(t, language)
		m.DistillShortcuts(slices.Values([]string{}), ShortcutLimits{})
		expected := analyzeToRows(New(m, Options{Parse: true}), text)
		m.DistillShortcuts(slices.Values(slices.Repeat([]string{text}, 100)), ShortcutLimits{Gaps: 0.01, Tags: 0.01, Moves: 0.01})
		if slices.Max(m.shortcuts.tags) == 0 || slices.Max(m.shortcuts.moves) == 0 || m.Unspaced && slices.Max(m.shortcuts.gaps) == 0 {
			t.Errorf("%s: a table has no shortcut", language)
		}
		if actual := analyzeToRows(New(m, Options{Parse: true}), text); !slices.EqualFunc(actual, expected, slices.Equal) {
			t.Errorf("%s: actual %v, expected %v", language, actual, expected)
		}
	}
}

func TestParagraphsOfOneBatchDoNotAffectEachOther(t *testing.T) {
	dictionary, err := ReadDictionary("bark the\n汽车的\n")
	if err != nil {
		t.Fatal(err)
	}
	forEachLanguage(t, func(t *testing.T, m *Model) {
		analyzers := []*Analyzer{New(m, Options{Parse: true}), New(m, Options{Parse: true, Dictionary: dictionary})}
		paragraph := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Split("the |Dogs |bark |type |I |A |汽车|发动|机|的|，", "|")), 1, 12),
			func(parts []string) string { return strings.Join(parts, "") + "\n\n" })
		rapid.Check(t, func(t *rapid.T) {
			a, paragraphs := analyzers[rapid.IntRange(0, 1).Draw(t, "analyzer")], rapid.SliceOfN(paragraph, 2, 200).Draw(t, "paragraphs")
			var expected [][]conllu.Row
			for _, text := range paragraphs {
				expected = append(expected, analyzeToRows(a, text)...)
			}
			if actual := analyzeToRows(a, strings.Join(paragraphs, "")); !slices.EqualFunc(actual, expected, slices.Equal) {
				t.Fatalf("actual %v, expected %v", actual, expected)
			}
		})
	})
}
