package labels

import (
	"slices"
	"strings"
	"testing"
)

func TestScanWordList(t *testing.T) {
	for content, expected := range map[string]string{
		"No,Word\n1,fuel cell\n2,云计算\n":                         "fuel cell/ 云计算/",
		"Glossary\n\n序号；\n序号;词语;词性\n1;云计算;n\n;;\n2;\"a; b\";\n": "云计算/n a; b/",
		"Nr\tBegriff\n1\tfuel cell\n2\theat pump\n":             "Begriff/ fuel cell/ heat pump/",
		"T-001,fuel cell\nT-002,heat pump\n":                    "fuel cell/ heat pump/",
		"云计算,5,n\n上海大众,9,nt\n机器学习\n":                            "云计算/n 上海大众/nt 机器学习/",
		"云计算，cloud computing\n热泵，heat pump\n":                   "云计算/ 热泵/",
		"ID,English,Chinese\n1,heat pump,热泵\n":                  "heat pump/ 热泵/",
		"fuel cell, heat pump, black hole\n":                    "fuel cell/ heat pump/ black hole/",
		`<?xml version="1.0" encoding="UTF-16"?><martif><tig><term>R&amp;D <hi>cost</hi></term><termNote>noun</termNote></tig></martif>`: "R&D cost/",
		"Term\tDefinition\nkey\ta tool\npump\ta machine\n":  "key/ pump/",
		"English,Chinese\nheat pump,热泵\n":                   "heat pump/ 热泵/",
		"Lfd\tWord\n1\tpump\n2\tvalve\n":                    "pump/ valve/",
		"Client,Acme,May\nDomain,Term,Note\nauto,'=pump,\n": "=pump/",
		"pump\t泵\nword\t词\nvalve\t阀\n":                      "plain",
		"word\nfuel cell\n":                                 "plain",
		"word\t5\tn\n云计算\t3\tn\n":                           "plain",
		"<b> tag\n[sic]\n":                                  "plain",
		"<tmx><tu/></tmx>":                                  "no <term> element",
		"<tbx><term>a</tbx>":                                "not a valid TBX file",
		`["fuel cell"]`:                                     "not a word list",
		"No,Word\n1,\n2,\n":                                 "column 2 is empty",
	} {
		var terms []string
		isStructured, err := ScanWordList(content, func(term, tag string) { terms = append(terms, term+"/"+tag) })
		actual := strings.Join(terms, " ")
		if !isStructured {
			actual = "plain"
		}
		if err == nil && actual != expected || err != nil && !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: actual %q and %v, expected %q", content, actual, err, expected)
		}
	}
}

func TestEntryThatIsColumnNameLosesNoLine(t *testing.T) {
	for _, delimiter := range []string{"\t", ",", ";"} {
		for _, entry := range []string{"word|Wort", "key|n", "term|术语", "钥匙|key", "english|英语", "words|word", "key|a 5\" tool", "lock|bolt, word, term"} {
			for _, others := range []string{"pump|Pumpe valve|Ventil piston|Kolben", "pump valve piston|Kolben gear|Rad shaft|Welle"} {
				for index := range 4 {
					lines := slices.Insert(strings.Fields(others), index, entry)
					if delimiter != "\t" && (strings.Contains(entry, ",") || !strings.HasPrefix(others, "pump|")) {
						continue
					}
					content := strings.ReplaceAll(strings.Join(lines, "\n"), "|", delimiter)
					set, err := ReadExcluded(content)
					for _, line := range lines {
						if term, _, _ := strings.Cut(line, "|"); err != nil || !set.Has("", term) {
							t.Errorf("%q: %q is lost: %v", content, term, err)
						}
					}
				}
			}
		}
	}
}
