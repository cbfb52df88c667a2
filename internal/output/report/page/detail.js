// The detail panel of the selected row: its verdict, corrections, examples and scores.

const doubleTapMilliseconds = 500;
const narrowScreen = matchMedia("(max-width: 820px)");
let verdictClickTime = -Infinity;

/** On a narrow screen the detail covers the list. It opens only with `opensDetail`, as a history entry that Back closes. */
function showDetail(row, opensDetail = false) {
  selectedRow = row;
  if (opensDetail && narrowScreen.matches && !route.detail) {
    replaceRoute({ row: formatRowParameter(row) });
    pushRoute({ detail: "open" }, { isDetailEntry: true });
  }
  replaceRoute(row ? { row: formatRowParameter(row) } : { row: null, detail: null });
  for (const element of document.querySelectorAll("main [aria-current]")) element.removeAttribute("aria-current");
  const aside = $("aside");
  aside.classList.toggle("open", Boolean(route.detail));
  aside.scrollTop = 0;
  if (!row) return setChildren(aside);
  const position = row.change ?? (row.rank ? `no. ${formatInteger(row.rank)}` : row.freq && "not listed");
  setChildren(aside,
    h("button.close", { "aria-label": "Close", onclick: closeDetail }, "×"),
    h("p.eyebrow", renderText(row.domain || "whole corpus"), ` · ${getRowType(row)}`, position && ` · ${position}`),
    h("h2", renderText(row.term)),
    row.abbreviation && h("p.abbreviation", "Abbreviation: ", renderText(row.abbreviation)),
    row.variants && h("p.muted", "Also ", renderText(row.variants.replaceAll(" | ", " · "))),
    bindLabel(h("div.verdict", renderVerdictButton(row, "accept", "Accept"), renderVerdictButton(row, "reject", "Reject")), row),
    row.change ? renderChangeDetail(row) : row.list === "terms" ? renderTermDetail(row) : renderPairDetail(row));
  $(".plot")?.highlightTerm(row);
}

function closeDetail() {
  if (route.detail && history.state?.isDetailEntry) history.back();
  else hideDetail();
}

function hideDetail() {
  replaceRoute({ detail: null });
  $("aside").classList.remove("open");
}

/** Handles a history traversal that only closes the detail, and keeps the list's selection and scroll position. */
function tryCloseDetail() {
  if (!route.detail || buildURLHash({ ...parseURLHash(), row: null }) !== buildURLHash({ ...route, row: null, detail: null })) return false;
  hideDetail();
  return true;
}

/** A verdict advances the selection, so the second click of a double tap would mark the next row, and is ignored. */
function renderVerdictButton(row, verdict, text) {
  const onclick = (event) => {
    if (event.timeStamp - verdictClickTime < doubleTapMilliseconds || event.detail === 2) return;
    verdictClickTime = event.timeStamp;
    applyVerdict(getLabel(row).verdict === verdict ? "" : verdict);
  };
  return h(`button.${verdict}`, { onclick }, text);
}

const renderQuotation = (text, forms, source) => text && h("blockquote", h("p", highlightForms(text, forms)), source && renderSource(source));

/** Renders [name, value, hint] entries. The hints are visible text, since a touch screen has no tooltips. */
function renderScores(entries) {
  const hints = entries.filter((entry) => entry?.[2]).map(([name, , hint]) => [name, hint]);
  return [renderDefinitionList("dl.scores", entries), renderDefinitionList("dl.hints", hints)];
}

function renderPairDetail(pair) {
  const hasScores = pair.llr != null;
  const hasWebCounts = pair.web_freq != null;
  return [
    pair.equivalentText && h("p.pair-equivalent", "Equivalent: ", renderText(pair.equivalentText)),
    renderQuotation(pair.example, getForms(pair), pair.source),
    renderScores([
      ["Frequency", formatInteger(pair.freq)],
      ["logDice", formatFixed(pair.logdice), "how exclusively the two words occur together; the maximum is 14."],
      hasScores && ["Score", formatScore(pair.score), "the value that orders the list."],
      hasScores && ["Log-likelihood", formatScore(pair.llr)], hasScores && ["Chi-square", formatScore(pair.chi2)], hasScores && ["Weighted MI", formatScore(pair.wmi)],
      hasWebCounts && ["Web pages", formatInteger(pair.web_freq)], hasWebCounts && ["Web chi-square", formatScore(pair.web_chi2)], hasWebCounts && ["Web MI", formatScore(pair.web_wmi)],
    ]),
    h("h3", "Word sketches"),
    h("p.words", [pair.head, getDependentWord(pair)].map((word) => renderSketchLink(word))),
  ];
}
