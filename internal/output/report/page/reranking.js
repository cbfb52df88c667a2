// The re-ranking view: the final ranks compared with the C-value ranks.

/** Returns the ratio of C-value rank to final rank. Adding 10 to both damps small changes near the top. */
const computeRankRatio = (term) => (term.cvalue_rank + 10) / ((term.rank ?? 1e9) + 10);
const classifyRankChange = (term) => (computeRankRatio(term) >= 2 ? "rose" : computeRankRatio(term) <= 0.5 ? "fell" : "stayed");

function renderRerankingView() {
  const domain = domains.find((domain) => domain.name === route.domain) ?? domains[0];
  const terms = domain.getTerms().filter((term) => Math.min(term.rank ?? Infinity, term.cvalue_rank) <= data.plotted);
  const renderRankChanges = (title, kind, order) => h("section", h(`h3.${kind}`, title), new List([
    { class: "term", cell: termColumn.cell },
    { class: "number.move", cell: (term) => `${formatInteger(term.cvalue_rank)} → ${term.rank ? formatInteger(term.rank) : "unlisted"}` },
  ], terms.filter((term) => classifyRankChange(term) === kind).sort((a, b) => a[order] - b[order])).element);

  const figure = h("figure");
  const measure = ["ambiguity", "rank"].find((axis) => axis === route.axis) ?? (domains.length > 1 ? "ambiguity" : "rank");
  const draw = () => figure.clientWidth && setChildren(figure, renderPlot(terms, measure, figure.clientWidth)).firstChild.highlightTerm(selectedRow);
  setChildren($("main"), renderListLayout([
    domains.length > 1 && renderFilter("Domain", "domain", getDomainOptions()),
    renderFilter("Vertical axis", "axis", [["ambiguity", "Against ambiguity"], ["rank", "Against final position"]], measure),
    h("span.legend", ["fell", "stayed", "rose"].map((kind) => h(`span.${kind}`, kind))),
  ], [figure, h("div.columns", renderRankChanges("Fell from C-value’s first rows", "fell", "cvalue_rank"), renderRankChanges("Rose to the first rows", "rose", "rank"))],
  h("span.note", `The first ${formatInteger(data.plotted)} terms by C-value, and by the final order.`)));
  new ResizeObserver(draw).observe(figure);
  selectRouteRow(terms);
  $(".content").scrollTop = 0;
}

function renderPlot(terms, measure, width) {
  const [height, left, right, top, bottom] = [Math.min(380, width), 46, 24, 30, 44];
  const last = (name) => Math.max(10, ...terms.map((term) => term[name] ?? 0));
  const [lastPosition, lastRank] = [last("cvalue_rank"), last("rank") * 1.5];
  const listPowersOfTen = (end) => Array.from({ length: Math.floor(Math.log10(end)) + 1 }, (_, power) => 10 ** power);
  const x = (position) => left + 8 + (width - left - right - 8) * Math.log(Math.max(1, position)) / Math.log(lastPosition);
  const [yTitle, yTicks, depth] = measure === "ambiguity"
    ? ["Ambiguity: 0 is one domain, 1 is all", [0, 0.25, 0.5, 0.75, 1], (ambiguity) => 1 - ambiguity]
    : ["Final position", listPowersOfTen(lastRank), (rank) => Math.log(rank ?? lastRank) / Math.log(lastRank)];
  const y = (value) => top + (height - top - bottom) * depth(value);
  const points = terms.map((term) => ({ term, cx: x(term.cvalue_rank), cy: y(term[measure]) }));

  const ring = h("circle.ring", { r: 8 });
  const svg = h("svg.plot", { width, height, role: "img", "aria-label": `Position by C-value against ${measure}` },
    h("g.axes",
      yTicks.map((tick) => [h("line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) }), h("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, formatInteger(tick))]),
      listPowersOfTen(lastPosition).map((tick) => h("text", { x: x(tick), y: height - 24, "text-anchor": "middle" }, formatInteger(tick))),
      h("text", { x: 0, y: 14 }, yTitle),
      h("text", { x: width - right, y: height - 6, "text-anchor": "end" }, "Position by C-value")),
    points.map(({ term, cx, cy }) => h(`circle.${classifyRankChange(term)}`, { cx, cy, r: 3.5, onclick: () => selectRow(term, true) }, h("title", term.term))),
    renderPointLabels(points, width), ring);
  svg.highlightTerm = (term) => {
    const { cx, cy } = points.find((point) => point.term === term) ?? { cx: -20, cy: -20 };
    ring.setAttribute("cx", cx);
    ring.setAttribute("cy", cy);
  };
  return svg;
}

/** Labels the points whose label overlaps nothing, in rank order. */
function renderPointLabels(points, width) {
  const canvasContext = document.createElement("canvas").getContext("2d");
  canvasContext.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const occupiedBoxes = points.map(({ cx, cy }) => ({ x: cx - 2, y: cy - 2, w: 4, h: 4 }));
  const isUnoccupied = (a) => a.x > 46 && a.x + a.w < width && !occupiedBoxes.some((b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h);
  return points.toSorted((a, b) => a.cx - b.cx).slice(0, 60).map(({ term, cx, cy }) => {
    const w = canvasContext.measureText(term.term).width + 6;
    const box = [[cx + 4, cy - 8], [cx - w - 4, cy - 8], [cx - w / 2, cy - 21]].map(([x, y]) => ({ x, y, w, h: 16 })).find(isUnoccupied);
    return box && occupiedBoxes.push(box) && h(`text.${classifyRankChange(term)}`, { x: box.x + 3, y: box.y + 12, lang: getLanguageTag(term.term) }, term.term);
  });
}
