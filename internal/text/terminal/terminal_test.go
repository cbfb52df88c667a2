package terminal

import "testing"

func TestSanitize(t *testing.T) {
	if actual, expected := Sanitize("a\x1b[2J\u009b\u202e\xff\n最\t大"), "a\ufffd[2J\ufffd\ufffd\ufffd 最 大"; actual != expected {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestTruncate(t *testing.T) {
	for width, expected := range map[int]string{8: "最大扭矩", 7: "最大扭…", 6: "最大…", 1: "…"} {
		if actual := Truncate("最大扭矩", width); actual != expected {
			t.Errorf("width %d: actual %q, expected %q", width, actual, expected)
		}
	}
}

func TestFormatTableAlignsWideCharacters(t *testing.T) {
	actual := FormatTable(" ", "lr", [][]string{{"term", "freq", "note"}, {"最大扭矩", "12", "a\nb"}, {"cafe\u0301", "3"}})
	expected := " term      freq  note\n" +
		" 最大扭矩    12  a b\n" +
		" cafe\u0301         3\n"
	if actual != expected {
		t.Errorf("actual\n%sexpected\n%s", actual, expected)
	}
}
