package corpus

import (
	"strings"
	"testing"

	"termsift/internal/corpus/decode"
)

const (
	traditional = "汽車的發動機是一種把燃料轉換成動力的機器。我們在這裡說明它的工作原理，以及為什麼要定期保養，這樣你就可以在路上安心地開車了。"
	western     = "The café’s owner said that the “naïve” plan would cost €20 more than the one that was agreed in the spring — and that it was not worth it."
)

func TestEveryCharsetYieldsTheSameText(t *testing.T) {
	chinese := loadExamples("zh")[0].Text + "𠀀" // which takes four bytes in GB18030
	for _, testCase := range []struct{ label, mark, text string }{
		{"gb18030", "", chinese}, {"big5", "", traditional}, {"windows-1252", "", western},
		{"utf-8", decode.ByteOrderMark, chinese}, {"utf-16le", decode.ByteOrderMark, chinese}, {"utf-16be", decode.ByteOrderMark, western},
	} {
		for _, format := range []string{"jsonl", "json", "csv", "tsv", "sogou", "sogout", "html", "markdown", "text"} {
			encodedFiles := writers[format]([]article{{"u", testCase.text}}).transformFiles("", func(s string) string { return encodeText(testCase.mark+s, testCase.label) })
			t.Run(testCase.label+"/"+format, func(t *testing.T) {
				assertElements(t, encodedFiles.readTexts(t, Options{}), joinParagraphs(testCase.text))
				assertElements(t, encodedFiles.readTexts(t, Options{Encoding: testCase.label}), joinParagraphs(testCase.text))
			})
		}
	}
}

func TestAmbiguousCharsetsRequireEncodingFlag(t *testing.T) {
	for _, testCase := range [][2]string{{"gb18030", "發動機"}, {"utf-16le", western}} {
		file := fileSet{"a.txt": encodeText(testCase[1], testCase[0]), "b.txt": "UTF-8 beside it: 汽车", "c.txt": "ASCII"}
		_, stats := file.readPages(t, Options{})
		assertErrorContains(t, stats.CheckErrorRate(DefaultMaxBad), "a.txt", "--encoding")
		assertElements(t, file.readTexts(t, Options{Encoding: testCase[0]}), testCase[1], "UTF-8 beside it: 汽车", "ASCII")
	}
}

func TestShortUndeclaredGB18030(t *testing.T) {
	for _, expected := range []string{"汽车保养", "The plant in Shanghai (上海) is large.", "“It is simple,” he said. It’s cheap."} {
		assertElements(t, fileSet{"a.txt": encodeText(expected, "gb18030")}.readTexts(t, Options{}), expected)
	}
}

func TestCharsetIsDetectedAfterLongASCIIPrefix(t *testing.T) {
	ascii := strings.Repeat("Plain words. ", decode.HeadSize/10)
	for _, format := range []string{"jsonl", "csv", "text"} {
		written := writers[format]([]article{{"u", ascii + western}}).transformFiles("", func(s string) string { return encodeText(s, "windows-1252") })
		assertElements(t, written.readTexts(t, Options{}), ascii+western)
	}
}

func TestUTF8WithOneInvalidByte(t *testing.T) {
	assertElements(t, fileSet{"a.txt": traditional + "\xe6\xb1"}.readTexts(t, Options{}), traditional)
	assertElements(t, fileSet{"a.txt": "It’s “nearly” all.\xffMore."}.readTexts(t, Options{}), "It’s “nearly” all.¶More.")
}

func TestConcatenatedCharsets(t *testing.T) {
	chinese := joinParagraphs(loadExamples("zh")[0].Text)
	for _, testCase := range [][2]string{{"gb18030", chinese}, {"big5", traditional}, {"windows-1252", western}} {
		label, line := testCase[0], testCase[1]
		for _, counts := range [][2]int{{1, 1}, {1, 20}, {20, 1}, {decode.HeadSize/len(line) + 300, 3}} {
			for _, order := range [][2]string{{label, "utf-8"}, {"utf-8", label}} {
				concatenate := func(record string) string {
					return strings.Repeat(encodeText(record, order[0]), counts[0]) + strings.Repeat(encodeText(record, order[1]), counts[1])
				}
				files := fileSet{"a.txt": concatenate(line + "\n"), "b.jsonl": concatenate(formatJSON(article{"u", line}))}
				actual, expected := strings.Count(strings.Join(files.readTexts(t, Options{}), ""), line), 2*(counts[0]+counts[1])
				if actual != expected {
					t.Errorf("%v lines in %v: read %d of %d lines intact", counts, order, actual, expected)
				}
			}
		}
	}
}
