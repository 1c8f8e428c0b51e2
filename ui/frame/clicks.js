// Clicks as people make them. Streamlit leaves all of these to the app.
(() => {
  if (window.glovelabClicks) return;
  window.glovelabClicks = true;

  const DOWNLOAD = '[data-testid="stDownloadButton"] button';
  const ONCE = `${DOWNLOAD}, button[kind^="primary"], [data-testid="stFormSubmitButton"] button`;
  const CHOICE_MILLISECONDS = 20_000; // after this, a choice that has had no answer holds nothing up
  const TYPING_MILLISECONDS = 3000; // typing that changed nothing gets no answer
  const BOX = 'textarea, [data-testid="stTextInput"] input, [data-testid="stNumberInput"] input';
  const buttonOf = (event) => event.target.closest?.("button, a");
  const keyOf = (button) => button.closest(".stElementContainer")?.className.match(/st-key-\S+/)?.[0];
  const nameOf = (button) => `${keyOf(button)} ${button.textContent}`;
  const listen = (kind, listener) =>
    document.addEventListener(kind, (event) => event.isTrusted && listener(event, buttonOf(event)), true);
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  const isIdle = () => document.querySelector('[data-test-script-state="notRunning"]');
  const isTyping = () => document.activeElement?.matches("input, textarea");
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  async function drawn() {
    for (let calm = 0; calm < 3; calm = isIdle() ? calm + 1 : 0) await pause();
  }

  // On a slow network, the page stays idle for a while after what was typed has been sent.
  let isUnanswered = false;
  listen("input", ({ target }) => {
    isUnanswered ||= target.matches(BOX) && !target.closest('[data-testid="stForm"]');
  });
  new MutationObserver(() => (isUnanswered &&= Boolean(isIdle())))
    .observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
  async function answered() {
    for (const end = Date.now() + TYPING_MILLISECONDS; isUnanswered && Date.now() < end; ) await pause();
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
  const waitsForChoice = (button) =>
    choice && button?.closest('[data-testid="stMain"], nav.pages');
  listen("pointerup", (event) => {
    const option = event.target.closest?.('[role="option"]:not([aria-selected="true"])');
    if (!option || !document.activeElement?.closest('[data-testid="stSidebar"]')) return;
    const [before, end] = [location.href, Date.now() + CHOICE_MILLISECONDS];
    const mine = (choice = (async () => {
      do await pause();
      while (location.href === before && Date.now() < end);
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
    const isStale = button.matches(DOWNLOAD) && (isTyping() || isUnanswered || !isIdle());
    if (!isStale && !waitsForChoice(button)) return;
    swallow(event);
    const [again, path, turn] = [finder(button), location.pathname, ++latest];
    if (isTyping()) document.activeElement.blur();
    await Promise.all([choice, answered()]);
    do await drawn();
    while (!again() && isStale && document.querySelector('[data-testid="stProgress"]'));
    if (turn === latest && path === location.pathname) again()?.click();
  });
})();
