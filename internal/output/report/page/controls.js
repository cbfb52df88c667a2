// Form controls. Each filter is bound to one parameter of the route.

const typingPauseMilliseconds = 1500;
let isTabNavigating = false; // the focus last moved by the Tab key, not by a pointer

/** A drop-down list of [value, label] options. The first is the default, unless `selection` is given. */
function renderFilter(label, parameter, options, selection = route[parameter] ?? null) {
  const onchange = (event) => {
    navigateTo({ [parameter]: options[event.target.selectedIndex][0] });
    if (isTabNavigating) $(`select[name="${parameter}"]`).focus();
  };
  return h("select", { name: parameter, "aria-label": label, onchange }, options.map(([value, text]) => h("option", { selected: value === selection }, text)));
}

/** Calls `onText` after each edit of `input`, but not for the provisional text of an input method's composition. */
function listenForText(input, onText) {
  let previousText = input.value;
  const onEdit = (event) => {
    if (event.isComposing || input.value === previousText) return;
    previousText = input.value;
    onText(input.value);
  };
  input.addEventListener("input", onEdit);
  input.addEventListener("compositionend", onEdit); // Chromium sends no input event after it
  return input;
}

/** A search box for `route.q`. Continuous typing makes one history entry, and each further query makes another. */
function renderSearchBox(placeholder, update) {
  let editTime = -Infinity;
  const onblur = () => (editTime = -Infinity);
  const input = h("input", { type: "search", value: route.q, placeholder, "aria-label": placeholder, spellcheck: "false", autocapitalize: "off", onblur });
  return listenForText(input, (text) => {
    const previousText = route.q ?? "";
    const isContinued = performance.now() - editTime < typingPauseMilliseconds && (text.startsWith(previousText) || previousText.startsWith(text));
    (isContinued ? replaceRoute : pushRoute)({ q: text || null, lemma: null, row: null, detail: null });
    update();
    editTime = performance.now();
  });
}

const getDomainOptions = () => domains.map((domain) => [domain.name, domain.name]);

const renderLabelFilter = () =>
  renderFilter("Marks", "mark", [[null, "Any mark"], ["none", "Unmarked"], ["accept", "Accepted"], ["reject", "Rejected"], ["corrected", "Corrected"]]);

function matchesLabelFilter(row) {
  if (route.mark === "corrected") return correctionFields.some((field) => getLabel(row)[field]);
  return !route.mark || route.mark === (getLabel(row).verdict || "none");
}

/** Explains an empty list of `noun`s: by the query or the filters if any is set, and otherwise by `fallback`. */
function renderEmptyMessage(noun, filterParameters, fallback) {
  const hasFilter = filterParameters.some((parameter) => route[parameter] != null);
  const clearFilters = () => navigateTo(Object.fromEntries(filterParameters.map((parameter) => [parameter, null])));
  const clearButton = hasFilter && h("button.link", { onclick: clearFilters }, "Clear the filters");
  if (!route.q?.trim()) return hasFilter ? [`No ${noun} matches these filters. `, clearButton] : fallback;
  return [`No ${noun} in this report matches “`, renderText(route.q), hasFilter ? "” and these filters. " : "”. ", clearButton];
}
