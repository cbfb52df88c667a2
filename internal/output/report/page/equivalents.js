// The bilingual list: English terms and their Chinese equivalents.

function renderEquivalentsView() {
  const selection = getRouteDomains();
  const rows = selection.flatMap((domain) => domain.getEquivalents()).sort((a, b) => a.equivalent.rank - b.equivalent.rank);
  const createEquivalentColumn = (title, name, format, overrides) =>
    ({ title, class: "number.wide", value: (row) => row.equivalent[name], cell: (row) => format(row.equivalent[name]), ...overrides });
  const list = new List([
    createEquivalentColumn("No.", "rank", formatInteger, { class: "number.rank", ascending: true }),
    createEquivalentColumn("English", "en", renderText, { class: "term", ascending: true }),
    createEquivalentColumn("Chinese", "zh", renderText, { class: "rendering", ascending: true }),
    selection.length > 1 && { ...domainColumn, class: "name.wide" },
    createEquivalentColumn("Confidence", "confidence", formatPercent),
    createEquivalentColumn("Segments", "segments", formatInteger),
  ], []);
  const emptyMessage = h("p.empty-state");
  function update() {
    list.show(searchRows(rows.filter(matchesLabelFilter), route.q));
    selectRouteRow(rows);
    setChildren(emptyMessage, list.rows.length === 0 && renderEmptyMessage("equivalent", ["mark"], "No equivalent was found in this domain."));
  }
  const totalCount = sum(selection.map((domain) => domain.equivalents ?? 0));
  setChildren($("main"), renderListLayout([renderDomainFilter(), renderSearchBox("Search equivalents", update), renderLabelFilter()],
    [list.element, emptyMessage], h("span.note", formatCoverage(rows.length, totalCount, "equivalent"))));
  update();
}
