"""Run this after an upgrade of Streamlit: it names each selector that no longer matches."""

from benchmarks import driver
from ui.frame.assets import static_assets

# Some elements, such as a progress bar, are on the page only for a moment.
WATCH = """selectors => {
    window.unseen = new Map(Object.entries(selectors));
    const look = () => unseen.forEach(
        (css, name) => document.querySelector(css) && unseen.delete(name));
    new MutationObserver(look).observe(
        document.body, {subtree: true, childList: true, attributes: true});
    look();
}"""
OPEN = """address => {
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
# No other test trains this model, so it shows a progress bar.
PAGES = ["/corpus?show=add&way=paste", "/train?corpus=sotu&model=glove~dim-2~epochs-2~seed-77"]


def test_every_selector_matches_on_some_page(page):
    page.goto("/ratios?corpus=bank&lesson=ratios")
    driver.settle(page)
    assert page.evaluate("streamlit") == static_assets.selectors()
    page.evaluate(WATCH, static_assets.selectors())
    for address in PAGES:
        page.evaluate(OPEN, address)
        page.wait_for_timeout(350)  # until the run starts
        driver.settle(page)
    assert page.evaluate("Object.fromEntries(unseen)") == {}
