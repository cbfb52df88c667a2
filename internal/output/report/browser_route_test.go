//go:build browser

package report

import "testing"

func TestBrowserURLRestoresState(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.selectOption("mark", "Unmarked")
		b.search("ice")
		b.pressKeys("j")
		assertState := func() {
			b.waitForTexts(termCells+", aside h2", "ICE agents", "asylum officer", "asylum officer")
			b.waitForValue(`[...document.querySelectorAll(".tools > *")].map((control) => control.value)`, "policy,Terms and names,ice,Unmarked")
		}
		assertState()
		b.reload()
		assertState()
		b.openURL(b.evaluate("location.href"))
		assertState()

		b.click(`nav a[href*="collocations"]`)
		b.search("decision")
		b.click("section:nth-child(2) tr:nth-child(2)")
		b.openURL(b.evaluate("location.href"))
		b.waitForTexts("aside h2", "decision or opinion")
	})
}

func TestBrowserBackClosesMobileDetail(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		const state = `[document.querySelector("aside").checkVisibility(), document.querySelector(".tools input").value, document.querySelector("tr[aria-current] bdi").textContent]`
		b.setWidth(390)
		b.search("ice")
		b.click("tbody tr:nth-child(2)")
		b.waitForValue(state, "true,ice,asylum officer")
		b.goBack()
		b.waitForValue(state, "false,ice,asylum officer")

		// The selection that the verdicts advanced survives closing the detail.
		b.click("tbody tr:nth-child(1)")
		b.click("aside .accept")
		b.waitForValue(state, "true,ice,asylum officer")
		b.click("aside .close")
		b.waitForValue(state, "false,ice,asylum officer")
	})
}

func TestBrowserBackReturnsToPreviousSketch(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=collocations", func(b tab) {
		b.search("child")
		b.search("law")
		b.click("aside .words button")
		for _, expected := range []string{"apply,law", "law,apply", "child,raise"} {
			b.waitForValue(`[document.querySelector(".tools input").value, document.querySelector("td.term").textContent]`, expected)
			b.goBack()
		}
	})
}

func TestBrowserUnknownDomain(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=terms&domain=sports", func(b tab) {
		b.waitForTexts(".empty-state p:first-child, .list", "This report has no domain “sports”. It has:")
		b.click(".empty-state button:last-child")
		b.waitForTexts("aside h2", "social distancing")
	})
}

func TestBrowserDropDownReleasesKeyboard(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.selectOption("domain", "virus")
		b.pressKeys(string(downKey) + "a")
		b.evaluate(`document.querySelector("select[name=mark]").focus()`) // as after closing its popup without a choice
		b.pressKeys("r")
		b.waitForTexts(acceptedTerms+","+rejectedTerms, "personal protective equipment", "face masks")
	})
}
