package translation

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"termsift/internal/corpus/decode"
)

type readFunction func(io.Reader, func(Unit) error) error

const (
	sampleTMX = `<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="zh-CN"/><body>
<tu><prop type="x">note</prop><tuv xml:lang="EN-US"><seg>A <bpt i="1">&lt;b></bpt>so<hi>lar</hi><ept i="1">&lt;/b></ept> panel<ph>{1}</ph>works</seg></tuv>
<tuv xml:lang="zh-TW"><seg>太陽能板</seg></tuv><tuv xml:lang="zh_CN"><seg>太阳<ph/>能板</seg></tuv></tu>
<tu><tuv lang="en"><seg><![CDATA[R&D <b>costs</b>]]></seg></tuv></tu></body></tmx>`
	sampleXLIFF1 = `<xliff version="1.2"><file source-language="en" target-language="zh-Hans"><body>
<trans-unit id="1"><source>Open <g id="1">the</g> valve</source><seg-source><mrk>Open the valve</mrk></seg-source><target><mrk>打开阀门</mrk></target>
<alt-trans><source>Old</source><target>旧</target></alt-trans><note>note</note></trans-unit>
<trans-unit id="2"><source>Pending</source><target state="needs-translation">Pending</target></trans-unit></body></file></xliff>`
	sampleXLIFF2 = `<xliff version="2.0" srcLang="zh" trgLang="en"><file><unit><originalData><data id="d">code</data></originalData>
<segment><source>打开<pc id="1">阀门</pc></source><target>Open the <sc id="2"/>valve</target></segment><ignorable><source>x</source></ignorable>
<segment><source>关闭</source><target/></segment></unit></file></xliff>`
	samplePO = `msgid ""
msgstr "Language: zh_CN\n"

#, fuzzy
msgid "Unsure"
msgstr "不确定"
msgctxt "menu"
msgid "_Open file"
msgstr "打开文件(_O)"

#, fuzzy
#~ msgid "Obsolete"
#~ msgstr "过时"

msgid "%d \"heat "
"pump\" at 50% of load"
msgid_plural "%d heat pumps"
msgstr[0] "{count}个热泵"
` + "\nmsgid \"A :term:`context manager <cm>` and ``code``\"\nmsgstr \"\"\n"
)

func TestUnitsHaveBothSides(t *testing.T) {
	for name, test := range map[string]struct {
		read     readFunction
		input    string
		expected []string // source language|English|Chinese
	}{
		"TMX":       {ReadTMX, sampleTMX, []string{"zh|A solar panel works|太阳能板", "en|R&D costs|"}},
		"XLIFF 1.2": {ReadXLIFF, sampleXLIFF1, []string{"en|Open the valve|打开阀门", "en|Pending|"}},
		"XLIFF 2.0": {ReadXLIFF, sampleXLIFF2, []string{"zh|Open the valve|打开阀门", "zh||关闭"}},
		"PO": {ReadPO, samplePO, []string{
			"en|Unsure|", "en|Open file|打开文件", `en|"heat pump" at 50% of load|个热泵`, "en|A context manager and `code`|",
		}},
	} {
		var actual []string
		err := test.read(strings.NewReader(test.input), func(unit Unit) error {
			actual = append(actual, unit.SourceLanguage+"|"+unit.Texts["en"]+"|"+unit.Texts["zh"])
			return nil
		})
		if err != nil || !slices.Equal(actual, test.expected) {
			t.Errorf("%s: units = %q, %v; expected %q", name, actual, err, test.expected)
		}
	}
}

func TestTruncatedXMLIsAnError(t *testing.T) {
	err := ReadTMX(strings.NewReader(sampleTMX[:len(sampleTMX)/2]), func(Unit) error { return nil })
	if !errors.Is(err, decode.ErrTruncated) {
		t.Errorf("error = %v, expected %v", err, decode.ErrTruncated)
	}
}

func TestEntitiesAreNotExpanded(t *testing.T) {
	const input = `<!DOCTYPE tmx [<!ENTITY a "expanded"><!ENTITY b SYSTEM "entity.txt">]><tmx><tu><tuv lang="en"><seg>&a; &b;</seg></tuv></tu></tmx>`
	var actual string
	err := ReadTMX(strings.NewReader(input), func(unit Unit) error { actual = unit.Texts["en"]; return nil })
	if err != nil || actual != "&a; &b;" {
		t.Errorf("text = %q, %v; expected the references unchanged", actual, err)
	}
}

func fuzzReader(f *testing.F, read readFunction, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		_ = read(strings.NewReader(input), func(unit Unit) error {
			for language, text := range unit.Texts {
				if language == "" || text == "" || !utf8.ValidString(text) {
					t.Errorf("Texts[%q] = %q", language, text)
				}
			}
			return nil
		})
	})
}

func FuzzTMX(f *testing.F)   { fuzzReader(f, ReadTMX, sampleTMX) }
func FuzzXLIFF(f *testing.F) { fuzzReader(f, ReadXLIFF, sampleXLIFF1, sampleXLIFF2) }
func FuzzPO(f *testing.F)    { fuzzReader(f, ReadPO, samplePO) }
