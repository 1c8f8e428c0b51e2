// One act of the user's makes one entry in the browser's history. Streamlit makes two for a move to
// another page (the parameters, then the path), and one whenever a page completes its own address.
// Back would land on these halves.
(() => {
  if (window.glovelabHistory) return;
  window.glovelabHistory = true;

  let hasActed = false;
  for (const act of ["click", "pointerup", "keydown", "change", "drop"]) {
    window.addEventListener(act, () => (hasActed = true), true);
  }
  window.addEventListener("popstate", () => (hasActed = false));

  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (hasActed) push(...entry);
    else history.replaceState(...entry);
    hasActed = false;
  };

  // A link to another section of the same page would keep the old scroll position.
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.('[data-testid="stPageLink"] a, nav.pages a, a.invitation');
    if (event.ctrlKey || event.metaKey || !link) return;
    document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  }, true);
})();
