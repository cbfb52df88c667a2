// The changes view: rows that are new, gone, rising or falling since the previous run.

const changeKinds = ["new", "gone", "rising", "falling"];
const formatChangeSummary = () =>
  changeKinds.filter((kind) => data.changes.counts[kind]).map((kind) => `${formatInteger(data.changes.counts[kind])} ${kind}`).join(", ") || "no change";

function formatDomainChanges() {
  const describe = (names, verb, kind) => {
    if (!names) return "";
    if (names.length === 1) return `The domain “${names[0]}” was ${verb}, so all its rows are ${kind}. `;
    return `${formatCount(names.length, "domain")} were ${verb} (${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}), so all their rows are ${kind}. `;
  };
  return (describe(data.changes.added_domains, "added", "new") + describe(data.changes.removed_domains, "removed", "gone")).trim();
}

/** A change has only a key. Its surface form and example come from the matching row, if the report includes it. */
const getChangeRows = memoize(() => {
  const rowsByID = new Map([...getAllTerms(), ...getPairData().lists.flatMap((list) => list.getPairs())].map((row) => [getRowID(row), row]));
  return toRecords(data.changes.columns, data.changes.rows).map((change) => {
    const { term = change.term, variants, example, source, type, isKeyword } = rowsByID.get(getRowID(change)) ?? {};
    return { ...change, term, variants, example, source, type, isKeyword };
  });
});

function renderChangesView() {
  const changes = getChangeRows();
  const list = new List([
    { title: "Change", class: "kind", ascending: true, value: (row) => row.change, cell: (row) => h(`span.change.${row.change}`, row.change) },
    { ...termColumn, title: "Term or pair" },
    { title: "List", class: "name.wide", ascending: true, value: (row) => row.list, cell: (row) => getListTitle(row.list) },
    { ...domainColumn, class: "name.wide" },
    createNumberColumn("Rate before", "per_million_before", formatScore, { class: "number.rate" }),
    createNumberColumn("Rate after", "per_million_after", formatScore, { class: "number.rate" }),
    createNumberColumn("Strength", "llr", (llr) => formatScore(llr || null), { class: "number.wide" }),
  ], []);
  const filterParameters = ["change", "list", "domain"];
  const emptyMessage = h("p.empty-state");
  function update() {
    list.show(searchRows(changes.filter((row) => filterParameters.every((name) => route[name] == null || row[name] === route[name])), route.q));
    selectRouteRow(changes);
    setChildren(emptyMessage, list.rows.length === 0 && renderEmptyMessage("change", filterParameters, "No term or pair has changed significantly."));
  }
  const listDistinct = (name) => [...new Set(changes.map((row) => row[name]))];
  const domainNames = [...new Set([...listDistinct("domain"), ...domains.map(({ name }) => name)])].sort();
  const totalCount = sum(Object.values(data.changes.counts));
  const coverageText = changes.length < totalCount ? `The first of each list: ${formatInteger(changes.length)} of ${formatInteger(totalCount)} changes` : formatCount(totalCount, "change");
  setChildren($("main"), renderListLayout([
    renderFilter("Change", "change", [[null, "Any change"], ...changeKinds.map((kind) => [kind, `Only ${kind}`])]),
    renderFilter("List", "list", [[null, "Any list"], ...listDistinct("list").map((name) => [name, name === "terms" ? "terms" : getListTitle(name)])]),
    renderFilter("Domain", "domain", [[null, "Any domain"], ...domainNames.map((name) => [name, name || "Whole corpus"])]),
    renderSearchBox("Search changes", update),
  ], [h("p.lead", formatDomainChanges()), list.element, emptyMessage], h("span.note", `${coverageText} since run ${run.previous}. Rates are per million words.`)));
  update();
}

const renderChangeDetail = (row) => [
  renderQuotation(row.example, getForms(row), row.source),
  renderScores([
    ["Rate before", formatScore(row.per_million_before), "uses per million words. A count can grow while its rate falls, if the corpus grew faster."],
    ["Rate after", formatScore(row.per_million_after)],
    ["Strength", formatScore(row.llr || null), "the log-likelihood ratio of the two rates."],
    ["Count before", formatInteger(row.freq_before)], ["Count after", formatInteger(row.freq_after)],
  ]),
];
