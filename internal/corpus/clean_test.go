package corpus

import (
	"strings"
	"testing"
)

func TestCleanText(t *testing.T) {
	for text, expected := range map[string]string{
		"a&nbsp;b&nbspc&amp;nbsp;d":     "a b c d",
		"&lt;b&gt; &#x4E2D;&#25991;":    "<b> 中文",
		"R&D &amp; ?a&copy=1 &notable;": "R&D & ?a&copy=1 &notable;",
		"\x1b[1;32mgreen\x1b[0m":        "green",
		"padded\x00\x00\x00":            "padded",
		"ze\u200bro\ufeff hy\u00adphen": "zero hyphen",
		"一段\ue40c二段":                    "一段\n\n二段",
		"a\r\nb\rc\td":                  "a\nb\nc\td",
		"“引号”，—…":                       "“引号”，—…",
	} {
		if actual := cleanText(text); actual != expected {
			t.Errorf("cleanText(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestOtherLanguages(t *testing.T) {
	const (
		german   = "Die Regierung hat am Montag beschlossen, dass die neuen Regeln für alle Unternehmen gelten sollen, die mehr als fünfzig Mitarbeiter beschäftigen. Nach Angaben des Ministeriums werden sie im nächsten Jahr in Kraft treten. "
		japanese = "政府は月曜日に、新しい規則が五十人以上の従業員を雇っているすべての企業に適用されることを決定しました。来年から施行される予定です。"
		mixed    = "使用 kubectl apply 命令部署 Deployment 和 Service，然后通过 kubectl get pods --all-namespaces 查看 Pod 的状态，确认 readinessProbe 和 livenessProbe 都已经通过。"
		list     = "Machine learning, neural networks, gradient descent, support vector machines, decision trees, random forests, feature selection, cross validation, training data, loss functions, hidden layers"
	)
	english, chinese := loadExamples("en")[0].Text, loadExamples("zh")[0].Text
	for _, testCase := range []struct{ text, keptIn string }{
		{english, "en"}, {chinese, "zh"}, {german, ""}, {japanese, ""}, {mixed, "zh"}, {list, "en"}, {"Guten Tag", "en zh"}, {"标题", "zh"},
	} {
		for _, language := range []string{"en", "zh"} {
			pages, stats := fileSet{"a.txt": testCase.text}.readPages(t, Options{Language: language})
			if kept := len(pages) == 1; kept != strings.Contains(testCase.keptIn, language) || kept == (stats.Skipped[OtherLanguage] == 1) {
				t.Errorf("%.30s in %s: actual %d pages and %v", testCase.text, language, len(pages), stats.Skipped)
			}
		}
	}
}

func TestDetectLanguage(t *testing.T) {
	for _, expected := range []string{"en", "zh"} {
		for _, input := range []string{"../../examples/" + expected, fileSet{"a.conllu": formatCoNLLU(loadExamples(expected))}.writeToTempDir(t)} {
			if actual, err := must(List(t.Context(), []string{input}, "")).DetectLanguage(t.Context(), Options{}); actual != expected {
				t.Errorf("%s: actual %q and %v", input, actual, err)
			}
		}
	}
}

func TestDomainIsNormalizedToNFC(t *testing.T) {
	if actual := normalizeDomain(" cafe\u0301\n"); actual != "caf\u00e9" {
		t.Errorf("actual %+q", actual)
	}
}
