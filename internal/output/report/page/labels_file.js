// The marks file: saving, and merging one into the stored labels. The Go package labels defines the format.

const labelColumns = ["list", "domain", "term", "key", ...labelFields];
const formulaPattern = /^\s*[=+\-@＝＋－＠]/;

function downloadLabels() {
  const escapeFormula = (text) => (formulaPattern.test(text) ? `'${text}` : text);
  const quoteCell = (text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = [...labels.keys()].sort().map((id) => labelColumns.map((name) => quoteCell(escapeFormula(labels.get(id)[name] ?? ""))));
  const text = [labelColumns, ...rows].map((cells) => cells.join("\t") + "\n").join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/tab-separated-values" }));
  h("a", { href, download: "marks.tsv" }).click();
}

/** Decodes UTF-8, or UTF-16 with a byte-order mark. */
function decodeText(bytes) {
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("the file is not UTF-8; save it as “CSV UTF-8”");
  }
}

/** Splits delimited text into rows of trimmed, unescaped cells. */
function parseDelimited(text, delimiter) {
  const rows = [[]];
  const cellPattern = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "g");
  for (const [, quoted, bare, terminator] of text.matchAll(cellPattern)) {
    const cell = (quoted?.replaceAll('""', '"') ?? bare).trim();
    rows.at(-1).push(cell.startsWith("'") && formulaPattern.test(cell.slice(1)) ? cell.slice(1) : cell);
    if (terminator !== delimiter) rows.push([]);
  }
  return rows;
}

/** Returns a marks file's labels. Throws an Error that names the row for invalid content. */
function parseLabels(text) {
  for (const delimiter of "\t,;") {
    const rows = parseDelimited(text, delimiter);
    const getNames = (cells) => cells.map((cell) => cell.toLowerCase());
    const headerIndex = rows.map(getNames).findIndex((names) => names.includes("verdict") && (names.includes("term") || names.includes("key")));
    if (headerIndex < 0) continue;
    return toRecords(getNames(rows[headerIndex]), rows.slice(headerIndex + 1))
      .flatMap((record, i) => (labelFields.some((field) => record[field]) ? parseLabel(record, headerIndex + i + 2) : []));
  }
  throw new Error("no header names the columns “term” and “verdict”");
}

function parseLabel({ list, domain = "", term, key, verdict = "", headword, equivalent }, rowNumber) {
  const canonicalVerdict = Object.keys(data.verdicts).find((name) => data.verdicts[name].includes(verdict.normalize("NFKC").toLowerCase()));
  const label = { list: list?.toLowerCase() || "terms", domain, term: term || key, key: key || term, verdict: canonicalVerdict, headword, equivalent };
  if (verdict && !label.verdict) throw new Error(`row ${rowNumber}: the verdict is “${verdict}”; it must be accept or reject`);
  if (label.list !== "terms" && !Object.hasOwn(data.titles, label.list)) throw new Error(`row ${rowNumber}: the list “${list}” is unknown`);
  if (!label.key) throw new Error(`row ${rowNumber} has no term or key`);
  return label;
}

/** Maps labels to the report's rows by spelling. A term without a domain applies to every domain that lists it. */
function resolveLabels(fileLabels) {
  const rowsBySpelling = Map.groupBy(getAllTerms().flatMap((row) => getForms(row).map((form) => [normalizeSpelling(form), row])), ([spelling]) => spelling);
  return fileLabels.flatMap((label) => {
    const candidates = label.list === "terms" ? (rowsBySpelling.get(normalizeSpelling(label.key)) ?? []).map(([, row]) => row) : [];
    const rows = [...new Set(candidates)].filter((row) => !label.domain || row.domain === label.domain);
    // An exported spreadsheet repeats the run's own values, which are not corrections.
    const resolvedLabels = rows.map((row) => ({ ...label, domain: row.domain, term: row.term, key: row.key,
      ...Object.fromEntries(correctionFields.filter((field) => label[field] === getOriginalValue(row, field)).map((field) => [field, ""])) }));
    return rows.length > 0 ? resolvedLabels : label;
  });
}

/** Merges a marks file into the stored labels. Where they conflict, the stored value stays unless the user overrides it. */
async function importLabels(file) {
  let fileLabels;
  try {
    fileLabels = parseLabels(decodeText(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    return showNotice(`Nothing was loaded from ${file.name}: ${error.message}.`);
  }
  const resolvedLabels = [...new Map(resolveLabels(fileLabels).map((label) => [getRowID(label), label])).values()];
  const mergeLabel = (label, preferred, other) => createLabel(label, Object.fromEntries(labelFields.map((field) => [field, preferred[field] || other[field]])));
  const conflicts = resolvedLabels.filter((label) => labelFields.some((field) => label[field] && getLabel(label)[field] && label[field] !== getLabel(label)[field]));
  const overrideConflicts = () => {
    editLabels(conflicts.map((label) => mergeLabel(label, label, getLabel(label))));
    renderRoute();
  };
  editLabels(resolvedLabels.map((label) => mergeLabel(label, getLabel(label), label)));
  renderRoute();
  const conflictExamples = conflicts.slice(0, 3).map((label) => label.term).join(", ") + (conflicts.length > 3 ? ", …" : "");
  showNotice(`Loaded ${formatCount(fileLabels.length, "mark")} from ${file.name}.`, conflicts.length > 0 && [
    ` Yours were kept in ${formatCount(conflicts.length, "conflict")}: `, renderText(conflictExamples), ".",
    h("button.override", { onclick: overrideConflicts }, "Use the file’s"),
  ]);
}
