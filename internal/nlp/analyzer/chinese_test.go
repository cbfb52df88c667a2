package analyzer

import (
	"testing"

	"termsift/internal/nlp/conllu"
)

func TestChineseGranularity(t *testing.T) {
	assertAnalysesContain(t, New(loadBuiltInModel(t, "zh"), Options{}), formatForm, map[string]string{
		"上海大众今年推出了新车。":     "上海 大众",
		"这台发动机的最大扭矩很大。":    "发动机 的 最大 扭矩",
		"索尼爱立信发布了新手机。":     "索尼 爱立信",
		"这里是国家级风景名胜区。":     "风景 名胜区",
		"他在一家科技有限公司工作。":    "有限 公司",
		"我们必须保护知识产权。":      "知识 产权",
		"马自达的销量超过了一汽丰田。":   "马自达 的 销量 超过 了 一汽 丰田",
		"长安福特马自达在南京建了新工厂。": "福特 马自达",
	})
}

func TestMixedScript(t *testing.T) {
	a := New(loadBuiltInModel(t, "zh"), Options{})
	assertAnalysesContain(t, a, formatForm, map[string]string{
		"他开了一个A股账户。":         "A股 账户",
		"运营商正在建设3G网络。":       "3G 网络",
		"这款车的1.6L排量够用。":      "1.6L 排量",
		"我喜欢SK-II和5W-30机油。":  "SK-II 和 5W-30 机油",
		"他用C++写了WindowsXP程序": "C++ 写 了 WindowsXP 程序",
	})
	assertAnalysesContain(t, a, formatFormAndTag, map[string]string{
		"他在Google工作。":   "Google/PROPN",
		"我们使用Linux系统。":  "Linux/PROPN",
		"这是Nokia的新款手机。": "Nokia/PROPN",
	})
	for _, row := range analyzeToRows(a, "请看K线图")[0][1:] {
		if newTagSet(row.Tag)&contentTags == 0 {
			t.Errorf("K线图 cannot be a term: %s", formatAnalysis(a, "请看K线图", formatFormAndTag))
		}
	}
}

func TestFullWidthMatchesASCII(t *testing.T) {
	a := New(loadBuiltInModel(t, "zh"), Options{})
	assertAnalysesContain(t, a, formatKeyAndTag, map[string]string{
		"这款ＳＵＶ有１．６Ｌ排量，支持３Ｇ网络和Ａ股交易。": formatAnalysis(a, "这款SUV有1.6L排量，支持3G网络和A股交易。", formatKeyAndTag),
	})
}

func TestTraditionalIsReadAsSimplified(t *testing.T) {
	a := New(loadBuiltInModel(t, "zh"), Options{Parse: true})
	formatStructure := func(row conllu.Row) string {
		return string(rune('0'+len(row.Form)/3)) + row.Tag.String() + row.Relation.String() + string('a'+row.Head)
	}
	assertAnalysesContain(t, a, formatStructure, map[string]string{
		"這臺發動機的體積很小，我們認為它會改變電動汽車產業。": formatAnalysis(a, "这台发动机的体积很小，我们认为它会改变电动汽车产业。", formatStructure),
	})
	assertAnalysesContain(t, a, formatForm, map[string]string{"我們必須保護知識產權。": "我們 必須 保護 知識 產權 。"})
}
