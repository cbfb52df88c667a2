// Each domain's terms, names and keywords, to search, sort and mark.

/** Returns the domains that the route selects. The empty name selects all. */
const getRouteDomains = () => (route.domain === "" ? domains : [domains.find(({ name }) => name === route.domain) ?? domains[0]]);

const renderDomainFilter = () => domains.length > 1 && renderFilter("Domain", "domain", [...getDomainOptions(), ["", "All domains"]]);

const renderTermCell = (term) => [
  renderText(term.term),
  term.abbreviation && h("span.tag", renderText(term.abbreviation)),
  getRowType(term) !== (route.type ?? "term") && h("span.tag", getRowType(term)),
];

function renderTermsView() {
  const selection = getRouteDomains();
  const mergeByRank = (getRows) => selection.flatMap(getRows).sort((a, b) => (a.rank ?? 1e15) - (b.rank ?? 1e15));
  const [terms, keywords] = [mergeByRank((domain) => domain.getTerms()), mergeByRank((domain) => domain.getKeywords())];
  const hasConfidence = terms.some((term) => term.confidence != null);
  const scoreTitle = { termhood: "Termhood", mcc: "MCC", cvalue: "C-value" }[run.settings.rank];
  const list = new List([
    createNumberColumn("No.", "rank", formatInteger, { class: "number.rank", ascending: true }),
    { ...termColumn, cell: renderTermCell },
    selection.length > 1 && domainColumn,
    createNumberColumn("Freq.", "freq", formatFrequency),
    hasConfidence && createNumberColumn("Confidence", "confidence", formatPercent, { class: "number.wide" }),
    scoreTitle && createNumberColumn(scoreTitle, run.settings.rank, formatFixed, { class: "number.wide" }),
    !hasConfidence && domains.length > 1 && createNumberColumn("Ambiguity", "ambiguity", formatFixed, { class: "number.wide" }),
    { title: "Example", class: "example", cell: (row) => highlightForms(row.example, getForms(row), isChinese ? 8 : 16) },
  ], []);

  const noun = route.type === "keyword" ? "keyword" : "term";
  const totalCount = sum(selection.map((domain) => (noun === "keyword" ? (domain.keywords ?? 0) : domain.listed_terms)));
  const listedRows = noun === "keyword" ? keywords : terms.filter((term) => term.rank);
  const [note, emptyMessage] = [h("span.note"), h("p.empty-state")];
  function update() {
    // A query or a mark filter also covers the keywords and the demoted terms.
    const isSearch = Boolean(route.q?.trim() || (route.mark && route.mark !== "none"));
    const matchesType = (row) => !route.type || (route.type === "keyword" ? row.isKeyword : getRowType(row) === route.type);
    list.show(searchRows((isSearch ? [...terms, ...keywords] : listedRows).filter((row) => matchesType(row) && matchesLabelFilter(row)), route.q));
    selectRouteRow([...terms, ...keywords]);
    const isFiltered = isSearch || list.rows.length < listedRows.length;
    setChildren(note, isFiltered && `${formatInteger(list.rows.length)} found in `, formatCoverage(listedRows.length, totalCount, noun));
    setChildren(emptyMessage, list.rows.length === 0 && [
      renderEmptyMessage("term", ["type", "mark"], `No term is seen ${selection[0].min_freq} times in this domain.`),
      route.q && [" ", h("code", "termsift show"), " searches the complete lists."],
    ]);
  }

  const hasTypes = keywords.length > 0 || terms.some((term) => term.type);
  setChildren($("main"), renderListLayout([
    renderDomainFilter(),
    hasTypes && renderFilter("Type", "type", [[null, "Terms and names"], ["term", "Only terms"], ["name", "Only names"], ["keyword", "Keywords"]]),
    renderSearchBox("Search terms", update),
    renderLabelFilter(),
  ], [list.element, emptyMessage], note));
  update();
}
