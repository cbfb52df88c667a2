// Corpus text: matching, and display with highlights.

const hanPattern = /\p{sc=Han}/u;
const wordSegmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Normalizes case, width, whitespace and punctuation for matching. */
const normalizeSpelling = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s\p{Dash}\p{Quotation_Mark}\p{Cf},;]/gu, "");

const splitWords = (text) => text.split(/[\s\p{Dash}]+/u).map(normalizeSpelling).filter(Boolean);
const getLanguageTag = (text) => (hanPattern.test(text) ? "zh" : run.settings.lang);

/** Wraps corpus text with its language tag and bidirectional isolation. */
function renderText(...text) {
  const element = h("bdi", text);
  return Object.assign(element, { lang: getLanguageTag(element.textContent) });
}

/** Rates a match, lower is better: the whole form, whole words, a word's prefix, any substring, or Infinity for none. */
function rateMatch(words, query) {
  const spelling = words.join("");
  if (spelling === query) return 0;
  if (!spelling.includes(query)) return Infinity;
  const boundaries = words.reduce((offsets, word) => [...offsets, offsets.at(-1) + word.length], [0]);
  const starts = boundaries.filter((offset) => spelling.startsWith(query, offset));
  if (starts.some((offset) => boundaries.includes(offset + query.length))) return 1;
  return starts.length > 0 ? 2 : 3;
}

/** Returns the rows that match `text` in any form, the best matches first. */
function searchRows(rows, text = "") {
  const query = normalizeSpelling(text);
  if (!query) return rows;
  const rateRow = (row) => {
    row.searchWords ??= [...getForms(row), row.headword, row.abbreviation, row.equivalent?.zh].filter(Boolean).map(splitWords);
    return Math.min(...row.searchWords.map((words) => rateMatch(words, query)));
  };
  return rows.map((row) => [rateRow(row), row]).filter(([rating]) => rating < Infinity).sort((a, b) => a[0] - b[0]).map(([, row]) => row);
}

/** Returns the end of `text`: about `maxLength` characters, from the start of a word. */
function truncateStart(text, maxLength) {
  if (text.length <= maxLength) return text;
  const start = wordSegmenter.segment(text).containing(text.length - maxLength).index;
  const tokenStart = hanPattern.test(text) ? start : text.lastIndexOf(" ", start) + 1;
  return tokenStart > 0 ? `…${text.slice(tokenStart).replace(/^[\s，、；：]+/, "")}` : text;
}

/** Highlights the first of `forms` that occurs in `example`, or else the individual words of the last form. */
function highlightForms(example, forms, maxPrefixLength = Infinity) {
  const escapeRegExp = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const toWordPattern = (text) => (/^[a-z]/i.test(text) ? "\\b" : "") + escapeRegExp(text) + (/[a-z]$/i.test(text) ? "[a-z]*" : "");
  const words = forms.at(-1).split(" ").filter(Boolean);
  const patterns = [...forms.filter(Boolean).map(toWordPattern), words.map(toWordPattern).join("|")];
  const pattern = patterns.map((source) => new RegExp(`(${source})`, "i")).find((candidate) => candidate.test(example));
  const segments = pattern ? example.split(pattern) : [example];
  if (pattern) segments[0] = truncateStart(segments[0], maxPrefixLength);
  return renderText(segments.map((segment, i) => (i % 2 ? h("mark", segment) : segment)));
}
