package pagecounts

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"termsift/internal/nlp"
	"termsift/internal/nlp/lang/en"
	"termsift/internal/nlp/langregistry"
	"termsift/internal/nlp/relations"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line may still choose another
		panic(err)
	}
	m.Run()
}

func TestPairMatching(t *testing.T) {
	for _, c := range []struct {
		language              string
		pair                  Pair
		matching, nonmatching string // texts, separated by |
	}{
		{
			"en", Pair{"obj", "raise", "tax"},
			"raise tax|They RAISED taxes.|raising the tax|raises  their\u00a0taxes|ｒａｉｓｅ ｔａｘ|to raise\ntaxes|(raise taxes)",
			"tax raise|raise the new tax|raise the the tax|raise, tax|raise. Taxes|raise\n\ntaxes|raise\nTaxes|raise\ttax|praise tax|raise taxis|raiseé tax",
		},
		{"en", Pair{"obj", "carry out", "study"}, "carried out a study|carries out studies", "carry a study|carry the study out"},
		{"en", Pair{"obj", "undertake", "analysis"}, "undertook an analysis|undertaken analyses", "took an analysis"},
		{"en", Pair{"obj", "hop", "train"}, "hopped a train|hopping trains", "hoped a train|hoping trains"},
		{"en", Pair{"amod", "child", "happy"}, "happier children|the happiest child", "happy the child|child happy"},
		{"en", Pair{"amod", "plan", "long-term"}, "long-term plans|a long term plan", "long - term plan|term plan"},
		{"en", Pair{"advmod", "oppose", "strongly"}, "strongly opposed|opposing strongly", "strongly, oppose|oppose it strongly"},
		{"zh", Pair{"obj", "采取", "措施"}, "已采取措施。|采取了措施|采取 过 措施", "措施采取|采取的措施|采取，措施|采取了了措施|采取\n措施"},
		{"zh", Pair{"amod", "作用", "重要"}, "起重要作用|重要的作用", "重要地作用|作用重要"},
		{"en", Pair{"conj", "money", "time"}, "time and money|money or time", "time money|time is money"},
		{"en", Pair{"pred", "high", "risk"}, "risks are higher|risk is high", "risk high|high risk"},
		{"en", Pair{"prep", "rely", "on source"}, "relied on a source|rely on sources", "rely sources|rely on it, sources"},
		{"zh", Pair{"prep", "销售", "在 市场"}, "在市场上销售|在市场销售", "市场销售"},
		{"zh", Pair{"conj", "挑战", "机遇"}, "机遇与挑战|挑战和机遇", "机遇挑战"},
		{"zh", Pair{"advmod", "发展", "迅速"}, "迅速发展|迅速地发展", "发展迅速|迅速的发展"},
		{"zh", Pair{"obj", "播放", "mp3"}, "播放MP3的|播放了ＭＰ３", "播放MP30"},
	} {
		scanner := NewMatcher(c.language, []Pair{c.pair}).newScanner()
		for expected, texts := range map[bool]string{true: c.matching, false: c.nonmatching} {
			for text := range strings.SplitSeq(texts, "|") {
				if actual := slices.Contains(scanner.scan(text), 0); actual != expected {
					t.Errorf("%q contains %v: %v, expected %v", text, c.pair, actual, expected)
				}
			}
		}
	}
}

func TestInflections(t *testing.T) {
	for tag, entries := range map[nlp.Tag]string{
		nlp.VERB: "try tried tries trying, die died dies dying, agree agreed agrees agreeing, stop stopped stops stopping, " +
			"go went gone goes going, admit admitted admitting, visit visited visiting, panic panicked, overcome overcame, fix fixed fixes",
		nlp.NOUN: "policy policies, day days, box boxes, woman women, human humans, crisis crises, photo photos, life lives",
		nlp.ADJ:  "big bigger biggest, large larger largest, easy easier easiest, good better best, narrow narrower",
		nlp.ADV:  "hard harder hardest, well better",
	} {
		for entry := range strings.SplitSeq(entries, ", ") {
			expected := strings.Fields(entry)
			actual := grammar{en.Language}.listForms(word{expected[0], tag})
			for _, form := range expected {
				if !slices.Contains(actual, form) {
					t.Errorf("%s returned %v, without %s", expected[0], actual, form)
				}
			}
		}
	}
}

