// Handles double-clicks, and clicks that come before the server has answered the last action.
const DOWNLOAD = streamlit.downloadButton;
const ONCE = `${DOWNLOAD}, ${streamlit.primaryButton}, ${streamlit.submitButton}`;
const LINK = `${streamlit.pageLink}, nav.pages a, a.invitation`;
const BOX = `textarea, ${streamlit.textBox}, ${streamlit.numberBox}`;
// The longest waits, in seconds. Typing that changed nothing gets no answer at all.
const LIMITS = { typing: 3, choice: 20, run: 60, job: 600 };
const buttonOf = (event) => event.target.closest?.("button, a");
const keyOf = (button) => button.closest(streamlit.element)?.className.match(/st-key-\S+/)?.[0];
const nameOf = (button) => `${keyOf(button)} ${button.textContent}`;
const listen = (kind, listener) =>
  document.addEventListener(kind, (event) => event.isTrusted && listener(event, buttonOf(event)), true);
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

// On a slow network, the page stays idle for a while after what was typed has been sent.
let isUnanswered = false;
listen("input", ({ target }) => {
  isUnanswered ||= target.matches(BOX) && !target.closest(`${streamlit.form}, .figure-dialog`);
});
window.addEventListener("runstatechange", () => (isUnanswered &&= !isRunning()));
async function answered() {
  await until(() => !isUnanswered, LIMITS.typing);
  isUnanswered = false;
}

// Gives a function that finds the button on the page as it is by then.
function finder(button) {
  const [key, label] = [keyOf(button), button.textContent];
  const isDownload = button.matches(DOWNLOAD);
  const alike = () =>
    [...document.querySelectorAll("button, a")].filter((other) =>
      isDownload && key
        ? other.matches(DOWNLOAD) && keyOf(other) === key
        : other.textContent === label && keyOf(other) === key);
  const place = alike().indexOf(button);
  return () => alike()[place];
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

for (const kind of ["pointerdown", "mousedown"])
  listen(kind, (event, button) => {
    if (waitsForChoice(button)) event.stopPropagation();
    else if (button?.matches(DOWNLOAD) && isTyping() && kind === "mousedown")
      event.preventDefault(); // keeps the focus, so that the click can tell
  });

let pressed;
let latest = 0;
listen("click", async (event, button) => {
  // The second half of a double-click must not press what has slid under the pointer. Nor may
  // it repeat a main action: it would carry the view from before the first half, and restore it.
  if (event.detail < 2) pressed = button && nameOf(button);
  if (!button) return;
  if (event.detail >= 2 && (nameOf(button) !== pressed || button.matches(ONCE))) return swallow(event);

  // A download waits until what was typed has been sent and the page has been drawn again.
  // Until then the button leads to the earlier file, or to none.
  const isStale = button.matches(DOWNLOAD) && (isTyping() || isUnanswered || isRunning());
  // A link waits too. A box sends its text as it loses the focus, with the values of all other
  // widgets. If the link overtook that message, the next page would take them for new choices.
  const isModified = event.ctrlKey || event.metaKey || event.shiftKey;
  const lacksTyping = button.matches(LINK) && isUnanswered && !isModified;
  if (!isStale && !lacksTyping && !waitsForChoice(button)) return;
  swallow(event);
  const [again, path, turn] = [finder(button), location.pathname, ++latest];
  if (isTyping()) document.activeElement.blur();
  await Promise.all([choice, answered()]);
  const awaitsJob = () => isStale && !again() && document.querySelector(streamlit.progress);
  const isReady = await until(async () => (await drawn()) && !awaitsJob(), LIMITS.job);
  if (isReady && turn === latest && path === location.pathname) again()?.click();
});
