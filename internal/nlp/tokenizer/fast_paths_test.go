package tokenizer

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFastPathsMatchScanToken(t *testing.T) {
	parts := strings.Split("a|Zz|the |internationalization|, |,| |  |\n|@|[|`|{|é|1|.|汽车|一|鿿|䷀|，|、|。|　|“", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 10, 60).Draw(t, "parts"), "")
		for start := range text {
			for _, unspaced := range []bool{false, true} {
				fast := Scanner{Text: text, Unspaced: unspaced, position: start}
				slow, appendTokens := fast, fast.appendPlainWords
				if unspaced {
					appendTokens = fast.appendIdeographs
				}
				for _, actual := range appendTokens(nil, 100) {
					expected := slow.scanToken(slow.position)
					slow.position = expected.End
					if expected.SpaceAfter, expected.EndsSentence = slow.skipSpace(expected); actual != expected {
						t.Fatalf("actual %+v, expected %+v", actual, expected)
					}
				}
				if fast.position != slow.position {
					t.Fatalf("from offset %d: actual position %d, expected %d", start, fast.position, slow.position)
				}
			}
		}
	})
}
