import re
import shutil
from urllib.parse import parse_qs, urlparse

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import driver
from engine.samples import samples

CHART = "document.querySelector('.js-plotly-plot')"
ROWS_DRAWN = f"{CHART}.data.filter(t => t.text).map(t => t.text)"


def text_of(*names):
    return "\n".join(d.text for name in names for d in samples()[name].documents())


@pytest.fixture
def big_file(tmp_path):
    """Two samples, and enough nonsense that training takes a while."""
    numbers = np.random.default_rng(0).integers(1500, size=(6000, 12))
    filler = "\n".join(" ".join(f"x{n}" for n in line) for line in numbers)
    path = tmp_path / "my notes.txt"
    path.write_text(f"{text_of('bank', 'royals')}\n{filler}")
    return path


def bring(page, path):
    page.goto("/")
    page.get_by_role("button", name="Bring your own text").click()
    driver.settle(page)
    driver.upload(page, [path])


def main(page):
    return page.get_by_test_id("stMain")


def epochs_drawn(page):
    caption = page.locator(".live-run figcaption").inner_text()
    return int(re.search(r"1 to ([\d,]+)", caption)[1].replace(",", ""))


def test_from_an_upload_to_bank(page, big_file):
    bring(page, big_file)
    expect(main(page)).to_contain_text(f"{len(big_file.read_text().split()):,} tokens")
    driver.go(page, "Matrix")
    expect(main(page)).to_contain_text("pairs of nearby words fill")

    driver.go(page, "Ratios")
    driver.type_into(page, "Word a", "king")
    driver.type_into(page, "Word b", "queen")
    expect(main(page)).to_contain_text("he: 11.00")  # 5.5 against 0.5, in rows of equal total
    expect(main(page)).to_contain_text("she: 0.091")

    driver.go(page, "Train")
    driver.choose(page, "Method", re.compile("^GloVe$"))
    driver.settle(page)
    driver.type_into(page, "Epochs", "3000")
    page.get_by_role("button", name=re.compile("Train$")).click()
    seen = epochs_drawn(page)
    page.reload()  # the run goes on, and the curve with it
    while epochs_drawn(page) == seen:
        page.wait_for_timeout(200)
    assert epochs_drawn(page) > seen
    main(page).get_by_role("button", name="Stop").click()
    expect(main(page)).to_contain_text("What was learnt is kept")
    assert "stopped" in parse_qs(urlparse(page.url).query)["model"][0]
    driver.choose(page, "Model", "GloVe for small texts")
    driver.settle(page)

    driver.go(page, "Map")
    driver.type_into(page, "Word", "mortgage")
    expect(page.locator(".word-labels text", has_text="loan")).to_be_visible()

    driver.go(page, "Analogies")
    for label, word in (("This word", "man"), ("is to", "king"), ("as this word", "woman")):
        driver.type_into(page, label, word)
    expect(main(page)).to_contain_text("man is to king as woman is to queen")

    driver.go(page, "Word senses")
    driver.type_into(page, "Word", "bank")
    driver.settle(page)
    expect(main(page)).to_contain_text("The row of counts for “bank” is the sum")
    *senses, whole = np.array(page.evaluate(ROWS_DRAWN), float)
    assert len(senses) == 2 and np.sum(senses, axis=0) == pytest.approx(whole, abs=0.15)
    contexts = np.array(page.evaluate(f"{CHART}.layout.xaxis.ticktext"))
    own = [set(contexts[sense == whole]) for sense in senses]
    money, river = sorted(own, key=lambda words: "hides" in words)
    # Five words of each sense tie, and any two of them are drawn.
    assert money <= {"manages", "money", "mortgage", "loan", "cheque", "pension"}
    assert river <= {"hides", "river", "willow", "heron", "otter", "swan"}
    assert len(money) == len(river) == 3


def test_a_link_opens_the_same_view_after_a_restart(page, home, tmp_path):
    path = tmp_path / "bank.txt"
    path.write_text(text_of("bank"))
    bring(page, path)
    driver.go(page, "Train")
    driver.type_into(page, "Show the neighbours of", "willow")
    link, before = urlparse(page.url), main(page).inner_text()
    with driver.serving(shutil.copytree(home, tmp_path / "home")) as restarted:
        page.goto(f"{restarted.address}{link.path}?{link.query}")
        driver.settle(page)
        assert "willow" in before and main(page).inner_text() == before


def test_in_a_class_an_upload_is_reached_only_by_its_link(visit, tmp_path):
    def listed(page):
        page.get_by_role("combobox", name="Corpus").click()
        page.get_by_role("option", name="Four sentences").wait_for()
        return page.get_by_role("option", name="my diary").count()

    path = tmp_path / "my diary.txt"
    path.write_text(text_of("bank"))
    ann = visit("/corpus?show=add")
    driver.settle(ann)
    driver.upload(ann, [path])
    bob = visit("/corpus?show=add")
    assert (listed(ann), listed(bob)) == (1, 0)
    assert len(parse_qs(urlparse(ann.url).query)["corpus"][0]) >= 22
    bob.goto(ann.url)
    expect(main(bob)).to_contain_text("640 tokens")
