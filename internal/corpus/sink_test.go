package corpus

import (
	"testing"

	"termsift/internal/corpus/format"
)

func TestFragmentIsAppendedToSource(t *testing.T) {
	var sources []string
	reader := &shardReader{domains: map[string]bool{}, yield: func(page Page) error {
		sources = append(sources, page.Source)
		return nil
	}}
	sink := reader.newDocument(&File{}, "a.txt")
	for _, record := range []format.Record{{Text: "a"}, {Text: "b", Fragment: "page=2"}, {Text: "c", URL: "http://a/b", Fragment: "t=1\n"}} {
		must(0, sink.Emit(format.Position{}, record))
	}
	assertElements(t, sources, "a.txt", "a.txt#page=2", "http://a/b#t=1")
}
