// Collocations: a ranked list per relation, or one word's sketch.

const sketchPageSize = 12;
const spellingsByWord = new Map();
const normalizeWord = (word) => spellingsByWord.get(word) ?? spellingsByWord.set(word, normalizeSpelling(word)).get(word);

const renderSketchLink = (lemma, selector = "button") => h(selector, { onclick: () => navigateTo({ q: lemma, lemma }) }, renderText(lemma));

function renderCollocationsView() {
  const pairLists = getPairData().lists;
  const names = [...new Set(pairLists.map((list) => list.domain))];
  const domain = names.includes(route.domain) ? route.domain : "";
  if (route.domain && !domain && data.domain_count > 1) showNotice("With this many domains, the report includes only the whole corpus’s collocations.");
  const lists = pairLists.filter((list) => list.domain === domain);
  const pairs = lists.flatMap((list) => list.getPairs());
  const [lemmaLine, content] = [h("p.lead"), h("div")];

  function update() {
    const query = route.q?.trim() ?? "";
    const lemmas = query ? listLemmas(query).filter((lemma) => findPairs(pairs, lemma).length > 0) : [];
    const lemma = route.lemma ?? lemmas[0] ?? query;
    const otherLemmas = lemmas.filter((other) => normalizeSpelling(other) !== normalizeSpelling(lemma));
    const columns = query ? groupSketch(findPairs(pairs, lemma))
      : lists.map(({ relation, getPairs }) => ({ title: data.titles[relation].pair, rows: getPairs() })).filter(({ rows }) => rows.length > 0);
    setChildren(lemmaLine,
      normalizeSpelling(lemma) !== normalizeSpelling(query) && ["Showing ", h("strong", renderText(lemma)), ", the lemma of “", renderText(query), "”. "],
      otherLemmas.length > 0 && ["See also", otherLemmas.map((other) => [" ", renderSketchLink(other, "button.link")])]);
    setChildren(content, columns.length > 0 ? h("div.columns", columns.map(renderSketchColumn)) : h("div.empty-state",
      h("p", renderEmptyMessage("collocation", [], "No pair reaches the threshold.")),
      query && h("p.words", findSimilarWords(pairs, normalizeSpelling(query)).map((word) => renderSketchLink(word)))));
    selectRouteRow();
  }

  setChildren($("main"), renderListLayout([
    names.length > 1 && renderFilter("Domain", "domain", names.map((name) => [name || null, name || "Whole corpus"])),
    renderSearchBox("Type a word to see its sketch", update),
  ], [lemmaLine, content], h("span.note", formatCoverage(pairs.length, sum(lists.map((list) => list.total)), "pair"))));
  update();
}

/** Returns the readings of `query` with each word replaced by a lemma that it has in the corpus, the most frequent first. */
function listLemmas(query) {
  const maxReadingCount = 16;
  const readings = query.toLowerCase().split(/\s+/).reduce((prefixes, word) => {
    const lemmas = getPairData().lemmasByForm.get(normalizeSpelling(word)) ?? [word];
    return prefixes.flatMap((prefix) => lemmas.map((lemma) => [...prefix, lemma])).slice(0, maxReadingCount);
  }, [[]]).map((words) => words.join(" "));
  return [...new Set(readings)];
}

/** Returns the [role, pair] entries in which `text` is the head, the dependent or both words, or else the wording. */
function findPairs(pairs, text) {
  const query = normalizeSpelling(text);
  const entries = [];
  for (const pair of pairs) {
    const { head, dependent, word } = pair.spellings ??=
      { head: normalizeWord(pair.head), dependent: normalizeWord(pair.dependent), word: normalizeWord(getDependentWord(pair)) };
    if (head === query && head !== dependent) entries.push(["head", pair]); // a word is not its own collocate
    if (word === query && head !== dependent) entries.push(["dependent", pair]);
    if (head.length + dependent.length === query.length && [head + dependent, dependent + head].includes(query)) entries.push(["pair", pair]);
  }
  if (entries.length > 0) return entries;
  return pairs.filter((pair) => (pair.spellings.wording ??= normalizeSpelling(pair.wording)) === query).map((pair) => ["pair", pair]);
}

const wordClassNames = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb" };

/** Groups [role, pair] entries into a column for each relation, role and word class, the most frequent first. */
function groupSketch(entries) {
  const sumFrequencies = ({ rows }) => sum(rows.map((pair) => pair.freq));
  const getTitle = ([role, pair]) => data.titles[pair.list][role];
  const getWordClass = (entry) => (getTitle(entry) === data.titles[entry[1].list].head && wordClassNames[entry[1].pos]) || "";
  return [...Map.groupBy(entries, getTitle)]
    .flatMap(([title, group]) => [...Map.groupBy(group, getWordClass)].map(([wordClass, members], _, wordClasses) => ({
      title: wordClass && wordClasses.length > 1 ? `${wordClass}: ${title}` : title,
      roles: new Map(members.map(([role, pair]) => [pair, role])),
      rows: [...new Set(members.map(([, pair]) => pair))],
    })))
    .sort((a, b) => sumFrequencies(b) - sumFrequencies(a));
}

/** `roles` has the query's role in each pair, which varies in a symmetric relation. Without it, whole pairs are shown. */
function renderSketchColumn({ title, roles, rows }) {
  const getCollocate = (pair) => ({
    pair: pair.term, head: pair.dependent, dependent: pair.hasPreposition ? pair.key.replace(/ \S+$/, "") : pair.head,
  })[roles?.get(pair) ?? "pair"];
  const maxFrequency = rows.reduce((maximum, pair) => Math.max(maximum, pair.freq), 0);
  return h("section", h("h3", title), new List([
    { class: "term", cell: (pair) => renderText(getCollocate(pair)) },
    { class: "gauge", cell: (pair) => renderBar(pair.freq / maxFrequency) },
    { class: "number", cell: (pair) => formatFrequency(pair.freq) },
  ], rows, sketchPageSize).element);
}

/** Returns the words that share the longest prefix with the query, or contain it. */
function findSimilarWords(pairs, normalizedQuery) {
  const similarity = new Map();
  for (const word of new Set(pairs.flatMap((pair) => [pair.head, getDependentWord(pair)]))) {
    let prefixLength = 0;
    while (prefixLength < normalizedQuery.length && word[prefixLength] === normalizedQuery[prefixLength]) prefixLength++;
    if (prefixLength >= normalizedQuery.length / 2 || word.includes(normalizedQuery)) similarity.set(word, prefixLength - word.length / 100);
  }
  return [...similarity.keys()].sort((a, b) => similarity.get(b) - similarity.get(a)).slice(0, 12);
}
