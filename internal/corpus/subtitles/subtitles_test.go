package subtitles

import (
	"fmt"
	"slices"
	"testing"
	"unicode/utf8"
)

// formatSRT returns one cue per text, a second apart.
func formatSRT(texts ...string) (content string) {
	for i, text := range texts {
		content += fmt.Sprintf("%d\n00:00:%02d,000 --> 00:00:%02[2]d,900\n%s\n\n", i+1, i, text)
	}
	return content
}

var samples = map[string]struct {
	content  string
	expected []string
}{
	"sentences cross cues": {formatSRT("{\\an8}A <i>solar</i>", "panel\nworks. [music]", "- Yes."), []string{"A solar panel works.\n\nYes."}},
	"punctuated Chinese":   {formatSRT("这是太阳能", "电池板。"), []string{"这是太阳能电池板。"}},
	"unpunctuated Chinese": {formatSRT("这是电池板", "它很安静"), []string{"这是电池板\n\n它很安静"}},
	"two languages":        {formatSRT("这是太阳能\nA solar", "电池板。\npanel."), []string{"这是太阳能电池板。", "A solar panel."}},
	"rolling captions":     {formatSRT("a solar", "a solar\npanel", "panel\nworks"), []string{"a solar panel works"}},
	"no blank line":        {"1\n0:00:01,0 --> 0:00:02,0\nsolar\n2\n0:00:02,0 --> 0:00:03,0\npanel", []string{"solar panel"}},
	"pause":                {"00:01.000 --> 00:02.000\none\n\n00:09.000 --> 00:10.000\ntwo", []string{"one\n\ntwo"}},
	"no cues":              {"plain text", nil},
	"WebVTT with metadata": {
		"WEBVTT\n\nNOTE a comment\n\nintro\n00:01.000 --> 00:02.000 align:left\n<v Ann>Hello<00:01.500><c> there</c>\n\nid\n00:02.000 --> 00:03.000\n<v Bo>Hi",
		[]string{"Hello there\n\nHi"},
	},
}

func TestCuesAreJoined(t *testing.T) {
	for name, sample := range samples {
		if actual := ExtractTracks(sample.content); !slices.Equal(actual, sample.expected) {
			t.Errorf("%s: tracks = %q, expected %q", name, actual, sample.expected)
		}
	}
}

func FuzzSubtitles(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, track := range ExtractTracks(content) {
			if utf8.ValidString(content) && !utf8.ValidString(track) {
				t.Errorf("track %q is not UTF-8", track)
			}
		}
	})
}
