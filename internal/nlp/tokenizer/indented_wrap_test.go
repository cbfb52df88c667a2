package tokenizer

import "testing"

func TestIndentedChineseIsUnwrapped(t *testing.T) {
	const line = "在本地工作站上生成的邮件，会作为远程服务器上的邮件，真正地从远"
	scanner := Scanner{Unspaced: true}
	if !scanner.isHardWrap("    "+line, "    程服务器上发送。") {
		t.Error("the lines of an indented block are not joined")
	}
	if scanner.isHardWrap(line, "    程序是新的段落。") {
		t.Error("a paragraph with a first-line indent is joined to the previous one")
	}
}
