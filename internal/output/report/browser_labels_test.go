//go:build browser

package report

import (
	"slices"
	"strings"
	"testing"

	"termsift/internal/output/labels"
	"termsift/internal/testutil/runtest"
)

const (
	acceptedTerms = `tr[data-verdict="accept"] td.term > bdi`
	rejectedTerms = `tr[data-verdict="reject"] td.term > bdi`
)

func TestBrowserSavesAndLoadsMarks(t *testing.T) {
	page := renderSampleReport(t)
	runInBrowsers(t, page, autoTerms, func(b tab) {
		b.pressKeys("arakx") // each verdict advances the selection
		b.reload()
		b.waitForTexts(acceptedTerms, "最大扭矩")
		b.waitForTexts(rejectedTerms, "fuel cells")
		b.click("nav a")
		b.click(".domain")
		b.waitForTexts("aside h2", runtest.HostileTerm)
		b.pressKeys("r")
		b.click(`nav a[href*="collocations"]`)
		b.waitForTexts("aside h2", "raise taxes")
		b.pressKeys("a")
		b.waitForTexts("#label-summary", "2 accepted, 2 rejected")

		saved := b.saveMarks()
		expected := []labels.Label{
			{List: "obj", Term: "raise taxes", Key: "raise tax", Accepted: true},
			{List: labels.Terms, Domain: runtest.HostileDomain, Term: runtest.HostileTerm, Key: runtest.HostileTerm},
			{List: labels.Terms, Domain: "auto", Term: "fuel cells", Key: "fuel cell"},
			{List: labels.Terms, Domain: "auto", Term: "最大扭矩", Key: "最大 扭矩", Accepted: true},
		}
		if actual, err := labels.Read(saved); err != nil || !slices.Equal(actual, expected) || strings.Contains(saved, "\t=") {
			b.Errorf("read %v, %v from %q", actual, err, saved)
		}

		other := b.openReport(b.TB, page, autoTerms)
		other.waitForTexts("#label-summary", "")
		other.loadMarks(saved)
		other.waitForTexts(acceptedTerms+","+rejectedTerms, "最大扭矩", "fuel cells")
		if actual := other.saveMarks(); actual != saved {
			b.Errorf("actual %q, expected %q", actual, saved)
		}
	})
}

func TestBrowserDoubleTapMarksOneRow(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.setWidth(390)
		b.click("tbody tr")
		b.clickRepeatedly("aside .accept", 2)
		b.waitForTexts(acceptedTerms+", aside h2", "asylum officer", "Obamacare repeal")
		b.click("#undo")
		b.waitForTexts(acceptedTerms+", aside h2", "asylum officer")
	})
}

func TestBrowserUndo(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.pressKeys("jrkkau")
		b.waitForTexts(acceptedTerms)
		b.waitForTexts(rejectedTerms+", aside h2", "Obamacare repeal", "asylum officer")
		b.pressKeys("jau") // restores the replaced verdict
		b.waitForTexts(rejectedTerms, "Obamacare repeal")
		b.selectOption("domain", "virus")
		b.pressKeys("u")
		b.waitForTexts("#label-summary, #notice span", "", "Undone: the mark of “Obamacare repeal”.")
	})
}

func TestBrowserCorrections(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=equivalents&domain=virus", func(b tab) {
		b.waitForTexts("td.term, td.rendering", "face masks", "面具", "ventilator", "呼吸机")
		b.focusInput("input[name=equivalent]")
		b.requireNoError(b.driver.updateComposition("kou zhao"))
		b.waitForTexts("#label-summary", "")
		b.requireNoError(b.driver.commitComposition("口罩"))
		b.focusInput("input[name=headword]")
		b.pressKeys("surgical mask" + string(enterKey) + "a") // the letters a, r, k and u are text in the field
		b.focusInput("input[name=headword]")
		b.pressKeys("typo" + string(enterKey) + "u")
		b.reload()
		b.waitForTexts("td.rendering, #label-summary", "1 accepted, 0 rejected, 1 corrected", "口罩", "呼吸机")

		corrections, err := labels.ReadCorrections(b.saveMarks())
		actual, expected := corrections.Find("virus", "face mask"), labels.Correction{Headword: "surgical mask", Equivalent: "口罩"}
		if err != nil || actual != expected {
			b.Errorf("actual %v, %v, expected %v", actual, err, expected)
		}
	})
}

func TestBrowserMergesMarksFile(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.pressKeys("aa")
		b.loadMarks("list\tdomain\tterm\tkey\tverdict\nterms\tpolicy\tasylum officer\tasylum officer\treject\nterms\tpolicy\tICE agents\tice agent\treject\n")
		b.waitForTexts("#notice span", "Loaded 2 marks from marks.tsv. Yours were kept in 1 conflict: asylum officer.Use the file’s")
		b.waitForTexts(acceptedTerms, "asylum officer", "Obamacare repeal")
		b.click("#notice .override")
		b.waitForTexts(rejectedTerms, "asylum officer", "ICE agents")
		b.pressKeys("uu")
		b.waitForTexts("#label-summary", "2 accepted, 0 rejected")
	})
}

func TestBrowserLoadsSpreadsheetVariants(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		for _, content := range []string{
			"\ufeffMy review;;\r\n;;\r\nTerm;Note;Verdict\r\n\"ice AGENTS\";\"a; \"\"b\"\"\r\nc\";是\r\nasylum officer;;\r\n",
			"domain,term,verdict,headword\rpolicy,ICE agents, YES ,ICE agents",
			"\xff\xfe" + strings.Join(strings.Split("key\tverdict\nice agent\t1\n", ""), "\x00") + "\x00",
		} {
			b.loadMarks(content)
			b.waitForTexts(acceptedTerms+", #label-summary", "1 accepted, 0 rejected", "ICE agents")
			b.click("#undo")
			b.waitForTexts(acceptedTerms)
		}
		for content, expected := range map[string]string{
			"term,verdict\nICE agents,yes\nasylum officer,maybe\n": "row 3: the verdict is “maybe”; it must be accept or reject",
			"term,verdict\n\xb7\xa2\xb6\xaf,yes\n":                 "the file is not UTF-8; save it as “CSV UTF-8”",
			"ICE agents\n":                                         "no header names the columns “term” and “verdict”",
		} {
			b.loadMarks(content)
			b.waitForTexts("#label-summary, #notice span", "", "Nothing was loaded from marks.tsv: "+expected+".")
		}
	})
}
