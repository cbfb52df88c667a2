// DOM construction. Corpus text is inserted only as text nodes, never as markup.

const $ = (selector) => document.querySelector(selector);

/** Makes an element from "tag.class.class". Properties named on… are listeners; empty children are dropped. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = ["svg", "g", "line", "circle", "text", "title"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return setChildren(element, children);
}

function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const integerFormat = new Intl.NumberFormat("en");
const scoreFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, roundingPriority: "morePrecision", maximumFractionDigits: 0 });
const compactFormat = new Intl.NumberFormat("en", { notation: "compact" });
const formatInteger = (n) => (n == null ? "–" : integerFormat.format(n));
const formatFrequency = (n) => (n >= 1e5 ? compactFormat.format(n) : formatInteger(n)); // fits a list's column
const formatScore = (n) => (n == null ? "–" : scoreFormat.format(n));
const formatFixed = (n) => (n == null ? "–" : n.toFixed(2));
const formatCount = (n, noun) => `${formatInteger(n)} ${noun}${n === 1 ? "" : "s"}`;
const formatPercent = (n) => (n == null ? "–" : `${Math.round(100 * n)}%`);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function renderSource(source) {
  if (!/^https?:\/\/\S+$/i.test(source)) return h("cite", source);
  return h("cite", h("a", { href: source, target: "_blank", rel: "noreferrer" }, source.replace(/^.*?\/\/(www\.)?/, "")));
}

/** Renders a bar filled to `fraction` of its width. */
function renderBar(fraction) {
  const filled = h("span");
  filled.style.width = `${100 * Math.min(1, Math.max(0.02, fraction))}%`;
  return h("span.bar", filled);
}

/** A list of [name, value] entries. */
const renderDefinitionList = (selector, entries) =>
  h(selector, entries.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))));

/** Shows a dismissible message above the view. Without arguments, hides it. */
function showNotice(...message) {
  setChildren($("#notice"), message.length > 0 && [h("span", message), h("button", { "aria-label": "Dismiss", onclick: () => showNotice() }, "×")]);
}
