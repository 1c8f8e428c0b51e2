// The links to the pages carry the view in the address bar; Streamlit's own menu would clear it.
// A click adds an entry to the history, and Streamlit opens that as it does after Back.
(() => {
  function follow() {
    const menu = document.querySelector("nav.pages");
    if (!menu) return;
    const carried = new URLSearchParams(location.search);
    for (const name of menu.dataset.dropped.split(" ")) carried.delete(name);
    for (const link of menu.querySelectorAll("a")) {
      link.search = carried;
      link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
    }
  }

  follow();
  if (window.glovelabMenu) return;
  window.glovelabMenu = true;

  window.addEventListener("popstate", follow);
  for (const method of ["pushState", "replaceState"]) {
    const change = history[method].bind(history);
    history[method] = (...entry) => {
      change(...entry);
      follow();
    };
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest?.("nav.pages a, a.invitation");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (link.href !== location.href) history.pushState({}, "", link.href);
    window.dispatchEvent(new PopStateEvent("popstate"));
  });
})();
