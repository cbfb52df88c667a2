package classifier

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"termsift/internal/mining"
	"termsift/internal/mining/candidate"
	"termsift/internal/mining/evidence"
	"termsift/internal/mining/lists"
	"termsift/internal/nlp"
	"termsift/internal/nlp/batch"
	"termsift/internal/testutil/batchtest"
)

// scenario describes a phrase that occurs once on each of freq pages. # in sentence is replaced by the page's index.
type scenario struct {
	language, key, sentence string
	freq, outsideFreq       int64
}

const padding = "It/PRON is/AUX so/ADV ,/PUNCT and/CCONJ it/PRON is/AUX so/ADV ./PUNCT"

func (s scenario) newCandidate(t *testing.T) (*Domain, *Candidate) {
	t.Helper()
	var pages []batchtest.Page
	for index := range s.freq {
		sentence := strings.ReplaceAll(s.sentence, "#", fmt.Sprint(index))
		pages = append(pages, batchtest.Page{Page: batch.Page{Domain: "d"}, Sentences: []string{padding, sentence, padding}})
	}
	key := strings.ReplaceAll(s.key, " ", nlp.KeySeparator)
	scanner := evidence.NewScanner(candidate.Pattern{Name: candidate.Standard, Language: s.language, MinWords: 1, MaxWords: 6})
	scanner.AddTerm("d", key, s.freq)
	scanner.Scan(batchtest.New(pages...))
	found := scanner.LoadResult(0, new(evidence.Evidence))
	if found.CountPages() != s.freq {
		t.Fatalf("%q is on %d pages, expected %d", s.key, found.CountPages(), s.freq)
	}
	domain, err := NewDomain(s.language, mining.Frequency{Freq: 2000 * s.freq, OutsideFreq: 2000 * s.freq}, s.freq)
	if err != nil {
		t.Fatal(err)
	}
	domain.AddKey(key, s.freq)
	for text := range strings.FieldsSeq(s.key) {
		domain.SetWordFrequency([]byte(text), mining.Frequency{Freq: 2 * s.freq, OutsideFreq: 2 * s.outsideFreq})
	}
	term := lists.Term{Key: key, Frequency: mining.Frequency{Freq: s.freq, OutsideFreq: s.outsideFreq}, CValue: float64(s.freq)}
	return domain, &Candidate{term, found.SortForms(), domain.SummarizeContexts(found, s.freq)}
}

func (s scenario) classify(t *testing.T) Prediction {
	t.Helper()
	domain, c := s.newCandidate(t)
	return domain.Classify(c)
}

func newScenario(language, key, words string, freq int64) scenario {
	return scenario{language, key, "a#/DET " + words + " is#/AUX so/ADV ./PUNCT", freq, 0}
}

func TestTermsOutrankFreeCombinations(t *testing.T) {
	for _, freq := range []int64{1, 20} {
		for _, pair := range [][2]scenario{
			{newScenario("en", "yaw bearing", "yaw/NOUN bearing/NOUN", freq), newScenario("en", "important reason", "important/ADJ reason/NOUN", freq)},
			{newScenario("zh", "离心 泵", "离心/NOUN 泵/NOUN", freq), newScenario("zh", "我国 企业", "我国/NOUN 企业/NOUN", freq)},
		} {
			pair[1].outsideFreq = freq
			term, free := pair[0].classify(t), pair[1].classify(t)
			if term.Confidence < one/2 || free.Confidence >= one/2 || term.Termhood <= free.Termhood || term.IsName {
				t.Errorf("freq %d: %q has %+v, and %q has %+v", freq, pair[0].key, term, pair[1].key, free)
			}
		}
	}
}

func TestProperNounsAreNames(t *testing.T) {
	for _, s := range []scenario{
		newScenario("en", "acme steel corporation", "Acme/PROPN Steel/PROPN Corporation/PROPN", 5),
		newScenario("en", "mary jones", "Mary/PROPN Jones/PROPN", 5),
		newScenario("zh", "华东 钢铁 集团", "华东/PROPN 钢铁/NOUN 集团/NOUN", 5),
		newScenario("es", "banco santander", "Banco/PROPN Santander/PROPN", 5),
	} {
		if actual := s.classify(t); !actual.IsName {
			t.Errorf("%q: %+v, expected a name", s.key, actual)
		}
	}
}

func TestPoorEvidenceLowersTermhood(t *testing.T) {
	for _, language := range []string{"en", "es"} { // es has the generic network
		clean := newScenario(language, "yaw drive", "yaw/NOUN drive/NOUN", 20)
		for name, s := range map[string]scenario{
			"frequent in other domains": {language, clean.key, clean.sentence, 20, 200},
			"copies of one sentence":    {language, clean.key, "a/DET yaw/NOUN drive/NOUN is/AUX so/ADV ./PUNCT", 20, 0},
			"always before one noun":    {language, clean.key, "a#/DET yaw/NOUN drive/NOUN motor/NOUN is/AUX ./PUNCT", 20, 0},
			"never in prose":            {language, clean.key, "a#/DET yaw/NOUN drive/NOUN", 20, 0},
			"source code":               {language, clean.key, "a#/DET yaw/NOUN drive/NOUN =/SYM is#/AUX ./PUNCT", 20, 0},
			"a person":                  {language, clean.key, "so#/SCONJ Yaw/PROPN Drive/PROPN is/AUX ,/PUNCT says/VERB Drive/PROPN ./PUNCT", 20, 0},
		} {
			if actual, limit := s.classify(t).Termhood, clean.classify(t).Termhood; actual >= limit {
				t.Errorf("%s, %s: termhood %g, expected less than %g", language, name, actual, limit)
			}
		}
	}
}

