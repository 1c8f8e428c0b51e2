// Underlines the glossary's terms, and explains one on hover, tap or keyboard focus.
// The underlines are CSS highlights, so the text nodes, which Streamlit owns, are never changed.
const IN_APP = Boolean(window.streamlit);
const NEVER = "code, pre, a, h1, nav, svg, math, .katex, textarea, select, script, style, noscript, "
  + `td, canvas, [role=option], .term-tip${IN_APP ? `, ${streamlit.sidebar}` : ""}`;
// Users' words stand in these, and in quotation marks. There, “loss” or “window” is not a term.
const QUOTING = "strong, b, em, i, mark, blockquote, button, h2, h3, h4";
const CONTROL = "button, summary, label";

const escaped = (form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const capitalised = (form) => form[0].toUpperCase() + form.slice(1);
const isOrdinary = (form) => /^[a-z ]+$/.test(form);
const FORMS = new Map(Object.keys(EXPLANATIONS).flatMap((form) =>
  (form.length > 1 ? [form, capitalised(form)] : [form]).map((written) => [written, form])));
const choices = [...FORMS.keys()].sort((a, b) => b.length - a.length).map((form) =>
  /^[a-z]$/.test(form) ? `^${form}$|${form}(?=\\s[=<≤])` : escaped(form));
const TERM = new RegExp(`(^|[^\\p{L}\\p{N}_])(${choices.join("|")})(s?)(?![\\p{L}\\p{N}_]|\\.\\w)`, "gu");

function* termsIn(text, isQuoting = false) {
  for (const { 1: before, 2: written, 3: plural, index } of text.matchAll(TERM)) {
    const [form, start] = [FORMS.get(written), index + before.length];
    if (isOrdinary(form) && (isQuoting || /“[^”]*$/.test(text.slice(0, start)))) continue;
    yield { explanation: EXPLANATIONS[form], start, end: start + written.length + plural.length };
  }
}

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
const tip = Object.assign(document.createElement("div"), { className: "term-tip", role: "tooltip", lang: "en", popover: "manual" });
document.body.append(tip);
const highlight = (name, ranges) => CSS.highlights?.set(name, new Highlight(...ranges));

let marks = [];
function markTerms() {
  const heights = new Map(); // of each term's last mark: it is marked again only a screen away
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    node.nodeType === Node.TEXT_NODE ? NodeFilter.FILTER_ACCEPT
      : node.matches(NEVER) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP);
  marks = [];
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    for (const { explanation, start, end } of termsIn(node.data, parent.closest(QUOTING))) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      const { top, width } = range.getBoundingClientRect();
      if (!width || !parent.checkVisibility({ visibilityProperty: true })) continue;
      if (Math.abs(top - heights.get(explanation)) < innerHeight) continue;
      heights.set(explanation, top);
      marks.push({ explanation, range, parent, control: parent.closest(CONTROL) });
    }
  }
  highlight("term", marks.map(({ range }) => range));
  placeTabStops();
  changes.takeRecords();
}

// A term in a button is explained when that has the focus. Any other gets a tab stop of its own.
function placeTabStops() {
  const unused = new Set(document.querySelectorAll(".term-stop"));
  for (const mark of marks) {
    mark.stop = mark.control?.matches("label") ? mark.control.control : mark.control;
    if (mark.stop) continue;
    mark.stop = [...unused].find((stop) => stop.parentElement === mark.parent && stop.dataset.explanation === mark.explanation)
      ?? mark.parent.appendChild(Object.assign(document.createElement("span"), { className: "term-stop", tabIndex: 0, lang: "en" }));
    mark.stop.dataset.explanation = mark.explanation;
    unused.delete(mark.stop);
  }
  for (const stop of unused) stop.remove();
}

let waiting = null;
function markSoon() {
  waiting ??= setTimeout(() => {
    waiting = null;
    markTerms();
  }, 250);
}
const changes = new MutationObserver((records) => {
  if (records.some(({ target }) => !(target.parentElement ?? target).closest?.("svg, canvas") && target !== tip)) markSoon();
});
changes.observe(document.body, { childList: true, characterData: true, subtree: true });
document.addEventListener("toggle", ({ target }) => target !== tip && markSoon(), true);
markSoon();

// The app's tables are drawn on a canvas, so the terms of all their headings are explained at once.
const HEADING_PIXELS = 35;
function headingsOf(element) {
  const table = IN_APP && element.closest?.(streamlit.table);
  if (!table || element.closest("button")) return [];
  const { left, top, width } = table.getBoundingClientRect();
  const place = new DOMRect(left, top, width, HEADING_PIXELS);
  return [...table.querySelectorAll("th")].flatMap((th) => [...termsIn(th.textContent)])
    .map(({ explanation }) => ({ explanation, place }));
}

const placesOf = (mark) => (mark.range ? [...mark.range.getClientRects()] : [mark.place]);

function explain(found) {
  highlight("open-term", found.flatMap(({ range }) => range ?? []));
  const [place] = found.flatMap(placesOf);
  tip.togglePopover(Boolean(place));
  if (!place) return;
  tip.textContent = [...new Set(found.map(({ explanation }) => explanation))].join("\n\n");
  const above = place.top - tip.offsetHeight - 6;
  tip.style.top = `${above > 0 ? above : place.bottom + 6}px`;
  tip.style.left = `${Math.max(8, Math.min(place.left, innerWidth - tip.offsetWidth - 8))}px`;
}

function explainAt({ target, clientX: x, clientY: y }, slack) {
  const isHit = ({ left, right, top, bottom }) =>
    x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack;
  const near = marks.filter(({ parent }) => target.contains(parent) || parent.contains(target));
  explain([...near, ...headingsOf(target)].filter((mark) => placesOf(mark).some(isHit)));
}

const on = (kind, listener) => document.addEventListener(kind, listener, { capture: true, passive: true });
on("pointermove", (event) => event.pointerType === "mouse" && !event.buttons && explainAt(event, 0));
on("pointerup", (event) => event.pointerType !== "mouse" && explainAt(event, 8));
on("keydown", () => explain([]));
// After the key is released, the page has scrolled to what has the focus.
on("keyup", ({ key, target }) => {
  const own = marks.filter(({ stop }) => stop === target);
  if (key === "Tab") explain([...own, ...headingsOf(target)]);
  else if (key.startsWith("Arrow") && target.matches("button")) explain(own); // in a row of choices
});
on("scroll", () => explain([]));
window.addEventListener("popstate", () => explain([]));
