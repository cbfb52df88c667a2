package corpus

import (
	"os"
	"strings"
	"testing"
)

// TestRealSamples reads files that other programs wrote.
func TestRealSamples(t *testing.T) {
	const directory = "../../../shared/data/formats/"
	if _, err := os.Stat(directory); err != nil {
		t.Skip("the samples in ../shared are missing")
	}
	for _, testCase := range []struct {
		input     string
		pages     int
		substring string
	}{
		{"gb18030", 61, "发动机"},
		{"sogou/news_sohusite_xml.smarty.dat", 200, "深圳地铁将设立"},
		{"sogou/news_tensite_xml.smarty.dat", 200, "公安机关销毁"},
		{"html/archive.org*", 1, "河北"},
		{"html/next2games*", 1, "für"},
		{"html/rp.pl*", 1, "się"},
		{"html", 8, "maudlin"},
		{"jsonl", 680, "A New Home?"},
		{"parquet/*zstd*", 100, "the"},
		{"parquet/*snappy*", 50, "Thanksgiving"},
		{"warc/dolma*", 22, "the"},
		{"warc/example*", 3, "Internet Assigned Numbers Authority"},
		{"warc/whirlwind*", 1, "Escopete"},
		{"wet", 1, "Escopete"},
	} {
		pages, stats, err := readInputs(t, Options{}, unlimitedShardSize, directory+testCase.input)
		found := strings.Contains(strings.Join(extractTexts(pages), "\n"), testCase.substring)
		if err != nil || stats.CheckErrorRate(0) != nil || len(pages) != testCase.pages || !found {
			t.Errorf("%s: actual %d pages, %+v and %v; %q found: %t", testCase.input, len(pages), stats, err, testCase.substring, found)
		}
	}
}
