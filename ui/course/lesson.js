// Keys move between the stops, and a new stop opens at its top. A presenter's clicker sends the same keys.
const BACK = 1, NEXT = 2; // their places in the bar
const DIRECTIONS = { ArrowRight: NEXT, PageDown: NEXT, ArrowLeft: BACK, PageUp: BACK };
const USES_PAGE_KEYS = `textarea, [role="combobox"][aria-expanded="true"], ${streamlit.table}`;
const USES_ARROWS = `${USES_PAGE_KEYS}, input, [role="slider"], [role="radiogroup"], [role="toolbar"]`;

const slot = (direction) => document.querySelector(`.st-key-turning > :nth-child(${direction})`);
const link = (direction) => slot(direction)?.querySelector('a:not([disabled], [aria-disabled="true"])');

// A button that was clicked keeps the focus, but only keyboard users need its arrow keys.
let cameByPointer = false;

function turn(event) {
  if (event.key === "Tab") cameByPointer = false;
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const ownsKey = event.key.startsWith("Page") || (cameByPointer && event.target.matches?.("button"))
    ? USES_PAGE_KEYS : USES_ARROWS;
  if (!link(direction) || event.composedPath().some((node) => node.matches?.(ownsKey))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) link(direction).click();
}

function arrive() {
  const bar = document.querySelector(".st-key-lesson");
  const parts = [bar?.querySelector("strong"), bar && slot(BACK)].map((part) => part?.textContent);
  if (!parts.every(Boolean) || window.glovelabPlace === parts.join()) return;
  window.glovelabPlace = parts.join(); // “3 of 24”, and “Back” or “Return”
  document.querySelector(streamlit.main)?.scrollTo(0, 0);
  // Out of the last stop's controls, and past the sidebar: Tab now leads into this stop.
  bar.tabIndex = -1;
  bar.focus({ preventScroll: true });
}

// In the editor, the second half of a double-click must not add or move anything again.
function ignoreRepeat(event) {
  if (event.detail > 1 && event.target.closest?.('[class*="st-key-authoring"] button')) event.stopPropagation();
}

document.addEventListener("click", ignoreRepeat, true);
document.addEventListener("keydown", turn, true);
document.addEventListener("pointerdown", () => (cameByPointer = true), true);
new MutationObserver(arrive).observe(document.body, { subtree: true, childList: true, characterData: true });
arrive();
