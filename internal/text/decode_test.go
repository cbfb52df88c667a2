package text

import (
	"errors"
	"strings"
	"testing"
)

func TestDecodeNormalizesEncodingAndLineEndings(t *testing.T) {
	for _, content := range []string{"a\n词\n", "\ufeffa\r\n词\r", "\xff\xfea\x00\n\x00\xcd\x8b\n\x00"} {
		if actual, err := Decode(content); err != nil || actual != "a\n词\n" {
			t.Errorf("Decode(%q) = %q, %v", content, actual, err)
		}
	}
}

func TestDecodeDetectsUndeclaredCharsets(t *testing.T) {
	for _, testCase := range [][2]string{
		{"gb18030", "汽车"},
		{"gb18030", "发动机\n专业\n营业时间：\n变速器\n"}, // the inner lines are valid as UTF-8
		{"gb18030", "冷却系统\n"},                // as are three quarters of this
		{"gb18030", "No,Word\n1,发动机\n2,变速器\n"},
		{"gb18030", "“It is simple,” he said of the valve. It’s cheap."},
		{"gb18030", "The plant in Shanghai (上海) is one of the largest that the company has."},
		{"big5", "汽車的發動機是一種把燃料轉換成動力的機器。我們在這裡說明它的工作原理。"},
		{"big5", "發動機\n變速器\n冷卻系統\n方向盤\n安全氣囊\n"},
		{"big5", "冷卻系統"},
		{"windows-1252", "It’s the owner’s view that the plan isn’t worth the cost."},
		{"shift_jis", "これは日本語の文章です。この文章は文字コードの判定に使われます。"},
		{"gb18030", strings.Repeat("　　电话：65321267\n　　办公处：\n", 9)},
		{"euc-jp", "これは日本語の文章です。この文章は文字コードの判定に使われます。"},
		{"euc-kr", "이 문장은 한국어로 되어 있으며 문자 인코딩을 확인하는 데 사용하고 있습니다."},
	} {
		encoded, _ := LookupCharset(testCase[0]).NewEncoder().String(testCase[1])
		if actual, err := Decode(encoded); err != nil || actual != testCase[1] {
			t.Errorf("%s: actual %q, %v; expected %q", testCase[0], actual, err, testCase[1])
		}
	}
}

func TestDecodeKeepsUTF8WithInvalidBytes(t *testing.T) {
	for content, expected := range map[string]string{"It’s \xa9 2020": "It’s \ufffd 2020", "汽车\xe6\xb1": "汽车\ufffd"} {
		if actual, err := Decode(content, "gb18030"); err != nil || actual != expected {
			t.Errorf("Decode(%q) = %q, %v", content, actual, err)
		}
	}
}

func TestDecodeRejectsBinaryContent(t *testing.T) {
	for _, content := range []string{"\x81\x30\xfe\x01\x00\x9c\x00\xff", "a\x00b\x00"} {
		if actual, err := Decode(content); !errors.Is(err, ErrUnknownCharset) {
			t.Errorf("Decode(%q) = %q, expected ErrUnknownCharset", content, actual)
		}
	}
}
