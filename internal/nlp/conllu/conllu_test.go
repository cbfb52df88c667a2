package conllu

import (
	"errors"
	"strings"
	"testing"

	"termsift/internal/nlp"
)

// replaceBarsWithTabs converts a readable table to tab-separated text.
func replaceBarsWithTabs(text string) string { return strings.ReplaceAll(text, "|", "\t") }

var treebank = replaceBarsWithTabs(`# newdoc id = a
1-2|Don't|_|_|_|_|_|_|_|_
1|Do|do|AUX|VB|_|3|aux|_|_
2|n't|not|PART|RB|_|3|advmod:neg|_|_
3|give|_|VERB|VB|_|0|root|_|_
3.1|give|give|VERB|VB|_|_|_|_|_
4|up|up|ADP|RP|_|3|compound:prt|_|SpaceAfter=No

1|#|#|SYM|_|_|_|_|_|_`)

var expectedOutput = replaceBarsWithTabs(`# text = Don't give up
1|Do|do|AUX|_|_|3|aux|_|SpaceAfter=No
2|n't|not|PART|_|_|3|advmod|_|_
3|give|give|VERB|_|_|0|root|_|_
4|up|up|ADP|_|_|3|compound:prt|_|SpaceAfter=No

# text = #
1|#|#|SYM|_|_|_|_|_|_

`)

func TestReadThenWrite(t *testing.T) {
	for name, text := range map[string]string{
		"a treebank":            treebank,
		"our own output":        expectedOutput,
		"BOM and CRLF":          "\uFEFF" + strings.ReplaceAll(treebank, "\n", "\r\n"),
		"spaces on blank lines": strings.ReplaceAll(treebank, "\n\n", "\n \n\n"),
	} {
		var v nlp.Vocabulary
		var out []byte
		printer := Printer{Vocabulary: &v}
		err := ReadSentences(text, &v, func(sentence []nlp.Word) { out = printer.Append(out, sentence) })
		if err != nil || string(out) != expectedOutput {
			t.Errorf("%s: actual %v and\n%s", name, err, out)
		}
	}
}

func TestValidateNamesTheLine(t *testing.T) {
	for line, problem := range map[string]string{
		"2 b b X _ _ 1 dep _ _":  "this line has 1",
		"1|b|b|X|_|_|1|dep|_|_":  "expected 2",
		"2|b|b|X|_|_|-1|dep|_|_": "not a word ID",
		"2|b|b|X|_|_|3|dep|_|_":  "ends at word 2",
		"2||b|X|_|_|1|dep|_|_":   "FORM is empty",
	} {
		err := Validate(replaceBarsWithTabs("# comment\n1|a|a|X|_|_|0|root|_|_\n" + line + "\n\n"))
		if lineError, ok := errors.AsType[*LineError](err); !ok || lineError.Line != 3 || !strings.Contains(lineError.Problem, problem) {
			t.Errorf("%s: actual %v, expected %q on line 3", line, err, problem)
		}
	}
}
