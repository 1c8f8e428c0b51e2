import csv

from playwright.sync_api import expect

from benchmarks.driver import choose, settle
from engine import count
from engine.samples import samples


def click_on(page, mark):
    """Plotly listens on a layer above its marks, and wants a hover before the click."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()
    settle(page)


def test_a_clicked_cell_opens_lines_that_download(page):
    page.goto("/matrix?corpus=four-sentences&words=the+fox+owl&order=frequency")
    settle(page)
    click_on(page, page.locator(".scatterlayer .point").nth(6))
    expect(page.locator(".quoted").first.locator("mark")).to_have_text(["the", "owl"] * 2)
    with page.expect_download() as download:
        page.locator(".st-key-download-lines-cell").get_by_role("button").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["match"], row["context"], row["adds"]) for row in rows] == [
        ("owl", "the", "1.0")
    ] * 2
    click_on(page, page.locator(".scatterlayer .point").nth(1))
    expect(page.locator(".quoted").first.locator("mark")).to_have_text(["the", "fox"] * 2)


def test_the_window_plays_and_ends_on_the_engines_counts(page):
    page.goto("/matrix?corpus=four-sentences&show=window")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".walk [role=status]")).to_contain_text("Step 3 of 20")
    page.get_by_role("button", name="To the end").click()
    counts = count(samples()["four-sentences"].corpus(), window=2)
    words = page.locator(".walk th[scope=row]").all_inner_texts()
    shown = [float(cell or 0) for cell in page.locator(".walk th ~ td").all_inner_texts()]
    assert len(words) == len(counts.words)
    assert shown == [counts.cell(word, context) for word in words for context in words]


def test_a_clicked_ratio_and_a_clicked_bar_open_their_lines(page):
    page.goto("/ratios?corpus=ice-steam")
    settle(page)
    click_on(page, page.locator(".scatterlayer .point").first)
    expect(page.locator("mark.context").first).to_have_text("gas")
    page.goto("/texts?corpus=bank")
    settle(page)
    third = page.locator(".ytick").nth(2).text_content()
    click_on(page, page.locator(".barlayer .point").nth(2))
    expect(page.locator("mark").first).to_have_text(third)
    first = page.locator(".ytick").first.text_content()
    choose(page, "Choose a word", first)
    expect(page.locator("mark").first).to_have_text(first)
    settle(page)
    click_on(page, page.locator(".barlayer .point").nth(2))
    expect(page.locator("mark").first).to_have_text(third)
