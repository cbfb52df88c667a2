package tokenizer

import (
	"strings"
	"testing"
)

// assertTokens compares tokens, with spaces between them and " / " between sentences.
func assertTokens(t *testing.T, unspaced bool, cases map[string]string) {
	t.Helper()
	for text, expected := range cases {
		s := Scanner{Text: text, Unspaced: unspaced, Abbreviations: map[string]bool{"Dr.": true}}
		var sentences []string
		for tokens := s.NextSentence(nil); len(tokens) > 0; tokens = s.NextSentence(nil) {
			var sentence []string
			for _, token := range tokens {
				sentence = append(sentence, text[token.Start:token.End])
			}
			sentences = append(sentences, strings.Join(sentence, " "))
		}
		if actual := strings.Join(sentences, " / "); actual != expected {
			t.Errorf("%q\n  actual %s\nexpected %s", text, actual, expected)
		}
	}
}

func TestTokens(t *testing.T) {
	assertTokens(t, false, map[string]string{
		"":                                     "",
		" \n\t":                                "",
		"COVID-19, R&D (C++) 1,000.5 at 10:30": "COVID-19 , R&D ( C++ ) 1,000.5 at 10:30",
		"see http://a.com/b_(c), www.d.org/e.": "see http://a.com/b_(c) , www.d.org/e .",
		"mail a.b+c@d.com<br/>now":             "mail a.b+c@d.com <br/> now",
		"naïve cafe\u0301—yes...no?!":          "naïve cafe\u0301 — yes ... no ?!",
	})
	assertTokens(t, true, map[string]string{
		"ＡＢ型1.6L车涨5%":      "ＡＢ 型 1.6L 车 涨 5%",
		"见www.a.cn/b网站":    "见 www.a.cn/b 网 站",
		"2005-2006年的SK-II": "2005 - 2006 年 的 SK-II",
	})
}

func TestSentences(t *testing.T) {
	assertTokens(t, false, map[string]string{
		`Dr. J. Lee left. "Why?" he asked. Go!`: `Dr. J. Lee left . / " Why ? " he asked . / Go !`,
		"one cell\tanother cell | a third":      "one cell / another cell | / a third",
		"wind speed     rotor size":             "wind speed / rotor size",
		"a paragraph\r\n \r\nanother one.":      "a paragraph / another one .",
	})
	assertTokens(t, true, map[string]string{
		"他说：“好。”我走了！真的？": "他 说 ： “ 好 。 ” / 我 走 了 ！ / 真 的 ？",
		"首页 新闻　汽车\t价格":   "首 页 / 新 闻 / 汽 车 / 价 格",
		"使用 TiDB 集群":     "使 用 TiDB 集 群",
	})
}

func TestWrappedLinesAndHeadings(t *testing.T) {
	assertTokens(t, false, map[string]string{
		"The committee has approved the new wind\nturbine that was built last year in New\r\nYork by a small firm.": "The committee has approved " +
			"the new wind turbine that was built last year in New York by a small firm .",
		"Wind energy\nTurbines make power from the wind.":                          "Wind energy / Turbines make power from the wind .",
		"The Future of Offshore Wind Energy in Europe\nTurbines make power today.": "The Future of Offshore Wind Energy in Europe / Turbines make power today .",
		"Bring these things along with you today\n- a tent\n- a map.":              "Bring these things along with you today / - a tent / - a map .",
		"wind speed\nrotor size\nblade pitch":                                      "wind speed / rotor size / blade pitch",
	})
	spaced := func(text string) string { return strings.Join(strings.Split(text, ""), " ") }
	assertTokens(t, true, map[string]string{
		"这家公司去年生产的小型汽车发动\n机很受欢迎，今年的产量还会继续\n增长。": spaced("这家公司去年生产的小型汽车发动机很受欢迎，今年的产量还会继续增长。"),
		"汽车新闻\n这家公司去年生产了很多汽车。":                  spaced("汽车新闻/这家公司去年生产了很多汽车。"),
	})
}
