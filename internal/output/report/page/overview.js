// The overview: inputs, totals, domains and settings.

function renderOverview() {
  const { corpus, settings } = run;
  const pairs = sum(Object.values(corpus.pairs ?? {}));
  const [keywordCount, equivalentCount] = ["keywords", "equivalents"].map((list) => sum(domains.map((domain) => domain[list] ?? 0)));
  const skipped = Object.entries(run.skipped ?? {}).filter(([, count]) => count > 0);
  const getLanguageName = (code) => ({ en: "English", zh: "Chinese" })[code] ?? code;
  const siblingLanguages = location.pathname.endsWith(`/${settings.lang}/report.html`) ? (run.languages ?? []).filter((code) => code !== settings.lang) : [];
  const subject = { terms: "Terms", collocations: "Collocations" }[settings.only] ?? "Terms and collocations";
  const created = new Date(run.created).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short", timeZone: "UTC" });
  const formatSetting = ([name, value]) => [name.replaceAll("_", " "), value === 0 ? (name === "top" ? "all" : "by each domain’s size") : String(value)];
  setChildren($("main"), h("div.overview",
    h("p.eyebrow", `${getLanguageName(settings.lang)} · ${created} UTC`,
      siblingLanguages.map((code) => [" · ", h("a.link", { href: `../${code}/report.html` }, `${getLanguageName(code)} report`)])),
    h("h1", `${subject} of ${formatCount(corpus.pages, "page")}`),
    renderDefinitionList("dl.totals", [
      ["words", formatInteger(corpus.words)],
      [data.domain_count === 1 ? "domain" : "domains", formatInteger(data.domain_count)],
      data.terms && ["terms listed", formatInteger(data.term_count)],
      keywordCount > 0 && ["keywords", formatInteger(keywordCount)],
      equivalentCount > 0 && ["equivalents", formatInteger(equivalentCount)],
      data.has_pairs && ["collocations", formatInteger(pairs)],
    ]),
    data.changes && h("p.since", "Since the previous run: ", h("a", { href: buildURLHash({ view: "changes" }) }, formatChangeSummary()), ". ", formatDomainChanges()),
    h("div.domains", domains.map(renderDomainCard)),
    data.domain_count > domains.length && h("p.muted", `This report omits the ${formatInteger(data.domain_count - domains.length)} smallest domains.`),
    h("div.method",
      h("section", h("h3", "Inputs"),
        h("ul", (run.inputs ?? []).map((input) => h("li", input))),
        data.input_count > run.inputs?.length && h("p.muted", `And ${formatInteger(data.input_count - run.inputs.length)} more.`),
        h("h3", "Skipped"),
        skipped.length ? renderDefinitionList("dl.entries", skipped.map(([reason, count]) => [reason, formatInteger(count)])) : h("p.muted", "Nothing."),
        skipped.length > 0 && h("p.muted", "The run’s ", h("code", "skipped.tsv"), " lists malformed records and files.")),
      h("section", h("h3", "Settings"),
        renderDefinitionList("dl.entries", [...Object.entries(settings).map(formatSetting), ["run", run.id], ["termsift", run.version]])))));
}

function renderDomainCard(domain) {
  const first = data.terms && domain.getTerms().slice(0, Math.min(6, domain.listed_terms));
  return h("a.domain", { href: buildURLHash({ view: data.terms ? "terms" : "collocations", domain: domain.name }) },
    h("h2", renderText(domain.name.split(/(?<=_)/).map((part) => [part, h("wbr")]))),
    h("p.muted", `${formatCount(domain.pages, "page")} · ${formatCount(domain.words, "word")}`),
    h("ol", first?.map((term) => h("li", renderText(term.term)))),
    h("p.muted", first ? `${formatCount(domain.listed_terms, "term")}, seen ${domain.min_freq}+ times`
      : `${formatCount(sum(Object.values(domain.pairs ?? {})), "pair")}, seen ${domain.min_pair_freq}+ times`));
}
