package analyzer

import (
	"slices"
	"strings"
	"testing"

	"termsift/internal/nlp"
)

func TestDictionaryLines(t *testing.T) {
	for line, expected := range map[string]dictionaryWord{
		"云计算":                 {"云计算", 0},
		"云计算 5":               {"云计算", 0},
		"创新办 3 i":             {"创新办", newTagSet(nlp.NOUN)},
		"凱特琳 nz":              {"凱特琳", newTagSet(nlp.NOUN)},
		"李小福 2 nr":            {"李小福", newTagSet(nlp.PROPN)},
		"云计算 5 mytag":         {"云计算", 0},
		"云计算　5　n":             {"云计算", newTagSet(nlp.NOUN)},
		"云计算\r":               {"云计算", 0},
		"Edu Trust认证 2000":    {"Edu Trust认证", 0},
		"heart failure":       {"heart failure", 0},
		"New  York PROPN":     {"New York", newTagSet(nlp.PROPN)},
		"Windows 10\tPROPN":   {"Windows 10", newTagSet(nlp.PROPN)},
		"vitamin d\t":         {"vitamin d", 0},
		"vitamin d":           {"vitamin d", 0},
		"Model X":             {"Model X", 0},
		"easy_install 3 eng":  {"easy_install", newTagSet(nlp.NOUN)},
		"# comment\n\nC# 3 n": {"C#", newTagSet(nlp.NOUN)},
	} {
		if d, err := ReadDictionary(line); err != nil || !slices.Equal(slices.Collect(d.iterateWords), []dictionaryWord{expected}) {
			t.Errorf("%q: actual %v, %v; expected %v", line, d, err, expected)
		}
	}
}

func TestEmptyDictionaryIsRejected(t *testing.T) {
	for text, expected := range map[string]string{"": "no words", "# only this\n": "no words"} {
		if _, err := ReadDictionary(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: actual %v, expected %q", text, err, expected)
		}
	}
}

func TestDictionaryWordsAreNotSplit(t *testing.T) {
	d, err := ReadDictionary("知识产权 n\n知识\n上海大众 9 nt\nEdu Trust认证\nnew york PROPN\nwell-known ADJ\nC/C++ PROPN\ncat VERB\n")
	if err != nil {
		t.Fatal(err)
	}
	assertAnalysesContain(t, New(loadBuiltInModel(t, "zh"), Options{Dictionary: d}), formatFormAndTag, map[string]string{
		"保护知识产权。":   "知识产权/NOUN",
		"保護知識產權。":   "知識產權/NOUN",
		"他在上海大众工作。": "上海大众/PROPN",
	})
	assertAnalysesContain(t, New(loadBuiltInModel(t, "zh"), Options{Dictionary: d}), formatForm, map[string]string{
		"通过ＥＤＵ trust认证了": "通过 ＥＤＵ trust认证 了",
		"知识\n\n产权":       "知识 | 产权",
	})
	assertAnalysesContain(t, New(loadBuiltInModel(t, "en"), Options{Dictionary: d}), formatFormAndTag, map[string]string{
		"A well-known firm in NEW  YORK uses C/C++.": "well-known/ADJ firm/NOUN in/ADP NEW YORK/PROPN uses/VERB C/C++/PROPN",
		"The catalogue is long.":                     "catalogue/NOUN",
		"We love New York's parks.":                  "New York/PROPN 's/PART",
	})
}
