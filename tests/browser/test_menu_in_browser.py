import re

from playwright.sync_api import expect

from benchmarks import driver


def test_start_is_light_and_the_sidebar_fits_a_projector(page):
    fetched = []
    page.set_viewport_size({"width": 1280, "height": 720})
    page.on("request", lambda request: fetched.append(request.url.lower()))
    page.goto("/")
    driver.settle(page)
    expect(page.locator(".nearest-words")).to_contain_text("bass")
    assert not [address for address in fetched if "plotly" in address]

    driver.go(page, "Word senses")
    assert page.url.endswith("/one_vector?corpus=bank&stand_in=bank")
    expect(page.get_by_text("the Wikipedia sample has no sentences")).to_be_in_viewport()
    analogies = driver.link(page, "Analogies")
    expect(analogies).to_have_attribute("href", re.compile(r"\?corpus=wikipedia$"))
    page.get_by_role("button", name="Keep it on all pages").click()
    expect(analogies).to_have_attribute("href", re.compile(r"\?corpus=bank$"))

    page.goto("/subwords")
    driver.settle(page)
    for name in ("Corpus overview", "Word senses", "Subwords for new words"):
        expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Search the text")).to_be_hidden()
    for name in ("Export this page", "Add to my lesson"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
