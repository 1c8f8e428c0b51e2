// Clicks as people make them. Streamlit leaves both of these to the app.
(() => {
  if (window.glovelabClicks) return;
  window.glovelabClicks = true;

  const DOWNLOAD = '[data-testid="stDownloadButton"] button';
  const buttonOf = (event) => event.target.closest?.("button, a");
  const keyOf = (button) => button.closest(".stElementContainer")?.className.match(/st-key-\S+/)?.[0];
  const nameOf = (button) => `${keyOf(button)} ${button.textContent}`;
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  // The second half of a double-click must not press what has slid under the pointer.
  let pressed;
  document.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (!event.isTrusted) return;
    if (event.detail < 2) pressed = button && nameOf(button);
    else if (button && (nameOf(button) !== pressed || button.matches(DOWNLOAD))) swallow(event);
  }, true);

  // A download waits until what was typed has been sent and the page has been drawn again.
  // Until then the button leads to the earlier file, or to none.
  const isIdle = () => document.querySelector('[data-test-script-state="notRunning"]');
  const isTyping = () => document.activeElement?.matches("input, textarea");
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  const alike = (label) => [...document.querySelectorAll(DOWNLOAD)].filter((b) => b.textContent === label);
  let waiting = 0;

  document.addEventListener("mousedown", (event) => {
    if (buttonOf(event)?.matches(DOWNLOAD) && isTyping()) event.preventDefault(); // keeps the focus
  }, true);

  document.addEventListener("click", async (event) => {
    const button = buttonOf(event);
    if (!event.isTrusted || event.defaultPrevented || !button?.matches(DOWNLOAD)) return;
    if (isIdle() && !isTyping()) return;
    swallow(event);
    const [key, label, path, turn] = [keyOf(button), button.textContent, location.pathname, ++waiting];
    const place = alike(label).indexOf(button);
    const again = () =>
      (key && document.querySelector(`.${CSS.escape(key)} ${DOWNLOAD}`)) || alike(label)[place];
    if (isTyping()) document.activeElement.blur();
    for (let calm = 0; turn === waiting && path === location.pathname; await pause()) {
      calm = isIdle() ? calm + 1 : 0;
      if (calm < 3) continue;
      if (again()) return again().click();
      if (!document.querySelector('[data-testid="stProgress"]')) return; // nothing to download
    }
  }, true);
})();
