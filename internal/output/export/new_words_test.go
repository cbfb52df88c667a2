package export

import (
	"strings"
	"testing"

	"termsift/internal/mining"
)

func TestNewWordFilterAcceptsOnlyConfidentTightCompounds(t *testing.T) {
	filter := newWordFilter{
		isDictionaryWord: func(text string) bool { return text == "齿轮" },
		frequencies:      map[string]int64{"齿轮": 10, "蜗杆": 10, "行星": 20, "普通": 500, "机架": 500, "钳工们": 10, "机床": 10},
		protectedWords:   []string{"机床"},
	}
	for _, c := range []struct {
		key        string
		confidence float64
		expected   bool
	}{
		{"行星 机架", 0.5, true},
		{"行星 机架", 0.4, false},
		{"蜗杆", 0.7, true},
		{"蜗杆", 0.6, false},
		{"齿轮", 0.9, false},
		{"普通 机架", 0.9, false},
		{"行星 机床", 0.9, false},
		{"钳工们", 0.9, false},
	} {
		var term mining.Term
		term.Key, term.Term, term.Freq, term.Confidence = c.key, strings.ReplaceAll(c.key, " ", ""), 10, mining.Known(c.confidence)
		if actual := filter.accepts(&term); actual != c.expected {
			t.Errorf("%q with confidence %g: accepted = %t, expected %t", c.key, c.confidence, actual, c.expected)
		}
	}
}
