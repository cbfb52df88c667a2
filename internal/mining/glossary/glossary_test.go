package glossary

import (
	"strings"
	"testing"
)

func TestChooseHeadword(t *testing.T) {
	for _, testCase := range []struct {
		key      string
		forms    []Form
		expected string
	}{
		{"heat pump", []Form{{"heat pumps", 9}, {"Heat Pump", 2}}, "heat pump"},
		{"heat pump", []Form{{"Heat Pump", 5}, {"heat pump", 2}}, "heat pump"},
		{"civil right", []Form{{"civil rights", 90}, {"civil right", 1}}, "civil rights"},
		{"sale tax", []Form{{"sales taxes", 5}, {"sales tax", 3}}, "sales tax"},
		{"point of sale", []Form{{"points of sale", 5}, {"point of sale", 3}}, "point of sale"},
		{"dutch oven", []Form{{"Dutch oven", 9}, {"dutch oven", 1}}, "Dutch oven"},
		{"热 泵", []Form{{"热泵", 3}}, "热泵"},
	} {
		if actual := ChooseHeadword(testCase.key, testCase.forms); actual != testCase.expected {
			t.Errorf("%v: actual %q, expected %q", testCase.forms, actual, testCase.expected)
		}
	}
}

func TestFindAbbreviation(t *testing.T) {
	for sentence, expected := range map[string]string{
		"Use |server-side rendering| (SSR) here.": "SSR",
		"SSR (|server-side rendering|) is fast.":  "SSR",
		"Two |virtual machines| (VMs) run.":       "VM",
		"The |rate of return| (RR) fell.":         "RR",
		"A |large language model| (LM) runs.":     "",
		"A language |model| (LM) runs.":           "",
		"The |heat pump| (Figure) hums.":          "",
		"使用|服务端渲染|（简称 SSR）。":                      "SSR",
		"|北京大学|（以下简称“北大”）":                        "北大",
		"|北京大学|（以下简称“学校”）":                        "",
		"|雅绅特|（ACCENT）":                           "",
		"|默认开启|（ON）":                              "",
		"|防抱死系统|（ABS）":                            "ABS",
		"|虚拟机|（Machine）":                          "",
	} {
		parts := strings.Split(sentence, "|")
		if actual := FindAbbreviation(parts[0], parts[1], parts[2], false); actual != expected {
			t.Errorf("%s: actual %q, expected %q", sentence, actual, expected)
		}
	}
	if actual := FindAbbreviation("电子", "制动力分配", "（EBD）", true); actual != "" {
		t.Errorf("the end of a longer term got the abbreviation %q", actual)
	}
}

func TestClassifyDefinition(t *testing.T) {
	for sentence, expected := range map[string]DefinitionKind{
		"| refers to the rise of prices over time.":   Explicit,
		"A | (HP) is a device that moves heat.":       Generic,
		"| are proteins that speed up reactions.":     Generic,
		"The | is the organ that filters the blood.":  Definite,
		"A | is a good choice that many people make.": NotDefinition,
		"In winter a | is a device that moves heat.":  NotDefinition,
		"A | is a device.":                            NotDefinition,
		"所谓|，是指把热量从低温处移走的装置。":                         Explicit,
		"|是一种转移热量的装置。":                                Generic,
		"|是一种非常受欢迎的装置。":                               NotDefinition,
		"|是指导我们工作的重要文件。":                              NotDefinition,
	} {
		before, after, _ := strings.Cut(sentence, "|")
		if actual := ClassifyDefinition(before, after); actual != expected {
			t.Errorf("%s: actual %d, expected %d", sentence, actual, expected)
		}
	}
}
