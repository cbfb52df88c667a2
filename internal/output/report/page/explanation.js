// Explains a term's rank in words, by comparison with the nearest higher row that the report includes.

const computeNestedShare = (term) => Math.min(1, (term.longer[0]?.[1] ?? 0) / term.freq);
const countKeyWords = (term) => term.key.split(" ").length;

// A factor favors the term with the higher `measure`, if the difference exceeds `margin`. It applies only to
// its `orders`, which are values of --rank, or without them to all.
const rankFactors = [
  { orders: ["termhood"], measure: (term) => (term.type === "name" ? 0 : 1), margin: 0, describe: () => "is a term, while the other is a name, which is weighted less" },
  {
    orders: ["termhood"], measure: (term) => term.confidence ?? NaN, margin: 0.01,
    describe: (a, b) => `is more likely to be in a glossary (${formatPercent(a.confidence)} against ${formatPercent(b.confidence)})`,
  },
  { measure: (term) => Math.log(term.freq), margin: 0.02, describe: (a, b) => `occurs more often (${formatInteger(a.freq)} times against ${formatInteger(b.freq)})` },
  {
    orders: ["termhood"], measure: (term) => Math.log(term.pages || NaN), margin: 0.05,
    describe: (a, b) => `is on more pages (${formatInteger(a.pages)} against ${formatInteger(b.pages)})`,
  },
  {
    orders: ["termhood", "mcc"], measure: (term) => -term.ambiguity, margin: 0.02,
    describe: (a, b) => `is more specific to this domain (ambiguity ${formatFixed(a.ambiguity)} against ${formatFixed(b.ambiguity)})`,
  },
  {
    orders: ["termhood", "cvalue", "mcc"], measure: (term) => -computeNestedShare(term), margin: 0.1,
    describe: (a, b) => `stands alone more often (${formatPercent(computeNestedShare(b))} of the other’s uses are inside “${b.longer[0][0]}”)`,
  },
  { orders: ["cvalue", "mcc"], measure: countKeyWords, margin: 0, describe: () => "has more words" },
];

/** Describes the factors in which `term` exceeds `other`. */
const listAdvantages = (term, other) => rankFactors
  .filter(({ orders, measure, margin }) => (orders?.includes(run.settings.rank) ?? true) && measure(term) - measure(other) > margin)
  .map(({ describe }) => describe(term, other));

function renderRankExplanation(term) {
  const domain = domains.find(({ name }) => name === term.domain);
  const rows = term.isKeyword ? domain.getKeywords() : domain.getTerms();
  const neighbor = term.rank && (term.rank === 1 ? rows.find(({ rank }) => rank === 2) : rows.findLast(({ rank }) => rank && rank < term.rank));
  if (!neighbor) return null;
  const [higher, lower] = term.rank === 1 ? [term, neighbor] : [neighbor, term];
  const [advantages, disadvantages] = [listAdvantages(higher, lower), listAdvantages(lower, higher)];
  const conjunction = new Intl.ListFormat("en");
  const quote = (row) => ["“", renderText(row.term), "”"];
  const fallback = run.settings.rank !== "termhood" ? "has an equal or slightly higher score"
    : "scores higher on its words and contexts: how specific its words are to the domain, and how often it is a complete phrase in varied sentences";
  return h("section.explanation",
    h("h3", higher === term ? "Why it is above " : "Why it is below ", quote(neighbor)),
    h("p", quote(higher), ` ${advantages.length > 0 ? conjunction.format(advantages) : fallback}.`,
      disadvantages.length > 0 && [" ", quote(lower), ` ${conjunction.format(disadvantages)}, but that counts for less.`]));
}
