package export

import (
	"io"
	"strings"
	"testing"

	"termsift/internal/output/labels"
	"termsift/internal/testutil/runtest"
)

func TestAcceptedTermsAndKeywordsHaveCorrectedHeadwords(t *testing.T) {
	const marks = "domain\tterm\tverdict\theadword\nauto\tfuel cells\taccept\tfuel-cell stack\nauto\tpistons\taccept\tpiston ring\n"
	run := runtest.Sample(t)
	run.Domains[1].Keywords = 1
	runtest.WriteFile(t, run, run.Domains[1].KeywordsFile(), []byte("rank\tterm\tkey\tfreq\n1\tpistons\tpiston\t9\n"))
	selection := Selection{List: labels.Terms, Accepted: must(labels.Read(marks)), Corrections: must(labels.ReadCorrections(marks))}
	for _, format := range []string{"csv", "tbx", "martif"} {
		file, _ := mustExport(t, run, format, selection)
		if text := string(must(io.ReadAll(file))); !strings.Contains(text, "fuel-cell stack") || !strings.Contains(text, "piston ring") {
			t.Errorf("%s lacks a corrected headword:\n%s", format, text)
		}
	}
}

func TestSegmenterDictionariesHaveCorrectedHeadwords(t *testing.T) {
	const marks = "domain\tterm\tverdict\theadword\nauto\t最大扭矩\taccept\t峰值扭矩\n"
	selection := Selection{List: labels.Terms, Accepted: must(labels.Read(marks)), Corrections: must(labels.ReadCorrections(marks))}
	for _, format := range []string{"jieba", "ik"} {
		file, _ := mustExport(t, runtest.Sample(t), format, selection)
		assertEqual(t, format, string(must(io.ReadAll(file))), "峰值扭矩\n最大扭矩\n")
	}
}
