// The links to the pages carry the view in the address bar; Streamlit's own menu would clear it.
const OWN_LINK = "nav.pages a, .invitation a";

function updateLinks() {
  const menu = document.querySelector("nav.pages");
  if (!menu) return;
  const carried = new URLSearchParams(location.search);
  for (const name of menu.dataset.dropped.split(" ")) carried.delete(name);
  // The Wikipedia sample has no sentences, so a page that needs them opens a sample that has.
  // That sample is marked as a stand-in, so that the other pages return to Wikipedia.
  const { textless, standIn } = menu.dataset;
  const corpus = carried.get("corpus");
  const isMenusChoice = corpus === textless || (corpus && corpus === carried.get(standIn));
  for (const link of menu.querySelectorAll("a")) {
    const isCurrent = link.pathname === location.pathname;
    const wanted = isMenusChoice && !isCurrent ? link.dataset.sample || textless : corpus;
    const mark = wanted === textless ? "" : `&${standIn}=${wanted}`;
    link.search = wanted === corpus ? carried : `corpus=${wanted}${mark}`;
    if (isCurrent && !link.ariaCurrent) link.closest("details")?.toggleAttribute("open", true);
    link.ariaCurrent = isCurrent ? "page" : null;
  }
}
window.addEventListener("menudrawn", updateLinks);
window.addEventListener("addresschange", updateLinks);

// A click adds an entry to the history, and Streamlit opens that as it does after Back.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(OWN_LINK);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState({}, "", link.href);
  window.dispatchEvent(new PopStateEvent("popstate"));
});

// A link to another section of the same page would keep the old scroll position.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(`${streamlit.pageLink}, ${OWN_LINK}`);
  if (link && !event.ctrlKey && !event.metaKey) document.querySelector(streamlit.main)?.scrollTo(0, 0);
}, true);
