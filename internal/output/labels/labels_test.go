package labels

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const marksFile = "list\tdomain\tterm\tkey\tverdict\n" +
	"terms\tauto\t最大扭矩\t最大 扭矩\taccept\n" +
	"terms\tauto\t'=cmd tools\t'=cmd tool\treject\n" +
	"obj\t\traise taxes\traise tax\treject\n"

func TestReadAcceptsSpreadsheetVariants(t *testing.T) {
	expected := []Label{
		{Terms, "auto", "最大扭矩", "最大 扭矩", true},
		{Terms, "auto", "=cmd tools", "=cmd tool", false},
		{"obj", "", "raise taxes", "raise tax", false},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(marksFile)
	for name, content := range map[string]string{
		"as saved":        marksFile,
		"byte-order mark": "\ufeff" + marksFile,
		"UTF-16":          utf16,
		"CR":              strings.ReplaceAll(marksFile, "\n", "\r"),
		"commas":          strings.ReplaceAll(marksFile, "\t", ","),
		"semicolons":      "My marks;;\r\n\r\n" + strings.ReplaceAll(marksFile, "\t", "; ") + ";;;;\n",
		"capitalized":     strings.NewReplacer("verdict", `"Verdict"`, "accept", "Accepted").Replace(marksFile),
		"typed verdicts":  strings.NewReplacer("accept", "１", "reject", "否").Replace(marksFile),
		"undecided row":   marksFile + "terms\tauto\tx y\tx y\t\n",
	} {
		if actual, err := Read(content); err != nil || !slices.Equal(actual, expected) {
			t.Errorf("%s: actual %v, %v", name, actual, err)
		}
	}
}

func TestReadReportsErrorCause(t *testing.T) {
	for content, expected := range map[string]string{
		"contact lens\n": "not a marks file",
		"title\n" + marksFile + "terms\t\ta\ta\tok?": `line 6: the verdict is "ok?"`,
		marksFile + "verbs\t\ta\ta\taccept":          `line 5: the list is "verbs"`,
		marksFile + "terms\t\t\t\taccept":            "line 5: the row has a verdict but no term",
		marksFile + "terms\t\t\"a\ta\taccept\n":      "line 5",
		strings.Repeat("a\x00", 9):                   "save the file as UTF-8",
	} {
		if _, err := Read(content); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual %v, expected %s", err, expected)
		}
	}
}

func TestReadExcluded(t *testing.T) {
	for _, test := range []struct {
		name, content, domain string
		included, omitted     []string
	}{
		{"marks", marksFile, "auto", []string{"=cmd tool"}, []string{"最大 扭矩", "raise tax"}},
		{"marks of another domain", marksFile, "it", nil, []string{"=cmd tool"}},
		{"a later label overrides", marksFile + "terms\tauto\t\t=cmd tool\taccept", "auto", nil, []string{"=cmd tool"}},
		{"plain list", "\ufeffContact Lens\r\n\r\n Windows 7 \nheart-rate monitor\tHerzfrequenzmesser\n\"ＧＰＳ unit\",\n", "it",
			[]string{"contact lens", "windows 7", "heart rate monitor", "gps unit"}, []string{"contact", "windows", ""}},
		{"jieba", "机器学习 120 n\n云计算 5\n上海大众 nz\n最大扭矩\nEdu Trust认证 2000\n风景名胜区\t3\tn\n", "it",
			[]string{"机器 学习", "云 计算", "上海 大众", "最大 扭矩", "edu trust 认证", "风景 名胜区"}, []string{"机器"}},
		{"glossary", "术语,英文\n最大扭矩,peak torque\n\n\"fuel cell\",\"燃料电池, 电堆\"\n", "it", []string{"最大 扭矩", "fuel cell"}, []string{"peak torque"}},
		{"a comma in one term", "heart failure, congestive\nstroke volume\n", "it", []string{"stroke volume"}, []string{"heart failure"}},
		{"exported table", "domain,rank,term,key\nauto,1,Fuel cells,fuel cell\n", "it", []string{"fuel cell"}, []string{"auto"}},
	} {
		set, err := ReadExcluded(test.content)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		for _, term := range slices.Concat(test.included, test.omitted) {
			if actual := set.Has(test.domain, term); actual != slices.Contains(test.included, term) {
				t.Errorf("%s: Has(%q) = %v in %v", test.name, term, actual, slices.Collect(maps.Values(set)))
			}
		}
	}
}
