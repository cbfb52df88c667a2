// The run, as content.go encodes it.

const data = JSON.parse($("#data").textContent);
const run = data.run;
const domains = run.domains ?? [];
const isChinese = run.settings.lang === "zh";

/** Converts rows of cells to objects, each with the properties of `shared`. */
function toRecords(columns, rows, shared) {
  return (rows ?? []).map((cells) => {
    const record = { ...shared };
    columns.forEach((name, i) => (record[name] = cells[i]));
    return record;
  });
}

/** Defers `compute` until first use and caches its result, so the page loads before its lists are built. */
function memoize(compute) {
  let value;
  return () => (value ??= compute());
}

const getRowID = (row) => JSON.stringify([row.list, row.domain, row.key]);
const getForms = (row) => [row.term, ...(row.variants ? row.variants.split(" | ") : []), row.key];

/** Returns a pair's dependent without its preposition. */
const getDependentWord = (pair) => (pair.hasPreposition ? pair.dependent.split(" ").at(-1) : pair.dependent);

const getListTitle = (list) => (list === "terms" ? "term" : data.titles[list].pair);

/** Returns "term", "name", "keyword" or the title of a pair's relation. */
const getRowType = (row) => (row.type === "name" ? "name" : row.isKeyword ? "keyword" : getListTitle(row.list));

// Terms, keywords and equivalents share the list name "terms", so one label applies to a row in every view.
for (const [i, domain] of domains.entries()) {
  const shared = { list: "terms", domain: domain.name };
  const getLists = memoize(() => {
    const terms = toRecords(data.term_columns, data.terms?.[i], shared);
    const keywords = toRecords(data.term_columns, data.keywords?.[i], { ...shared, isKeyword: true });
    for (const term of terms) term.rank ||= null;
    return { terms, keywords, equivalents: joinEquivalents(data.equivalents?.[i] ?? [], [...terms, ...keywords], shared) };
  });
  domain.getTerms = () => getLists().terms; // the top of the list, then the top terms by C-value that were demoted
  domain.getKeywords = () => getLists().keywords;
  domain.getEquivalents = () => getLists().equivalents;
}

/** Sets each term's `equivalent`, and returns one row for each equivalent: its term, if the report includes it. */
function joinEquivalents(rows, terms, shared) {
  const termsByForm = new Map(terms.map((term) => [term.term, term]));
  return toRecords(data.equivalent_columns, rows).map((equivalent) => {
    const term = termsByForm.get(equivalent.en);
    return Object.assign(term ?? { ...shared, term: equivalent.en, key: equivalent.en }, { equivalent });
  });
}

// The pairs are most of the page's data, and are parsed only for a view that shows them.
const getPairData = memoize(() => {
  const { columns, brief_columns: briefColumns, lists, sources, lemmas, equivalents } = JSON.parse($("#pair-data").textContent);
  const equivalentsByWording = new Map(Object.entries(equivalents ?? {}));
  const toPairList = ({ relation, domain, total, rows, brief, has_preposition: hasPreposition }) => {
    const shared = { list: relation, domain, hasPreposition };
    const getPairs = memoize(() => [...toRecords(columns, rows, shared), ...toRecords(briefColumns, brief, shared)].map((pair, i) =>
      Object.assign(pair, {
        rank: i + 1, term: pair.wording, key: `${pair.head} ${pair.dependent}`, source: sources[pair.source], equivalentText: equivalentsByWording.get(pair.wording),
      })));
    return { relation, domain, total, getPairs };
  };
  return { lists: (lists ?? []).map(toPairList), lemmasByForm: new Map(Object.entries(lemmas ?? {})) };
});

const getAllTerms = () => domains.flatMap((domain) => [...domain.getTerms(), ...domain.getKeywords()]);
