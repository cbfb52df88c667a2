// Labels: verdicts and corrections. Each row's is a separate localStorage item, so concurrent tabs do not overwrite each other.

const correctionFields = ["headword", "equivalent"];
const labelFields = ["verdict", ...correctionFields];

// Runs in one output directory share their labels. A report that was moved elsewhere has separate labels.
const outputDirectory = location.pathname.match(/^(.*)\/(latest|runs\/[^/]+)(\/en|\/zh)?\/report\.html$/)?.[1];
const storageKeyPrefix = `termsift ${run.settings.lang} ${outputDirectory ?? run.id + run.fingerprint} `;
const labels = new Map(); // by row ID
const undoStack = []; // for each edit, the labels that it replaced
let labelsPersisted = true;

const getLabel = (row) => (labels.size > 0 && labels.get(getRowID(row))) || {};

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    labelsPersisted = false; // storage is forbidden or full
  }
  renderLabels();
}

function loadLabels() {
  withStorage((storage) => {
    const names = Object.keys(storage).filter((name) => name.startsWith(storageKeyPrefix));
    labels.clear();
    for (const name of names) labels.set(name.slice(storageKeyPrefix.length), JSON.parse(storage.getItem(name)));
  });
}

/** Returns the row's label with the fields of `changes` replaced. */
const createLabel = (row, changes) => ({ list: row.list, domain: row.domain, term: row.term, key: row.key, ...getLabel(row), ...changes });

/** Stores labels, and deletes those whose fields are all empty. */
function storeLabels(changedLabels) {
  for (const label of changedLabels) {
    if (labelFields.some((field) => label[field])) labels.set(getRowID(label), label);
    else labels.delete(getRowID(label));
  }
  withStorage((storage) => {
    for (const id of changedLabels.map(getRowID)) {
      if (labels.has(id)) storage.setItem(storageKeyPrefix + id, JSON.stringify(labels.get(id)));
      else storage.removeItem(storageKeyPrefix + id);
    }
  });
}

/** Stores labels as one undoable edit. With `isContinued`, they join the previous edit. */
function editLabels(changedLabels, isContinued = false) {
  if (changedLabels.length === 0) return;
  if (!isContinued) undoStack.push(changedLabels.map((label) => createLabel(label)));
  storeLabels(changedLabels);
}

/** Reverts the last edit, and returns the restored labels. */
function undoEdit() {
  const restoredLabels = undoStack.pop() ?? [];
  storeLabels(restoredLabels);
  return restoredLabels;
}

/** Binds an element to a row's label; renderLabels updates it after each change. */
function bindLabel(element, row) {
  element.dataset.verdict = getLabel(row).verdict ?? "";
  for (const cell of element.querySelectorAll(".rendering bdi")) cell.textContent = getLabel(row).equivalent || row.equivalent.zh;
  return Object.assign(element, { row });
}

function renderLabels() {
  for (const element of document.querySelectorAll("[data-verdict]")) bindLabel(element, element.row);
  const countLabels = (predicate) => [...labels.values()].filter(predicate).length;
  const [acceptedCount, rejectedCount] = ["accept", "reject"].map((verdict) => countLabels((label) => label.verdict === verdict));
  const correctedCount = countLabels((label) => correctionFields.some((field) => label[field]));
  const summary = `${formatInteger(acceptedCount)} accepted, ${formatInteger(rejectedCount)} rejected${correctedCount ? `, ${formatInteger(correctedCount)} corrected` : ""}`;
  setChildren($("#label-summary"), labels.size > 0 && [h("span", summary), !labelsPersisted && h("strong", " Not kept by this browser: save before you leave.")]);
  $("#save").hidden = labels.size === 0;
  $("#undo").hidden = undoStack.length === 0;
}
