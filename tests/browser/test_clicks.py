"""Double-clicks, quick changes, and typing without Enter."""

from urllib.parse import parse_qs, parse_qsl, urlparse

import pytest
from playwright.sync_api import expect

from benchmarks import driver
from ui.course.lessons.lesson_file import built_in

SLOW_NETWORK = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        const copy = data.slice();
        setTimeout(() => send.call(this, copy), 600);
    };
}"""


def parameter(page, name):
    return parse_qs(urlparse(page.url).query).get(name, [""])[0]


def corpora(page, name):
    """How many entries of the sidebar's list hold the name."""
    box = page.get_by_role("combobox", name="Corpus")
    box.click()
    page.get_by_role("option").first.wait_for()
    count = page.get_by_role("option", name=name).count()
    box.press("Escape")
    return count


@pytest.mark.parametrize("milliseconds", [0, 120])
def test_a_double_click_reads_a_pasted_text_once(page, milliseconds):
    page.goto("/corpus?show=add&way=paste")
    driver.settle(page)
    page.get_by_label("Text", exact=True).fill(f"twice{milliseconds}x red fox runs\nold owl flies")
    page.get_by_role("button", name="Read the text").dblclick(delay=milliseconds)
    page.wait_for_url(lambda url: "show=" not in url)
    driver.settle(page)
    title = f"Pasted: twice{milliseconds}x red fox runs …"
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value(title)
    assert corpora(page, f"twice{milliseconds}x") == 1


def test_dropping_files_reads_them_as_one_corpus(page, tmp_path):
    for number in range(12):
        (tmp_path / f"dropped{number}.txt").write_text(f"red fox {number} runs far\n" * 3)
    page.goto("/corpus?show=add")
    driver.settle(page)
    driver.upload(page, sorted(tmp_path.iterdir()))
    assert parameter(page, "show") == ""
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("dropped0.txt and 11 more")
    assert corpora(page, "dropped") == 1


def test_choosing_a_corpus_and_at_once_a_tab_does_both(page):
    page.goto("/corpus?corpus=bank&model=glove~dim-3")
    driver.settle(page)
    page.evaluate(SLOW_NETWORK)
    tab = page.locator(".st-key-url_show button", has_text="Words").bounding_box()
    driver.choose(page, "Corpus", "Ice and steam")
    page.mouse.click(tab["x"] + 10, tab["y"] + 10)
    page.wait_for_url(lambda url: "show=" in url)
    driver.settle(page)
    assert parse_qs(urlparse(page.url).query) == {"corpus": ["ice-steam"], "show": ["words"]}


def test_a_download_holds_what_was_typed_without_enter(page):
    page.goto("/train?corpus=royals")
    driver.settle(page)
    page.evaluate(SLOW_NETWORK)
    for word, nearest in (("king", "queen"), ("queen", "king")):
        page.get_by_label("Show the neighbours of").fill(word)
        with page.expect_download() as download:
            page.locator(".st-key-download-neighbours button").click()
        rows = download.value.path().read_text("utf-8-sig").splitlines()
        found = [row.split(",")[0] for row in rows]
        assert nearest in found and word not in found


def test_a_link_clicked_after_typing_gets_its_own_address(page):
    page.goto("/?lesson=training")
    driver.settle(page)
    page.evaluate(SLOW_NETWORK)
    page.get_by_label("Show the neighbours of").fill("loan")
    page.get_by_role("link", name="Next", exact=True).click()
    page.wait_for_url("**/map?*")
    driver.settle(page)
    assert dict(parse_qsl(urlparse(page.url).query)) == built_in().address(
        built_in().find("replay")
    )


def test_the_menu_carries_a_word_that_was_typed_without_enter(page):
    page.goto("/train?corpus=royals")
    driver.settle(page)
    page.evaluate(SLOW_NETWORK)
    page.get_by_label("Show the neighbours of").fill("boy")
    driver.go(page, "Word senses")
    assert parameter(page, "word") == "boy"
    expect(page.locator(".st-key-url_word input")).to_have_value("boy")


def test_a_slow_press_follows_a_link_whose_label_changes_with_the_typed_word(page):
    page.goto("/one_vector?corpus=bank&show=senses")
    driver.settle(page)
    page.locator(".st-key-url_word input").fill("loan")
    page.get_by_role("link", name="Search for").first.click(delay=165)
    page.wait_for_url("**/search?*")
    assert parameter(page, "q") == "loan"


def test_an_answer_that_is_being_typed_outlives_a_reload(page):
    page.goto("/exercises?exercise=probes&seed=reload")
    box = page.locator('.st-key-exercise input[type="text"]').first
    box.press_sequentially("solid")
    page.reload()
    expect(box).to_have_value("solid")
