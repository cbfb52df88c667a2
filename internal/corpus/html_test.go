package corpus

import (
	"strings"
	"testing"
)

const longParagraph = "The probe reached its orbit in the spring, and since then it has sent back pictures of the rings, the moons and the storms of the southern hemisphere every day."

func TestHTMLKeepsContentAndOmitsBoilerplate(t *testing.T) {
	const menu = `<div><a href=/>Home</a> | <a href=/a>About us</a> | <a href=/b>Contact</a></div>`
	paragraph := "<p>" + longParagraph + "</p>"
	for name, testCase := range map[string][2]string{
		"ids are ignored": {`<section id=related-work class=sidebar>` + paragraph + `</section><section id=social-security><p>Short.</section>`, longParagraph + "¶Short."},
		"link lists":      {menu + "<div>" + paragraph + `<div><h3>Related</h3><ul><li><a href=/1>The first story of the day</a><li><a href=/2>Another story</a></ul></div></div>`, longParagraph},
		"footer":          {"<div>" + strings.Repeat(paragraph, 2) + `</div><div>Copyright 2020 The Company. All rights reserved.</div>`, longParagraph + "¶" + longParagraph},
		"roles":           {`<header>A site about space and more.</header><div role=navigation>Go</div><div hidden>Secret</div>` + paragraph, longParagraph},
		"replies": {"<div>" + strings.Repeat(paragraph, 3) + `</div><div><div><a href=/u>ann</a><p>It may be the water pump, I think.</div></div>`,
			strings.Repeat(longParagraph+"¶", 3) + "It may be the water pump, I think."},
		"hidden until a script runs": {`<h1>Probe</h1><div style="visibility: hidden">` + paragraph, "Probe¶" + longParagraph},
		"notes":                      {`<main>` + paragraph + `<aside>Note: wear gloves</aside></main><aside>Our newsletter comes out every week.</aside>`, longParagraph + "¶Note: wear gloves"},
		"data table":                 {paragraph + `<table><tr><th>package<th>use<tr><td><a href=/p>mutt-and-friends</a><td>mail</table>`, longParagraph + "¶package¶use¶mutt-and-friends¶mail"},
		"superscript":                {`<p>Insulin resistance<sup>2,3</sup> and apnea<sup><a href=#r>5</a></sup> rose<a href=#n>[6]</a> by 3 m<sup>2</sup> on the 1<sup>st</sup>.`, "Insulin resistance and apnea rose by 3 m2 on the 1st."},
		"chinese":                    {`<div><a href=/>首页</a> <a href=/x>新闻</a></div><div>发动机是汽车的<b>重要</b>部分。<br><br>它需要定期保养。</div>`, "发动机是汽车的重要部分。¶它需要定期保养。"},
	} {
		t.Run(name, func(t *testing.T) {
			assertElements(t, fileSet{"a.html": "<html><body>" + testCase[0]}.readTexts(t, Options{}), testCase[1])
		})
	}
}

func TestMarkdownDialects(t *testing.T) {
	for source, expected := range map[string]string{
		"1. ```sh\n   make\n   ```\n\nAfter.":                                     "After.",
		"> ```\n> code\n\nAfter.":                                                 "After.",
		"## Part {#anchor}\n\n:::warning Use care\nText.\n:::\n":                  "Part¶Use care¶Text.",
		"!!! note \"Title\"\n\n    Body.\n\n    More.\n\nEnd.\n\n    code()\n":    "Title¶Body.¶More.¶End.",
		"> [!NOTE]\n> Text<sup>1</sup> {{< ref \"a\" >}}":                         "Text",
		"import A from './a'\n\n<Tabs a={{b: 1}}>\n  <Tab>\n  **Text**\n</Tab>\n": "Text",
		"<details><summary>Why</summary>\nBecause.\n</details>":                   "Why¶Because.",
		"import duties rose.":                                                     "import duties rose.",
	} {
		assertElements(t, fileSet{"a.mdx": source}.readTexts(t, Options{}), expected)
	}
}

func TestMarkdownFenceSpansChunks(t *testing.T) {
	pages, _ := fileSet{"a.md": "Before.\n\n````\n" + strings.Repeat("code line\n\n", 150_000) + "````\n\nAfter.\n"}.readPages(t, Options{})
	assertElements(t, strings.Fields(pages[0].Text+pages[1].Text), "Before.", "After.")
}

func TestMarkdownParagraphWithManyMarksKeepsItsText(t *testing.T) {
	for _, separator := range []string{" ", "\n"} {
		text := fileSet{"a.md": strings.Repeat("A [heat pump](a_b.html) has *two* coils."+separator, 20_000)}.readTexts(t, Options{})[0]
		if count := strings.Count(strings.Join(strings.Fields(strings.ReplaceAll(text, "¶", " ")), " "), "A heat pump has two coils."); count != 20_000 {
			t.Errorf("separator %q: read %d of 20000 sentences intact", separator, count)
		}
	}
}

func TestHTMLInFieldsLosesItsMarkup(t *testing.T) {
	for source, expected := range map[string]string{
		`<p class="x">A <b>heat</b> pump &amp; a fan.</p><P>Run <pod-name>.<br/>End</P>`: "A heat pump & a fan.¶Run <pod-name>.¶End",
		"One<!-- note --><script>if (a<b) {}</script><style>p {}</style><BR>two":         "One¶two",
		"<html><nav><a href=/>Home</a></nav><p>The page's content.</p></html>":           "The page's content.",
		"One<SCRIPT>var a = 1</SCRIPT><BR>two":                                           "One¶two",
		"<b>Bold</b> and <script> tags":                                                  "Bold and  tags",
		"Use the <p> tag if a<b and c>d.":                                                "Use the <p> tag if a<b and c>d.",
	} {
		for _, format := range []string{"jsonl", "csv", "parquet"} {
			assertElements(t, writers[format]([]article{{"u", source}}).readTexts(t, Options{}), expected)
		}
	}
}
