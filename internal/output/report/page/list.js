// Sortable lists. One row across all lists is selected, and is shown in the detail panel.

const renderBatchSize = 100;
let selectedRow = null;

/**
 * A column has a title, a class, and a cell(row). With a value(row) it sorts, largest first unless `ascending` is set.
 * Rows are drawn as they come into view or, with a `pageSize`, on request.
 */
class List {
  constructor(columns, rows, pageSize = 0) {
    this.columns = columns.filter(Boolean);
    this.pageSize = pageSize;
    this.body = h("tbody");
    this.headings = this.columns.map((column) => h(`th.${column.class}`, { scope: "col" },
      column.value ? h("button", { onclick: () => this.sortBy(column) }, column.title) : column.title));
    const drawMore = () => this.draw(this.body.rows.length + renderBatchSize);
    this.end = pageSize ? h("button.link.more", { onclick: drawMore }) : h("div.end");
    const head = this.columns.some((column) => column.title) && h("thead", h("tr", this.headings));
    this.element = Object.assign(h("div.list", h("table", head, this.body), this.end), { list: this });
    if (!pageSize) new IntersectionObserver((entries) => entries.at(-1).isIntersecting && drawMore()).observe(this.end);
    this.show(rows);
  }

  /** Replaces the rows, and sorts them by `route.sort` and `route.order`. */
  show(rows) {
    this.unsortedRows = rows;
    this.rows = [...rows];
    const column = this.columns.find(({ title, value }) => value && title === route.sort);
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    if (column) {
      const sign = route.order === "ascending" ? 1 : -1;
      const collator = new Intl.Collator(isChinese ? "zh" : "en");
      const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
      this.rows.sort((a, b) => (column.value(a) == null) - (column.value(b) == null) || sign * compare(column.value(a), column.value(b)));
      this.headings[this.columns.indexOf(column)].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    }
    this.body.replaceChildren();
    this.draw(this.pageSize || renderBatchSize);
  }

  draw(rowCount) {
    for (const row of this.rows.slice(this.body.rows.length, rowCount)) {
      const cells = this.columns.map((column) => h(`td.${column.class}`, column.cell(row)));
      this.body.append(bindLabel(h("tr", { onclick: () => this.select(this.rows.indexOf(row), true) }, cells), row));
    }
    if (!this.pageSize) return;
    this.end.hidden = this.body.rows.length === this.rows.length;
    this.end.textContent = `${formatInteger(this.rows.length - this.body.rows.length)} more`;
  }

  sortBy(column) {
    const isAscending = route.sort === column.title ? route.order !== "ascending" : column.ascending;
    replaceRoute({ sort: column.title, order: isAscending ? "ascending" : "descending" });
    this.show(this.unsortedRows);
    this.select(0);
  }

  /** Selects the nearest row to `index`. For `opensDetail`, see showDetail. */
  select(index, opensDetail) {
    index = Math.max(0, Math.min(index, this.rows.length - 1));
    this.draw(index + (this.pageSize ? 1 : 10));
    showDetail(this.rows[index], opensDetail);
    this.body.rows[index]?.setAttribute("aria-current", "true");
    this.body.rows[index]?.scrollIntoView({ block: "nearest" });
  }
}

const getLists = () => [...document.querySelectorAll(".list")].map((element) => element.list);

/** Returns the selected row's list and index. `list` is undefined if no list shows a selection. */
function getSelectionPosition() {
  const element = $("tr[aria-current]");
  return { list: element?.closest(".list").list, index: element?.sectionRowIndex ?? 0 };
}

/** Selects `row` in the first list that contains it. Without such a list, only the detail shows it. */
function selectRow(row, opensDetail) {
  const list = getLists().find(({ rows }) => rows.includes(row));
  if (list) list.select(list.rows.indexOf(row), opensDetail);
  else showDetail(row, opensDetail);
}

/** Formats a row's identity for the URL, without the parts that the route implies. */
const formatRowParameter = (row) => [row.list !== "terms" && row.list, row.domain !== route.domain && row.domain, row.key].filter(Boolean).join(":");

/** Selects the row that `route.row` names, from the lists or from `otherRows`. The default is the first row. */
function selectRouteRow(otherRows = []) {
  const listedRows = getLists().flatMap(({ rows }) => rows);
  const row = route.row && [...listedRows, ...otherRows].find((candidate) => formatRowParameter(candidate) === route.row);
  if (route.row && !row) showNotice("This list has no row “", renderText(route.row), "”.");
  selectRow(row || listedRows[0]);
}

const createNumberColumn = (title, name, format, overrides) =>
  ({ title, class: "number", value: (row) => row[name], cell: (row) => format(row[name]), ...overrides });

const termColumn = { title: "Term", class: "term", ascending: true, value: (row) => row.term, cell: (row) => renderText(row.term) };
const domainColumn = { title: "Domain", class: "name", ascending: true, value: (row) => row.domain, cell: (row) => renderText(row.domain || "whole corpus") };

/** Describes how many of `totalCount` rows the report includes. */
const formatCoverage = (shownCount, totalCount, noun) => (shownCount < totalCount
  ? `${formatInteger(shownCount)} of ${formatCount(totalCount, noun)}; ${formatInteger(totalCount - shownCount)} are omitted from this report.`
  : `${formatCount(totalCount, noun)}.`);

/** Renders the layout of a list view: toolbar, content, footer and detail panel. */
function renderListLayout(tools, content, note) {
  const keys = [["↑↓", "move"], ["a", "accept"], ["r", "reject"], ["x", "unmark"], ["u", "undo"], ["/", "search"]];
  return h("div.list-layout",
    h("div.tools", tools), h("div.content", content),
    h("footer", note, h("span.keys", keys.map(([key, action]) => h("span", h("kbd", key), action)))),
    h("aside", { "aria-label": "Detail" }));
}