func TestSiteLinkIsBelowTheCut(t *testing.T) {
	if actual := newScenario("zh", "苏州 图集", "苏州/PROPN 图集/NOUN", 20).classify(t); actual.Confidence >= one/2 {
		t.Errorf("prediction = %+v", actual)
	}
}

func TestPagesAreEstimatedForOneLongDocument(t *testing.T) {
	scanner := evidence.NewScanner(candidate.Pattern{Name: candidate.Standard, Language: "en", MinWords: 2, MaxWords: 6})
	scanner.AddTerm("d", "yaw\x01drive", 30)
	page := batchtest.Page{Page: batch.Page{Domain: "d"}}
	for index := range 30 {
		page.Sentences = append(page.Sentences, fmt.Sprintf("a%d/DET yaw/NOUN drive/NOUN", index))
	}
	scanner.Scan(batchtest.New(page))
	for wordCount, expected := range map[int64]int64{1000: 1, 100_000: 20} {
		domain, _ := NewDomain("en", mining.Frequency{Freq: wordCount}, 1)
		if actual := domain.SummarizeContexts(scanner.LoadResult(0, new(evidence.Evidence)), 30).pages; actual != expected {
			t.Errorf("%d words: %d pages, expected %d", wordCount, actual, expected)
		}
	}
}

func TestLiteralsAndPlaceholdersAreCode(t *testing.T) {
	for form, expected := range map[string]bool{"true": true, "value of foo": true, "true north": false, "null hypothesis": false, "food": false} {
		if actual := isCode(form); actual != expected {
			t.Errorf("isCode(%q) = %t, expected %t", form, actual, expected)
		}
	}
}

func TestNetworksMatchTheFeatures(t *testing.T) {
	for _, language := range []string{"en", "zh", "es"} {
		domain, c := newScenario(language, "yaw drive", "yaw/NOUN drive/NOUN", 2).newCandidate(t)
		domain.Classify(c)
		expected := len(domain.features.dense)
		if domain.model == genericModel {
			expected = domain.features.genericEnd
		}
		if actual := domain.network.denseCount; actual != expected {
			t.Errorf("%s: the network has %d dense inputs, expected %d; run scripts/classifier/train", language, actual, expected)
		}
	}
}

func TestExtremeFrequenciesGiveProbabilities(t *testing.T) {
	domain, c := newScenario("en", "yaw drive", "yaw/NOUN drive/NOUN", 100).newCandidate(t)
	domain.size, c.Freq, c.CValue = mining.Frequency{Freq: 1e11, OutsideFreq: 1e12}, 1e9, 1e9
	if actual := domain.Classify(c); actual.Confidence <= 0 || actual.Confidence > one || actual.Termhood <= 0 {
		t.Errorf("prediction = %+v", actual)
	}
}

func TestTruncatedNetworkIsAnError(t *testing.T) {
	if _, err := parseNetwork(englishNetwork[:len(englishNetwork)-1]); err == nil {
		t.Error("expected an error")
	}
}

func TestLexiconIgnoresSegmentationAndScript(t *testing.T) {
	for language, keys := range map[string][2]string{"en": {"contact\x01lens", "contact-lens"}, "zh": {"发动\x01机", "發動機"}} {
		l := modelsByLanguage[language].lexicon
		if first, second := l.findEntry(keys[0]), l.findEntry(keys[1]); first.flags == 0 || first.flags != second.flags {
			t.Errorf("%q: entries %+v and %+v", keys, first, second)
		}
		if actual := l.findEntry("qzxqzxqzx"); actual != (entry{}) {
			t.Errorf("%s: an unknown word has entry %+v", language, actual)
		}
	}
}

func TestDumpHasOneRowForEachCandidate(t *testing.T) {
	directory := t.TempDir()
	domain, c := newScenario("en", "yaw drive", "yaw/NOUN drives/NOUN", 2).newCandidate(t)
	if err := domain.DumpFeatures(directory, "wind", []*Candidate{c, c}); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(directory, "*")) // NAME.features, NAME.txt
	matrix, _ := os.ReadFile(paths[0])
	forms, _ := os.ReadFile(paths[1])
	if expected := 2 * 4 * (len(domain.features.dense) + 2*maxDumpedValues + 2); len(matrix) != expected {
		t.Errorf("the matrix has %d bytes, expected %d", len(matrix), expected)
	}
	if !strings.HasPrefix(string(forms), "wind\t") || !strings.HasSuffix(string(forms), strings.Repeat("\nyaw drives\tyaw\x01drive\t2", 2)+"\n") {
		t.Errorf("forms = %q", forms)
	}
}
