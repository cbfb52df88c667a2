//go:build browser

package report

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"termsift/internal/output/results"
	"termsift/internal/testutil/runtest"
)

const (
	autoTerms   = "view=terms&domain=auto"
	policyTerms = "view=terms&domain=policy"
	virusTerms  = "view=terms&domain=virus"
	termCells   = "td.term > bdi"
)

func renderSampleReport(t *testing.T) []byte { return renderReport(t, runtest.Sample(t), Sources{}) }

func renderNewsReport(t *testing.T) []byte {
	run, sources := writeNewsRun(t)
	return renderReport(t, run, sources)
}

func TestBrowserOverview(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), "", func(b tab) {
		b.waitForTexts("h1", "Terms and collocations of 300 pages")
		b.waitForTexts(".domain h2", runtest.HostileDomain, "auto", "health")
		b.waitForTexts(".method section:first-child dt", "not text")
		b.waitForTexts(".since a", "1 new, 1 gone, 1 rising")
		b.click(".domain:nth-child(3)")
		b.waitForTexts(termCells, "lab mice", "有限公司", "red fuel cellar")
	})
}

func TestBrowserSearchAndSort(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), autoTerms, func(b tab) {
		b.waitForTexts(termCells, "最大扭矩", "fuel cells", "ＧＰＳ导航", "发动机最大扭矩")
		b.waitForTexts("td.example mark", "最大扭矩", "fuel cell")
		b.click("th:nth-child(3) button")
		b.waitForTexts(".list td:nth-child(3)", "90", "40", "9", "5")
		b.click("th:nth-child(3) button")
		b.waitForTexts(".list td:nth-child(3)", "5", "9", "40", "90")
		b.search("gps 导航")
		b.waitForTexts(termCells, "ＧＰＳ导航")
		b.search("扭矩")
		b.waitForTexts(termCells, "发动机最大扭矩", "最大扭矩")
		b.waitForTexts("footer .note", "2 found in 4 terms.")
	})
}

func TestBrowserSearchListsWholeWordsFirst(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.search("ICE")
		b.waitForTexts(termCells, "ICE agents", "asylum officer")
		b.search("ACA")
		b.waitForTexts(termCells, "Affordable Care Act", "Obamacare repeal")
	})
}

func TestBrowserSearchWithInputMethod(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), autoTerms, func(b tab) {
		b.focusInput(".tools input")
		b.requireNoError(b.driver.updateComposition("dao hang"))
		b.waitForValue(`document.activeElement.value`, "dao hang")
		b.waitForValue(`document.querySelectorAll("td.term").length + " " + location.hash.includes("q=")`, "4 false")
		b.requireNoError(b.driver.commitComposition("导航"))
		b.waitForTexts(termCells, "ＧＰＳ导航")
		b.waitForValue(`document.activeElement.value`, "导航")
	})
}

func TestBrowserEmptyListNamesItsCause(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		b.selectOption("mark", "Rejected")
		b.waitForTexts(".empty-state", "No term matches these filters. Clear the filters")
		b.click(".empty-state button")
		b.search("zzz")
		b.waitForTexts(".empty-state", "No term in this report matches “zzz”.  termsift show searches the complete lists.")
	})
}

func TestBrowserDetail(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), autoTerms, func(b tab) {
		b.waitForTexts("aside .longer td:first-child", "最大扭矩转速", "发动机最大扭矩")
		b.waitForValue(`document.querySelector("aside a").href`, "https://example.com/1")
		b.pressKeys(string(downKey))
		b.waitForTexts("aside h2", "fuel cells")
		b.waitForTexts("aside .positions td:not(.gauge)", "auto", "no. 3", "90×", "health", "no. 4", "3×")
		b.waitForTexts("aside .scores div:nth-child(4)", "Ambiguity0.25")
	})
}

func TestBrowserGlossaryFields(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), virusTerms, func(b tab) {
		b.waitForTexts(".list tr:first-child td:nth-child(4)", "95%")
		b.waitForTexts(".definition p", "Social distancing means keeping apart.")
		b.waitForTexts("tr:first-child td.example", "…unsurprisingly, urged social distancing.") // starts at a word
		b.pressKeys("j")
		b.waitForTexts(".abbreviation", "Abbreviation: PPE")
		b.pressKeys("j")
		b.waitForTexts(".examples p", "They wear face masks.", "Nurses made a face mask.", "Children applied for face masks.")
		b.waitForValue(`[...document.querySelectorAll(".fields input")].map((input) => input.value)`, "face mask,面具")
		b.selectOption("type", "Keywords")
		b.waitForTexts(termCells, "ventilator")
		b.selectOption("domain", "policy")
		b.selectOption("type", "Only names")
		b.waitForTexts(termCells, "Affordable Care Act")
	})
}

