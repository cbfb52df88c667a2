package zh

import (
	"strings"
	"testing"

	"termsift/internal/nlp"
	"termsift/internal/nlp/analyzer"
)

func TestDictionaryWordsStayWhole(t *testing.T) {
	model, err := Language.LoadModel()
	if err != nil {
		t.Fatal(err)
	}
	a := analyzer.New(model, analyzer.Options{})
	for text, expected := range map[string]string{
		"市场进一步扩大。":      "进一步/ADV",
		"市場進一步擴大。":      "進一步/ADV",
		"销量同比增长。":       "同比/ADV",
		"这款车堪称完美。":      "堪称/VERB",
		"随着时间推移，价格下降了。": "随着/ADP",
		"两款车的价格差不多。":    " 差不多/",
		"人才对企业至关重要。":    " 至关重要/",
		"国内乘用车市场继续增长。":  " 乘用车/NOUN 市场/",
		"他们的合作一帆风顺。":    " 一帆风顺/",
		"上海大众推出了新车。":    "上海/PROPN 大众/",
		"我们必须保护知识产权。":   "知识/NOUN 产权/NOUN",
		"他在一家科技有限公司工作。": " 公司/NOUN",
		"只有一个人。":        "个/NOUN 人/NOUN",
	} {
		var actual strings.Builder
		a.Analyze(text, func(sentence []nlp.Word) {
			for _, word := range sentence {
				wordType := a.Vocabulary().Types[word.Type]
				actual.WriteString(" " + wordType.Form + "/" + wordType.Tag.String())
			}
		})
		if !strings.Contains(actual.String(), expected) {
			t.Errorf("analysis = %q, expected it to contain %q", actual.String(), expected)
		}
	}
}

func TestIsDictionaryWord(t *testing.T) {
	for word, expected := range map[string]bool{"发动机": true, "發動機": true, "知识产权": true, "进一步": true, "我国汽车": false, "": false, "engine": false} {
		if IsDictionaryWord(word) != expected {
			t.Errorf("IsDictionaryWord(%q) = %v", word, !expected)
		}
	}
}

func TestSimplifyKeepsSimplifiedCharacters(t *testing.T) {
	for text, expected := range map[string]string{"這麼": "这么", "这么": "这么", "著名": "著名", "乾隆": "乾隆", "以後": "以后", "電動汽車": "电动汽车"} {
		if actual := Simplify(text); actual != expected {
			t.Errorf("Simplify(%q) = %q, expected %q", text, actual, expected)
		}
	}
}
