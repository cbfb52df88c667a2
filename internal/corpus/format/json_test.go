package format

import (
	"cmp"
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLongStringsEqualTheStandardDecoder(t *testing.T) {
	if err := cmp.Or(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	pieces := rapid.SampledFrom([]string{`\n`, `\"`, `\\`, `\/`, `\t`, `\r`, `\b`, `\f`, `\u6c7D`, `\u6c`, `\ud83d`, `\ude00`, `\x`, `"`, `\`, "汽车", strings.Repeat("a ", 70)})
	parser := &jsonParser{fields: NewFields("", "", "")}
	rapid.Check(t, func(t *rapid.T) {
		drawString := func() string { return strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "") }
		line := []byte(`{"title": "` + drawString() + `", "text":"` + drawString() + `"}`)
		var expected struct{ Title, Text string }
		err := json.Unmarshal(line, &expected)
		if actual := parser.parseRecord(line); (actual.Err != nil) != (err != nil) || actual.Title != expected.Title || actual.Text != expected.Text {
			t.Fatalf("%s: actual %+v; expected %+v, %v", line, actual, expected, err)
		}
	})
}