func TestBrowserExplainsRank(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), policyTerms, func(b tab) {
		const explanation = "“asylum officer” is more likely to be in a glossary (90% against 70%), is on more pages (40 against 20), " +
			"and is more specific to this domain (ambiguity 0.00 against 0.30). “Obamacare repeal” occurs more often (120 times against 80), but that counts for less."
		b.waitForTexts(".explanation > *", "Why it is above “Obamacare repeal”", explanation)
		b.pressKeys("j")
		b.waitForTexts(".explanation > *", "Why it is below “asylum officer”", explanation)
		b.waitForTexts(".hints dt", "Confidence", "C-value", "Ambiguity", "MCC-value")
		b.waitForTexts("main [title]")
	})
}

func TestBrowserExplainsFrequencyRankByFrequencyAlone(t *testing.T) {
	run, sources := writeNewsRun(t)
	run.Settings.Rank = "freq"
	runInBrowsers(t, renderReport(t, run, sources), virusTerms, func(b tab) {
		b.pressKeys("j")
		b.waitForTexts(".explanation p", "“social distancing” occurs more often (9,000,000 times against 300).")
	})
}

func TestBrowserReranking(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), "view=reranking&domain=auto", func(b tab) {
		b.waitForTexts(".plot circle.fell", "有限公司")
		b.waitForTexts(".move", "1 → unlisted", "60 → 3", "70 → 4")
		b.click(".plot circle.stayed")
		b.waitForTexts("aside h2", "最大扭矩")
	})
}

func TestBrowserSketch(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), "view=collocations", func(b tab) {
		b.waitForTexts(".columns h3", "verb + object", "adjective + noun", "adverb + verb")
		b.search("Tax")
		b.waitForTexts(".columns h3, td.term", "verbs that take it", "raise", "cut", "its adjectives", "high")
		b.waitForTexts("aside mark", "raise taxes")
		b.click("aside .words button")
		b.waitForTexts(".columns h3, td.term", "its objects", "tax", "child", "its adverbs", "sharply")
	})
}

func TestBrowserSketchFindsLemma(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=collocations", func(b tab) {
		for _, test := range []struct{ query, lemma, firstPair string }{
			{"tries", "try", "try a case"}, {"caring", "care", "care deeply"}, {"Made", "make", "make a decision"},
			{"children", "child", "raise a child"}, {"make decisions", "make decision", "make a decision"},
		} {
			b.search(test.query)
			b.waitForTexts(".lead, aside h2", fmt.Sprintf("Showing %s, the lemma of “%s”.", test.lemma, test.query), test.firstPair)
		}
		b.search("applied")
		b.waitForTexts(".lead, aside h2", "Showing apply, the lemma of “applied”. See also applied", "apply a law")
		b.click(".lead button")
		b.waitForTexts("aside h2", "applied science")
		b.search("care")
		b.waitForTexts(".columns h3, td.term", "its adverbs", "deeply", "after a preposition", "decision on")
		b.search("work")
		b.waitForTexts(".columns h3, td.term", "verb: with a preposition", "on site", "noun: with a preposition", "of art")
	})
}

func TestBrowserSketchHasExampleForEachRow(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=collocations&q=decision", func(b tab) {
		b.waitForTexts("section:nth-child(2) h3, section:nth-child(2) td.term", "and/or", "action", "opinion")
		b.click(".more")
		b.click(".more")
		b.waitForValue(`[...document.querySelectorAll(".list tr")].filter((row) => {
			row.click();
			return document.querySelector("aside blockquote mark")?.textContent === document.querySelector("aside h2").textContent;
		}).length`, fmt.Sprint(decisionPairCount))
	})
}

func TestBrowserPairShowsEquivalent(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=collocations&q=law", func(b tab) {
		b.waitForTexts("aside h2, .pair-equivalent", "apply a law", "Equivalent: 适用法律")
	})
}

func TestBrowserChanges(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=changes", func(b tab) {
		b.waitForTexts(".lead", "The domain “virus” was added, so all its rows are new.")
		b.selectOption("change", "Only new")
		b.waitForTexts(termCells, "social distancing", "face masks", "ICE agents", "decision on care")
		b.waitForTexts("aside blockquote mark", "social distancing")
		b.selectOption("list", "terms")
		b.waitForTexts(termCells, "social distancing", "face masks", "ICE agents")
		b.selectOption("domain", "policy")
		b.waitForTexts(termCells, "ICE agents")
	})
}

