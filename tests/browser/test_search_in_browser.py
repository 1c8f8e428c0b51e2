import csv

from playwright.sync_api import expect

import engine
from benchmarks.driver import settle, type_into


def test_a_screen_of_lines_is_sorted_read_and_turned_by_keyboard_and_downloads_whole(page):
    corpus = engine.sample("bank").corpus()
    page.goto("/search?corpus=bank")
    settle(page)
    type_into(page, "Search for", "the ban*")
    lines, total = page.locator(".quoted .line"), len(engine.search(corpus, "the ban*"))
    expect(lines).to_have_count(20)
    expect(lines.last).to_be_in_viewport(ratio=1)
    boxes = [match.bounding_box() for match in page.locator(".quoted .match").all()]
    assert len({round(box["x"] + box["width"] / 2) for box in boxes}) == 1

    page.get_by_role("button", name="Sort by the words to the right").press("Enter")
    page.wait_for_url("**sort=right*")
    settle(page)
    for key in ("Tab", "Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(lines.nth(1)).to_have_attribute("aria-expanded", "true")
    expect(page.locator(".passage mark")).to_have_text(lines.nth(1).locator("mark").inner_text())
    page.keyboard.press("PageDown")
    expect(page.locator(".quoted [role=status]")).to_have_text(f"21–40 of {total:,}")

    with page.expect_download() as download:
        page.get_by_role("button", name=f"CSV of all {total:,} lines").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == total
    assert rows[20]["right"].startswith(lines.first.locator(".right").text_content()[:15])