// smallLanguages have tiny vocabularies, so that random text has many near matches: words that share a form, are a
// prefix of another word, or can also occur between two others.
var smallLanguages = map[string]struct {
	lemmas map[nlp.Tag][]string
	others []string
}{
	"en": {
		map[nlp.Tag][]string{
			nlp.VERB: {"find", "found", "carry", "carry out", "tax"},
			nlp.NOUN: {"tax", "find", "out", "term"},
			nlp.ADJ:  {"good", "long-term", "long", "no"},
			nlp.ADV:  {"well", "out", "long"},
		},
		strings.Fields("the a no , . other found founded carried out taxes better longer"),
	},
	"zh": {
		map[nlp.Tag][]string{
			nlp.VERB: {"发展", "发", "了解", "过"},
			nlp.NOUN: {"发展", "地", "目的", "解"},
			nlp.ADJ:  {"大", "大大", "的确"},
			nlp.ADV:  {"大大", "的确", "过"},
		},
		strings.Fields("了 过 的 地 ， 。 展 人"),
	},
}

func newPairGenerator(language string) *rapid.Generator[Pair] {
	lemmas := smallLanguages[language].lemmas
	return rapid.Custom(func(t *rapid.T) Pair {
		pair := Pair{Relation: rapid.SampledFrom(slices.Sorted(maps.Keys(langregistry.Get(language).PhraseOrders))).Draw(t, "relation")}
		relation := relations.MustParse(pair.Relation)
		pair.Head = rapid.SampledFrom(lemmas[relation.HeadTags[0]]).Draw(t, "head")
		pair.Dependent = rapid.SampledFrom(lemmas[relation.DependentTags[0]]).Draw(t, "dependent")
		if relation.HasPreposition {
			pair.Dependent = rapid.SampledFrom(lemmas[nlp.ADV]).Draw(t, "preposition") + " " + pair.Dependent
		}
		return pair
	})
}

func newPageGenerator(language string, punctuation bool) *rapid.Generator[string] {
	small, g := smallLanguages[language], grammar{langregistry.Get(language)}
	vocabulary := slices.DeleteFunc(slices.Clone(small.others), func(w string) bool { return !punctuation && !nlp.HasLetter(w) })
	for _, tag := range []nlp.Tag{nlp.VERB, nlp.NOUN, nlp.ADJ, nlp.ADV} {
		for _, lemma := range small.lemmas[tag] {
			vocabulary = append(vocabulary, g.listForms(word{lemma, tag})...)
		}
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 10, 60), func(page []string) string { return strings.Join(page, g.WordSeparator) })
}

// countByBruteForce counts the pages that contain any of the phrases, by plain search.
func countByBruteForce(g grammar, pages, phrases []string) (count int64) {
	padded := func(text string) string {
		return g.WordSeparator + strings.ReplaceAll(text, "-", " ") + g.WordSeparator
	}
	for _, page := range pages {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(padded(page), padded(phrase)) }) {
			count++
		}
	}
	return count
}

// scanAll returns the pages that contain each pair, its head and its dependent.
func scanAll(language string, pairs []Pair, pages []string) [][3]int64 {
	m := NewMatcher(language, pairs)
	scanner, found := m.newScanner(), make([]int64, m.countTargets())
	for _, page := range pages {
		for _, targetID := range scanner.scan(page) {
			found[targetID]++
		}
	}
	counts := make([][3]int64, len(pairs))
	for i, pair := range pairs {
		head, dependent := pair.getWords()
		counts[i] = [3]int64{found[i], found[m.words[head]], found[m.words[dependent]]}
	}
	return counts
}

func TestScanEqualsBruteForce(t *testing.T) {
	for _, language := range langregistry.ListCodes() {
		g := grammar{langregistry.Get(language)}
		matches := int64(0)
		rapid.Check(t, func(t *rapid.T) {
			pairs := rapid.SliceOfNDistinct(newPairGenerator(language), 5, 30, rapid.ID).Draw(t, "pairs")
			pages := rapid.SliceOfN(newPageGenerator(language, true), 5, 20).Draw(t, "pages")
			for i, actual := range scanAll(language, pairs, pages) {
				head, dependent := pairs[i].getWords()
				expected := [3]int64{countByBruteForce(g, pages, g.listPhrases(pairs[i])), countByBruteForce(g, pages, g.listForms(head)), countByBruteForce(g, pages, g.listForms(dependent))}
				if matches += expected[0]; actual != expected {
					t.Fatalf("%v: actual %v, expected %v", pairs[i], actual, expected)
				}
			}
		})
		if matches < 100 {
			t.Errorf("%s: the random pages held only %d pairs", language, matches)
		}
	}
}
