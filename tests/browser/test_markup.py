"""Words, file names and columns that look like markup stay text on every page."""

import numpy as np
import pytest

from benchmarks import driver
from engine.storage.library import Library
from engine.text.corpus import build_corpus
from engine.text.document import Document
from ui.frame.menu import TITLES
from ui.runtime.server_state import LOCAL_VISITOR

# Each of these holds "zq", which no page says by itself.
WORDS = (
    "<img/src=zq>", "<b>zq</b>", "<i>zq", "</table>zq", "</script>zq", "**zq**", "_zq_",
    "`zq`", "$zq$", "[zq](zq)", "![zq](zq)", ":red[zq]", "zq&amp;", "%{zq}", "www.zq.example",
)  # fmt: skip
NAME = "<img src=zq> **zq** [zq](zq) $zq$"
VIEWS = """? corpus? corpus?show=windows matrix? matrix?show=window ratios? objective?
    objective?show=claim objective?show=step train? map? map?show=replay map?show=stability
    map?show=axes analogies?qa=_zq_&qb=$zq$&qc=**zq**
    analogies?show=many&pairs=_zq_+$zq$,+**zq**+<i>zq subwords? subwords?show=pair one_vector?
    one_vector?show=senses one_vector?show=plant blind_spots? blind_spots?show=unknown
    blind_spots?show=static models? texts? texts?show=word saved?show=work"""

# As Back and Forward do, without loading the app again.
OPEN = "to => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')) }"

# Read as markup, a word would lose its marks and leave a bare "zq", or make an element.
MISREAD = """words => {
    const made = document.querySelectorAll('img[src$=zq], a[href=zq], a[href*="//www.zq"]');
    const found = [...made].map(element => element.outerHTML);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode.data.replaceAll('\\u2060', '').trim();
        if (words.includes(text)) found.push(texts.currentNode.parentElement.outerHTML);
    }
    return found;
}"""


ODD = {"constructor", "__proto__", "toString", "mapbox"}


def marked_up():
    lines = np.random.default_rng(0).choice(WORDS, size=(4, 30, 6))
    documents = [
        Document(f"{n} {NAME}", "\n".join(map(" ".join, part)), {NAME: f"{n % 2} {NAME}"})
        for n, part in enumerate(lines)
    ]
    return build_corpus(documents, "whitespace", boundary="line")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The address of a server, and the ids of its two uploads."""
    home, text = tmp_path_factory.mktemp("markup"), f"{' '.join(ODD)} {'x' * 100}\n" * 5
    odd = build_corpus([Document("odd", text)], "whitespace", lowercase=False)
    library = Library(home, 10**9)
    ids = [library.add(corpus, NAME, LOCAL_VISITOR).id for corpus in (marked_up(), odd)]
    with driver.serving(home) as server:
        yield server.address, *ids


def test_markup_stays_text_on_every_page(page, stored):
    address, source, _ = stored
    page.goto(f"{address}/saved?corpus={source}")
    driver.settle(page)
    for view in VIEWS.split():
        page.evaluate(OPEN, f"/{view}&corpus={source}")
        title = TITLES[view.partition("?")[0] or "start"]
        page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        driver.settle(page)
        assert driver.errors(page) == [], view
        assert "zq" in page.get_by_test_id("stMain").text_content(), view
        assert page.evaluate(MISREAD, ["zq", "zq&"]) == [], view


def test_no_word_is_rewritten_on_an_axis_or_crowds_out_the_chart(page, stored):
    address, _, source = stored
    page.goto(f"{address}/matrix?corpus={source}&show=table")
    driver.settle(page)
    ticks = set(page.locator(".ytick").all_text_contents()) - {""}
    assert ticks == {*ODD, "xxxxxxxxxx…xxx"}
    area = page.locator(".nsewdrag").first.bounding_box()
    assert min(area["width"], area["height"]) > 180
