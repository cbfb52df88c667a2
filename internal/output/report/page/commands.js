// Review commands, and their key bindings.

/** Sets the selected row's verdict. Unless `verdict` is empty, the selection advances. */
function applyVerdict(verdict) {
  if (!selectedRow) return;
  editLabels([createLabel(selectedRow, { verdict })]);
  const { list, index } = getSelectionPosition();
  if (verdict) list?.select(index + 1);
}

/** Reverts the last edit, and selects its row if a list contains it. */
function undoAndSelect() {
  const restoredLabels = undoEdit();
  if (restoredLabels.length === 0) return;
  const id = restoredLabels.length === 1 && getRowID(restoredLabels[0]);
  const row = getLists().flatMap(({ rows }) => rows).find((candidate) => getRowID(candidate) === id);
  if (row) return selectRow(row);
  renderRoute();
  showNotice("Undone: ", id ? ["the mark of “", renderText(restoredLabels[0].term), "”"] : formatCount(restoredLabels.length, "mark"), ".");
}

function getKeyBindings(target) {
  const blurInput = () => target.blur();
  if (target.matches("input")) return { enter: blurInput, arrowdown: blurInput };
  const lists = getLists();
  if (lists.length === 0) return { u: undoAndSelect };
  const { list, index } = getSelectionPosition();
  const moveSelection = (step) => () => (list ? list.select(index + step) : lists[0].select(0));
  const switchList = (step) => () => lists[lists.indexOf(list) + step]?.select(index);
  const arrowBindings = { arrowdown: moveSelection(1), arrowup: moveSelection(-1), arrowright: switchList(1), arrowleft: switchList(-1) };
  return {
    ...(target.matches("select") && isTabNavigating ? {} : arrowBindings),
    j: moveSelection(1), k: moveSelection(-1),
    a: () => applyVerdict("accept"), r: () => applyVerdict("reject"), x: () => applyVerdict(""), u: undoAndSelect,
    "/": () => $(".tools input")?.select(), escape: closeDetail,
  };
}

function onKeyDown(event) {
  const isComposing = event.isComposing || event.keyCode === 229; // Safari ends a composition before its last keydown
  if (event.ctrlKey || event.metaKey || event.altKey || isComposing) return;
  const key = event.key.toLowerCase();
  isTabNavigating ||= key === "tab";
  isKeyRepeating = event.repeat;
  const command = getKeyBindings(event.target)[key];
  if (!command) return;
  event.preventDefault();
  if (event.target.matches("select")) event.target.blur();
  if (!event.repeat || !["a", "r"].includes(key)) command();
}

function onKeyUp() {
  if (!isKeyRepeating) return;
  isKeyRepeating = false;
  replaceRoute({});
}