func TestBrowserFallingChangesShowRates(t *testing.T) {
	runInBrowsers(t, renderNewsReport(t), "view=changes", func(b tab) {
		b.setWidth(390)
		b.selectOption("change", "Only falling")
		b.waitForValue(`[...document.querySelectorAll(".list td")].filter((cell) => cell.checkVisibility()).map((cell) => cell.textContent)`, "falling,make a decision,523,402")
	})
}

func TestBrowserHostileText(t *testing.T) {
	runInBrowsers(t, renderSampleReport(t), "view=terms", func(b tab) {
		b.waitForTexts("aside blockquote p", runtest.HostileExample)
		b.waitForTexts("aside cite", runtest.HostileSource)
		b.waitForTexts("aside a")
		for _, view := range []string{"terms", "reranking", "collocations", "changes", "overview"} {
			b.click(`nav a[href*="` + view + `"]`)
			b.waitForValue(`document.querySelector("nav [aria-current]").href.includes("`+view+`")`, "true")
			b.waitForTexts("main img, main b, main i, main script")
			b.waitForValue(`document.title.endsWith("termsift report")`, "true")
		}
	})
}

func TestBrowserReportsOmittedRows(t *testing.T) {
	runInBrowsers(t, renderReport(t, runtest.Large(t, 10, 2000), Sources{}), "view=terms", func(b tab) {
		b.waitForValue(`/^(\d+) of 2000 terms; (\d+) are omitted/.exec(document.querySelector(".note").textContent.replaceAll(",", "")).slice(1).reduce((a, b) => +a + +b)`, "2000")
		b.click(`nav a[href*="collocations"]`)
		b.waitForTexts("footer .note", "6,000 pairs.")
		b.search("word1999") // past the rows that have every score
		b.waitForTexts("td.term", "head99", "head99", "head99")
		b.waitForTexts("aside h2", "head99 word1999")
	})
}

// Every view of every kind of run must show whole terms, numbers and tabs. $TERMSIFT_RUN optionally adds a real run.
func TestBrowserViewsFitMobileViewport(t *testing.T) {
	runs := map[string]*results.Run{"sample": runtest.Sample(t), "empty lists": runtest.Large(t, 1, 0), "no domains": runtest.Large(t, 0, 3)}
	for _, only := range []string{"terms", "collocations"} {
		runs[only] = runtest.Sample(t)
		runs[only].Settings.Only = only
	}
	pages := map[string][]byte{"news": renderNewsReport(t)}
	for name, run := range runs {
		pages[name] = renderReport(t, run, Sources{})
	}
	if directory := os.Getenv("TERMSIFT_RUN"); directory != "" {
		var err error
		if pages["real"], err = os.ReadFile(directory + "/latest/" + results.ReportFile); err != nil {
			t.Fatal(err)
		}
	}
	const clippedElements = `[...document.querySelectorAll("html, main, .content, nav, td.term, td.number, .domain li, header button, nav a")]
		.filter((e) => e.scrollWidth > e.clientWidth || e.getBoundingClientRect().right > innerWidth).map((e) => e.tagName + " " + e.textContent.slice(0, 40))`
	for name, page := range pages {
		t.Run(name, func(t *testing.T) {
			runInBrowsers(t, page, "", func(b tab) {
				for _, width := range []int64{320, 390} {
					b.setWidth(width)
					for index, title := range strings.Split(b.evaluate(`[...document.querySelectorAll("nav a")].map((a) => a.textContent)`), ",") {
						b.click(fmt.Sprintf("nav a:nth-child(%d)", index+1))
						b.waitForTexts("nav [aria-current]", title)
						b.pressKeys("a") // adds the buttons for marks to the header
						b.waitForValue(clippedElements, "")
					}
				}
			})
		})
	}
}

// BenchmarkBrowserOpen loads the report of 20 domains until its first list is painted.
func BenchmarkBrowserOpen(b *testing.B) {
	page := renderReport(b, runtest.Large(b, 20, 20_000), Sources{})
	for name, s := range sessions {
		for _, view := range []string{"terms", "collocations"} {
			b.Run(name+"/"+view, func(b *testing.B) {
				tab := s.openReport(b, page, "view="+view)
				for b.Loop() {
					tab.reload()
					tab.evaluate(`new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))`)
					tab.waitForValue(`document.querySelector("aside h2") !== null`, "true")
				}
			})
		}
	}
}
