package corpus

import (
	"fmt"
	"testing"

	"termsift/internal/corpus/decode"
)

func TestTheMostSpecificRuleWins(t *testing.T) {
	rules := must(parseRules("*.example.com news\n*.example.com/cars auto\nit.example.com it\nit.example.com/cars/old history\n*.b.example.com b\n"))
	for url, expected := range map[string]string{
		"http://example.com":                       "news",
		"HTTPS://WWW.a.Example.com:8080/Cars?page": "auto",
		"http://a.example.com/carsick":             "news",
		"it.example.com/cars/new":                  "it",
		"http://it.example.com/cars/old/1.html":    "history",
		"http://a.b.example.com/cars":              "b",
		"http://notexample.com/":                   "",
		"http://example.com@other.org/":            "",
		"":                                         "",
	} {
		if actual := rules.findDomain(splitURL(url)); actual != expected {
			t.Errorf("%s: actual %q, expected %q", url, actual, expected)
		}
	}
}

func TestRuleFileDialects(t *testing.T) {
	const expected = "map[*.b.com:[{/x it news}] a.com:[{ 汽车}]]"
	for _, content := range []string{
		"a.com 汽车\n*.b.com/x it news",
		decode.ByteOrderMark + "# rules\r\n\r\n http://www.A.com/\t汽车  # cars\r\n.b.com/x/*\u3000it news\r\n",
		"Host;Domain;\n;;\n\"a.com\";\"汽车\";\n*.b.com/x;it news;\n",
		"Our rules,,\nDomain,Remarks,URL\n汽车,\"a, b\",a.com\nit news,,*.b.com/x\n",
		encodeText(decode.ByteOrderMark+"a.com,汽车\r*.b.com/x,it news\r", "utf-16le"),
	} {
		rules, err := ReadRules(t.Context(), fileSet{"rules": content}.writeToTempDir(t)+"/rules")
		if actual := fmt.Sprint(rules); actual != expected {
			t.Errorf("%q: actual %s and %v", content, actual, err)
		}
	}
	for content, expected := range map[string]string{
		"a.com": "line 1", "auto a.com": "must follow the pattern", "a.com x\nwww.a.com/ y": "line 2: www.a.com/ is assigned to both x and y", "# none": "no rule",
	} {
		_, err := parseRules(content)
		assertErrorContains(t, err, expected)
	}
}

func TestUnmatchedHostsAreCounted(t *testing.T) {
	rules := must(ReadRules(t.Context(), "../../examples/sogou-rules.txt"))
	pages, stats := writers["jsonl"]([]article{
		{"http://auto.sohu.com/1", "a"}, {"http://tech.163.com/", "a"}, {"http://travel.sina.com.cn", "a"},
		{"http://b.org/1", "a"}, {"http://www.b.org/2", "a"}, {"http://a.org", "a"},
	}).readPages(t, Options{Rules: rules})
	assertElements(t, []string{pages[0].Domain, pages[1].Domain, pages[2].Domain, pages[3].Domain}, "auto", "it", "travel", "")
	assertElements(t, stats.TopHosts(5), "b.org", "a.org")
	assertElements(t, []int64{stats.Unmatched}, 3)
}
