package corpus

import "testing"

func TestSplitLanguageTag(t *testing.T) {
	for name, expected := range map[string][2]string{
		"en/law/a.txt":         {"en", "law/a.txt"},
		"law/zh-CN/a.txt":      {"zh", "law/a.txt"},
		"guide.en.pdf":         {"en", "guide.pdf"},
		"guide.zh-cn.txt.gz":   {"zh", "guide.txt.gz"},
		"Guide_EN.docx":        {"en", "Guide.docx"},
		"guide (Chinese).docx": {"zh", "guide.docx"},
		"合同（英文版）.docx":         {"en", "合同.docx"},
		"zh_guide.md":          {"zh", "guide.md"},
		"garden/kitchen.txt":   {"", "garden/kitchen.txt"},
		"engine.txt":           {"", "engine.txt"},
	} {
		if language, untagged := splitLanguageTag(name); [2]string{language, untagged} != expected {
			t.Errorf("splitLanguageTag(%q) = %q, %q, expected %q", name, language, untagged, expected)
		}
	}
}

func TestSelectParagraphs(t *testing.T) {
	const text = "The pump is quiet.\n水泵很安静。\n\n请运行 kubectl\napply\n\nIt uses little power."
	for language, expected := range map[string]string{"en": "The pump is quiet.\n\nIt uses little power.", "zh": "水泵很安静。\n\n请运行 kubectl\napply"} {
		if actual := selectParagraphs(text, language); actual != expected {
			t.Errorf("selectParagraphs(%s) = %q, expected %q", language, actual, expected)
		}
	}
}
