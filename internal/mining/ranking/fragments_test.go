package ranking

import (
	"strings"
	"testing"

	"termsift/internal/nlp"
)

func TestMarkFragments(t *testing.T) {
	tests := []struct {
		key      string
		freq     int64
		expected bool
	}{
		{"转 基因 食品", 9, false}, {"基因 食品", 10, true},
		{"学习 效能 感", 6, false}, {"学习 效能", 6, true},
		{"新 操作 系统", 8, false}, {"操作 系统", 10, false},
		{"修 电动 汽车", 2, false}, {"电动 汽车", 2, false},
		{"卷积 神经 网络", 10, false}, {"神经 网络", 10, false},
	}
	var terms []*shortlistedTerm
	for _, test := range tests {
		term := new(shortlistedTerm)
		term.Key, term.Freq, term.groupFrequency.Freq = strings.ReplaceAll(test.key, " ", nlp.KeySeparator), test.freq, test.freq
		terms = append(terms, term)
	}
	markFragments(terms)
	for i, test := range tests {
		if terms[i].isFragment != test.expected {
			t.Errorf("%s: isFragment = %v, expected %v", test.key, terms[i].isFragment, test.expected)
		}
	}
}
