// The detail of a term, a keyword or an equivalent.

const getOriginalValue = (term, field) => (field === "headword" ? term.headword || term.term : (term.equivalent?.zh ?? ""));

function renderTermDetail(term) {
  const forms = getForms(term);
  return [
    h("div.fields", renderCorrectionField(term, "headword", "Headword"), data.equivalents && renderCorrectionField(term, "equivalent", "Equivalent")),
    term.equivalent && renderEquivalentDetail(term.equivalent),
    term.definition && h("section.definition", h("h3", "Definition"), renderQuotation(term.definition, forms)),
    term.example && h("section.examples", h("h3", "Examples"),
      [{ text: term.example, source: term.source }, ...(term.examples ?? [])].map(({ text, source }) => renderQuotation(text, forms, source))),
    term.freq && [renderRankExplanation(term), renderTermScores(term)],
    term.freq && !term.isKeyword && [h("h3", "Position by C-value in each domain"), renderPositionTable(term), renderContainerTable(term)],
  ];
}

/** An editable field. Its text is stored as a correction while it differs from the run's value. */
function renderCorrectionField(term, field, title) {
  const originalValue = getOriginalValue(term, field);
  const correction = getLabel(term)[field];
  let isEditing = false; // all keystrokes until the field loses the focus are one undoable edit
  const input = h(correction ? "input.corrected" : "input",
    { name: field, value: correction || originalValue, placeholder: originalValue, autocomplete: "off", autocapitalize: "off", onblur: () => (isEditing = false) });
  listenForText(input, (text) => {
    const value = text.trim() === originalValue ? "" : text.trim();
    editLabels([createLabel(term, { [field]: value })], isEditing);
    input.classList.toggle("corrected", value !== "");
    isEditing = true;
  });
  return h("label", title, input);
}

const renderEquivalentDetail = (equivalent) => h("section.equivalent",
  h("p.muted", equivalent.zh ? `Aligned in ${formatCount(equivalent.segments, "segment")}, with ${formatPercent(equivalent.confidence)} confidence.` : "No equivalent was found.",
    equivalent.alternatives && [" Also ", renderText(equivalent.alternatives.replaceAll(" | ", " · "))]),
  equivalent.example_en && h("h3", "Aligned example"),
  renderQuotation(equivalent.example_en, [equivalent.en]), renderQuotation(equivalent.example_zh, [equivalent.zh]));

const renderTermScores = (term) => renderScores([
  ["Frequency", formatInteger(term.freq)], ["Pages", formatInteger(term.pages)],
  term.confidence != null && ["Confidence", formatPercent(term.confidence), "the estimated chance that a glossary of this domain lists it."],
  term.termhood != null && ["Termhood", formatFixed(term.termhood), "how much it behaves like a complete term of this domain."],
  ...(term.isKeyword ? [] : [
    ["C-value", formatScore(term.cvalue), "frequency and length, less the uses inside longer terms."],
    ["Ambiguity", formatFixed(term.ambiguity), "0 is of one domain, 1 equally of all."],
    ["MCC-value", formatFixed(term.mcc), "C-value, lowered by ambiguity."],
  ]),
]);

const renderContainerTable = (term) => [
  h("h3", "Longer terms that contain it"),
  h("table.longer", term.longer.map(([longer, freq]) =>
    h("tr", h("td", highlightForms(longer, getForms(term))), h("td.gauge", renderBar(freq / term.freq)), h("td.number", `${formatInteger(freq)}×`)))),
  h("p.muted", term.container_count === 0 ? "None at the threshold." : term.container_count > term.longer.length && `And ${formatInteger(term.container_count - term.longer.length)} more.`),
];

function renderPositionTable(term) {
  const { best, count } = data.positions[term.key];
  const positions = best.map(([index, position, freq]) => ({ name: domains[index].name, position, freq }));
  if (!positions.some((entry) => entry.name === term.domain)) positions.push({ name: term.domain, position: term.cvalue_rank, freq: term.freq });
  const logMaxPosition = Math.log(1 + Math.max(...domains.map((domain) => domain.terms)));
  const absent = domains.filter((domain) => !positions.some((entry) => entry.name === domain.name));
  const isPartiallyScanned = (domain) => Math.max(domain.listed_terms, domain.terms - domain.listed_terms) > data.rows_read;
  const others = absent.length > 3 ? `the other ${absent.length} domains` : absent.map((domain) => `“${domain.name}”`).join(" or ");
  let note = absent.length > 0 && `Not a term in ${others}.`;
  if (absent.some(isPartiallyScanned)) note = `Not among the first ${formatInteger(data.rows_read)} terms of ${others}.`;
  if (count > positions.length) note = `And in ${formatCount(count - positions.length, "more domain")}.`;
  return [
    h("table.positions", positions.map(({ name, position, freq }) => h(name === term.domain ? "tr.own" : "tr",
      h("td", renderText(name)), h("td.gauge", renderBar(1 - Math.log(position) / logMaxPosition)),
      h("td.number", `no. ${formatInteger(position)}`), h("td.number.muted", `${formatInteger(freq)}×`)))),
    h("p.muted", note),
  ];
}
