package zh

import (
	"testing"

	"termsift/internal/nlp"
)

func TestNonCollocatesInBothScripts(t *testing.T) {
	for word, expected := range map[string]bool{"这么": true, "已經": true, "充分": false} {
		if isNonCollocate(word) != expected {
			t.Errorf("%s (simplified as %s): expected %t", word, Simplify(word), expected)
		}
	}
}

func TestPrepositionsAndUnitsAreNoVerbs(t *testing.T) {
	for _, c := range []struct {
		previous nlp.Tag
		word     string
		expected nlp.Tag
	}{{nlp.PRON, "在", nlp.ADP}, {nlp.X, "隨著", nlp.ADP}, {nlp.VERB, "在", nlp.VERB}, {nlp.NUM, "升", nlp.NOUN}, {nlp.NOUN, "升", nlp.VERB}} {
		if actual := correctVerb(c.previous, c.word); actual != c.expected {
			t.Errorf("%s after %s is %s, expected %s", c.word, c.previous, actual, c.expected)
		}
	}
}
