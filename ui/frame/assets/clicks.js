// Handles double-clicks, and clicks that come before the server has answered the last action.
const DOWNLOAD = streamlit.downloadButton;
const ONCE = `${DOWNLOAD}, ${streamlit.primaryButton}, ${streamlit.submitButton}`;
// Links, tabs and “Bring the class here” pass the address on, so it must hold what was typed.
const LINK = `${streamlit.pageLink}, nav.pages a, .invitation a, a[href^="search?"]`;
const USES_ADDRESS = `${LINK}, :is(.st-key-url_show, .st-key-invite) button`;
const BOX = `textarea, ${streamlit.textBox}, ${streamlit.numberBox}`;
// The longest waits, in seconds. Typing that changed nothing gets no answer at all.
const LIMITS = { typing: 3, choice: 20, run: 60, job: 600 };
const buttonOf = (event) => event.composedPath().find((node) => node.matches?.("button, a"));
const keyOf = (button) => button.closest(streamlit.element)?.className.match(/st-key-\S+/)?.[0];
const nameOf = (button) => `${keyOf(button)} ${button.textContent}`;
const listen = (kind, listener) =>
  document.addEventListener(kind, (event) => listener(event, buttonOf(event)), true);
const swallow = (event) => {
  event.preventDefault();
  event.stopPropagation();
};

const isRunning = () => Boolean(document.querySelector(streamlit.running));
const isTyping = () => document.activeElement?.matches("input, textarea");

// Checks ten times a second, and returns whether the condition came true in time.
async function until(condition, seconds) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; ) {
    if (await condition()) return true;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return false;
}

// One run often starts another, so the page must be idle for several checks in a row.
function drawn() {
  let idleChecks = 0;
  return until(() => (idleChecks = isRunning() ? 0 : idleChecks + 1) > 3, LIMITS.run);
}

// Typed text is first unsent, and then unanswered until the page has been drawn with it.
let unsent = null;
let unanswered = null;
let hasRun = false;
listen("beforeinput", ({ target }) => {
  if (!target.matches(BOX) || target.closest(`${streamlit.form}, .figure-dialog`)) return;
  if (unsent?.box !== target) unsent = { box: target, before: target.value };
});
const hasUnsent = () => unsent?.box === document.activeElement && unsent.box.value !== unsent.before;

function noteSending({ target }) {
  if (unsent?.box !== target) return;
  const isChanged = target.value !== unsent.before;
  unsent = null;
  if (!isChanged) return;
  hasRun = false; // on a slow network, the page stays idle for a while
  const mine = (unanswered = (async () => {
    await until(() => hasRun, LIMITS.typing);
    await drawn();
    if (unanswered === mine) unanswered = null;
  })());
}
window.addEventListener("runstatechange", () => (hasRun ||= isRunning()));
listen("focusout", noteSending);
listen("keydown", (event) => {
  const sends = event.ctrlKey || event.metaKey || !event.target.matches?.("textarea");
  if (event.key === "Enter" && sends && !event.isComposing) noteSending(event);
});

// Gives a function that finds the button on the page as it is by then. If the label has changed
// with the typed word, that is the link in the same place among those to the same page.
function finder(button) {
  const [key, label, page] = [keyOf(button), button.textContent, button.pathname];
  const root = button.getRootNode();
  const tests = [
    button.matches(DOWNLOAD) && key
      ? (other) => other.matches(DOWNLOAD) && keyOf(other) === key
      : (other) => other.textContent === label && keyOf(other) === key,
  ];
  if (button.matches(streamlit.pageLink))
    tests.push((other) => other.matches(streamlit.pageLink) && other.pathname === page);
  const alike = (test) => [...root.querySelectorAll("button, a")].filter(test);
  const places = tests.map((test) => alike(test).indexOf(button));
  return () => tests.map((test, n) => alike(test)[places[n]]).find((found) => found?.isConnected);
}

// Until a corpus or model that was chosen is drawn, a click would send the earlier one's URL
// and words along, and so undo the choice.
let choice = null;
const waitsForChoice = (button) => choice && button?.closest(`${streamlit.main}, nav.pages`);
listen("pointerup", (event) => {
  const option = event.target.closest?.('[role="option"]:not([aria-selected="true"])');
  if (!option || !document.activeElement?.closest(streamlit.sidebar)) return;
  const before = location.href;
  const mine = (choice = (async () => {
    await until(() => location.href !== before, LIMITS.choice);
    await drawn();
    if (choice === mine) choice = null;
  })());
});

// A box sends its text as it loses the focus, with the values of all other widgets. If a link
// overtook that message, the next page would take them for new choices.
const waitsForTyping = (event, button) =>
  Boolean(hasUnsent() || unanswered) && button?.matches(USES_ADDRESS) &&
  !(event.ctrlKey || event.metaKey || event.shiftKey);

// The box keeps the focus until the click. Otherwise the page could be drawn again during the
// press, and the link would slide from under the pointer.
let held = null;
for (const kind of ["pointerdown", "mousedown"])
  listen(kind, (event, button) => {
    held = waitsForChoice(button) || waitsForTyping(event, button) ? button : null;
    if (held) event.stopPropagation();
    if (kind === "mousedown" && isTyping() && (held || button?.matches(DOWNLOAD))) event.preventDefault();
  });

let pressed;
let latest = 0;
let isRepeating = false;
listen("click", async (event, button) => {
  if (isRepeating) return;
  // The second half of a double-click must not press what has slid under the pointer. Nor may
  // it repeat a main action: it would carry the view from before the first half, and restore it.
  if (event.detail < 2) pressed = button && nameOf(button);
  if (!button) return;
  if (event.detail >= 2 && (nameOf(button) !== pressed || button.matches(ONCE))) return swallow(event);

  // A download waits until what was typed has been sent and the page has been drawn again.
  // Until then the button leads to the earlier file, or to none.
  const isStale = button.matches(DOWNLOAD) && (isTyping() || unanswered || isRunning());
  const mustWait = isStale || held === button || waitsForChoice(button) || waitsForTyping(event, button);
  held = null;
  if (!mustWait) return;
  swallow(event);
  const [again, path, turn] = [finder(button), location.pathname, ++latest];
  const address = !choice && button.matches(LINK) && button.href;
  if (isTyping()) document.activeElement.blur();
  const awaitsJob = () => (isStale || address) && !again() && document.querySelector(streamlit.progress);
  await (choice || unanswered ? Promise.all([choice, unanswered]) : drawn());
  const isReady = await until(async () => !awaitsJob() && (!isRunning() || drawn()), LIMITS.job);
  if (!isReady || turn !== latest || path !== location.pathname) return;
  isRepeating = true;
  if (again()) again().click();
  else if (address) {
    // The typed text has taken the link away, but it was there when it was clicked.
    history.pushState({}, "", address);
    window.dispatchEvent(new PopStateEvent("popstate"));
  }
  isRepeating = false;
});
