// Keys turn the stops, and a new stop opens at its top. A presenter's clicker sends the same keys.
const WAYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const USES_PAGE_KEYS = 'textarea, [role="combobox"][aria-expanded="true"], [data-testid="stDataFrame"]';
const USES_ARROWS = `${USES_PAGE_KEYS}, input, [role="slider"], [role="radiogroup"], [role="toolbar"]`;

const link = (way) => document.querySelector(`.st-key-turn-${way} a:not([disabled], [aria-disabled="true"])`);

function turn(event) {
  const way = WAYS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const ownsKey = event.key.startsWith("Page") ? USES_PAGE_KEYS : USES_ARROWS;
  if (!link(way) || event.composedPath().some((node) => node.matches?.(ownsKey))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) link(way).click();
}

export default function ({ data: place }) {
  if (!window.glovelabPlace) document.addEventListener("keydown", turn, true);
  if (window.glovelabPlace === place) return;
  window.glovelabPlace = place;
  document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  // Out of the last stop's controls, and past the sidebar: Tab now leads into this stop.
  const bar = document.querySelector(".st-key-lesson");
  bar.tabIndex = -1;
  bar.focus({ preventScroll: true });
}
