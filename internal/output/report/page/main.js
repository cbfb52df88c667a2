// The views, and the page's event listeners.

const views = [
  { name: "overview", title: "Overview", render: renderOverview },
  data.terms && { name: "terms", title: "Terms", render: renderTermsView, isByDomain: true },
  data.equivalents && { name: "equivalents", title: "Equivalents", render: renderEquivalentsView, isByDomain: true },
  data.terms && { name: "reranking", title: "Re-ranking", render: renderRerankingView, isByDomain: true },
  data.has_pairs && { name: "collocations", title: "Collocations", render: renderCollocationsView },
  data.changes && { name: "changes", title: "Changes", render: renderChangesView },
].filter(Boolean);

function renderRoute() {
  route = parseURLHash();
  const view = views.find(({ name }) => name === route.view) ?? views[0];
  const domainNames = [...domains.map(({ name }) => name), ...((view.name === "changes" && data.changes.removed_domains) || [])];
  const isUnknownDomain = route.domain && !domainNames.includes(route.domain);
  if (view.isByDomain) route.domain ??= domains[0].name; // so that a copied URL survives a run that adds a domain
  const getViewHash = ({ name, isByDomain }) => buildURLHash({ view: name, domain: (isByDomain && !isUnknownDomain && route.domain) || null });
  setChildren($("nav"), views.map((other) => h("a", { href: getViewHash(other), "aria-current": other === view && "page" }, other.title)));
  document.title = `${view.title} · termsift report`;
  selectedRow = null;
  showNotice();
  if (isUnknownDomain) renderUnknownDomain(view);
  else view.render();
}

function renderUnknownDomain(view) {
  setChildren($("main"), h("div.empty-state",
    h("p", "This report has no domain “", renderText(route.domain), "”. It has:"),
    h("p.words", domains.map(({ name }) => h("button", { onclick: () => navigateTo({ view: view.name, domain: name }) }, renderText(name))))));
}

addEventListener("popstate", () => tryCloseDetail() || renderRoute());
addEventListener("keydown", onKeyDown);
addEventListener("keyup", onKeyUp);
addEventListener("pointerdown", () => (isTabNavigating = false));
addEventListener("storage", loadLabels);
addEventListener("beforeunload", (event) => labelsPersisted || labels.size === 0 || event.preventDefault());
$("#undo").addEventListener("click", undoAndSelect);
$("#save").addEventListener("click", downloadLabels);
$("#load").addEventListener("click", () => $("#marks-file").click());
$("#marks-file").addEventListener("change", async ({ target }) => {
  if (target.files.length > 0) await importLabels(target.files[0]);
  target.value = ""; // so that choosing the same file again fires another change event
});
loadLabels();
renderRoute();
