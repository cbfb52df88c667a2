package candidate

import (
	"strings"
	"testing"

	"termsift/internal/nlp/langregistry"
	"termsift/internal/testutil/batchtest"
)

func TestPatterns(t *testing.T) {
	for _, test := range []struct{ pattern, language, tagged, expected string }{
		{Standard, "en", "the/DET soft/ADJ contact/NOUN lens/NOUN", "soft contact|soft contact lens|contact lens"},
		{Standard, "en", "other/ADJ blades/NOUN", ""},
		{Standard, "en", "angle/NOUN of/ADP attack/NOUN in/ADP flight/NOUN", "angle of attack|angle of attack in flight|attack in flight"},
		{Standard, "en", "use/VERB C++/PROPN compilers/NOUN", "C++ compilers"},
		{Standard, "en", "3D/NUM printer/NOUN ,/PUNCT 30/NUM printers/NOUN", "3D printer"},
		{Standard, "en", "=SUM/NOUN cell/NOUN <b>/NOUN", ""},
		{Standard, "en", "www.example.com/PROPN page/NOUN", ""},
		{Standard, "zh", "无/VERB+ 铅/NOUN+ 汽油/NOUN", "无铅|无铅汽油"},
		{Standard, "zh", "三/NUM+ 款/NOUN+ 车型/NOUN", ""},
		{Standard, "zh", "这/DET+ 辆/NOUN+ 混合/VERB+ 动力/NOUN", "混合动力"},
		{Standard, "zh", "车/NOUN+ 内/NOUN+ 空间/NOUN", "车内空间|内空间"},
		{Standard, "zh", "目前/NOUN+ 部分/NOUN+ 车型/NOUN+ 等/NOUN", ""},
		{Standard, "zh", "of/PROPN the/PROPN Windows/PROPN XP/PROPN", "Windows XP"},
		{Standard, "zh", "1.6L/NUM+ 排量/NOUN", "1.6L排量"},
		{Standard, "en", "bread/NOUN and/CCONJ butter/NOUN with/ADP jam/NOUN", "bread and butter|butter with jam"},
		{Standard, "en", "law/NOUN of/ADP the/DET sea/NOUN", "law of the sea"},
		{Standard, "en", "Ohm/PROPN+ 's/PART law/NOUN", "Ohm's law"},
		{Standard, "en", "stage/NOUN 4/NUM cancer/NOUN", "stage 4 cancer"},
		{Standard, "en", "gene/NOUN splicing/VERB ,/PUNCT people/NOUN riding/VERB a/DET bus/NOUN", "gene splicing"},
		{Standard, "en", "an/DET AND/CCONJ gate/NOUN ,/PUNCT THE/DET END/NOUN", "AND gate"},
		{Standard, "en", "ex/ADP vivo/NOUN culture/NOUN", "ex vivo|ex vivo culture"},
		{Standard, "en", "Smith/PROPN et/PROPN al/PROPN", ""},
		{Standard, "en", "CD8/NOUN+ +/SYM cell/NOUN", "CD8+ cell"},
		{Standard, "en", "cost/NOUN+ –/PUNCT+ benefit/NOUN analysis/NOUN", "cost–benefit analysis"},
		{Standard, "en", "Na/PROPN+ +/SYM pump/NOUN ,/PUNCT M.Sc/NOUN+ ./PUNCT degree/NOUN ,/PUNCT ./PUNCT+ csv/NOUN file/NOUN", "Na+ pump|M.Sc. degree|.csv file"},
		{Standard, "zh", "图像/NOUN+ 识别/VERB+ ，/PUNCT+ 公司/NOUN+ 发布/VERB+ 了/AUX", "图像识别"},
		{Standard, "zh", "3/NUM+ 维/NOUN+ 模型/NOUN", "3维|3维模型"},
		{Standard, "zh", "四/NUM+ 轮/NOUN+ 驱动/VERB", "四轮|四轮驱动"},
		{Standard, "zh", "双/NUM+ 离合/NOUN+ 变速箱/NOUN", "双离合|双离合变速箱"},
		{Standard, "en", "quantity/NOUN demanded/VERB is/AUX low/ADJ", "quantity demanded"},
		{Standard, "en", "very/ADV selectively/ADV permeable/ADJ membrane/NOUN", "selectively permeable membrane|permeable membrane"},
		{Standard, "zh", "有/VERB+ 转/VERB+ 基因/NOUN+ 食品/NOUN", "转基因|转基因食品|基因食品"},
		{Standard, "zh", "应变/NOUN+ 率/VERB+ ，/PUNCT+ 后/ADP+ 处理/NOUN+ ，/PUNCT+ 权利/NOUN+ 与/CCONJ+ 义务/NOUN", "应变率|后处理|权利与义务"},
		{Standard, "zh", "这/DET+ 台机/NOUN+ 性能/NOUN", ""},
		{Standard, "fr", "énergie/NOUN solaire/ADJ", "énergie solaire"},
		{Paper, "en", "quickly/ADV go/VERB to/ADP town/NOUN 42/NOUN", "quickly go to town|go to town"},
	} {
		b := batchtest.New(batchtest.Page{Sentences: []string{test.tagged, "next/NOUN"}})
		finder := Pattern{test.pattern, test.language, 2, 6}.NewFinder(b)
		var found []string
		for start := range b.Tokens {
			for n, lengths := 2, finder.FindLengths(uint32(start)); lengths.HasLongerThan(n - 1); n++ {
				if lengths.Has(n) {
					found = append(found, b.Text(b.Tokens[start:start+n]))
				}
			}
		}
		if actual := strings.Join(found, "|"); actual != test.expected {
			t.Errorf("%s returned %q, expected %q", test.tagged, actual, test.expected)
		}
	}
}

func TestFunctionWordsAreNonCollocates(t *testing.T) {
	for word, expected := range map[string]bool{"last": true, "在": true, "其他": true, "have": false, "防": false, "strong": false} {
		if langregistry.IsNonCollocate(word) != expected {
			t.Errorf("%s: expected %v", word, expected)
		}
	}
}
