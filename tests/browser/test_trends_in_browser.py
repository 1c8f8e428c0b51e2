from playwright.sync_api import expect

from benchmarks.driver import choose, settle, type_into
from tests.browser.test_concordance_in_browser import click_on


def test_a_point_opens_its_lines_each_time_it_is_clicked(page):
    page.goto("/trends?corpus=bank&queries=bank&over=slice")
    settle(page)
    third = page.locator(".scatterlayer .trace").nth(3).locator(".point").nth(2)
    lines = page.get_by_text("bank has")
    click_on(page, third)
    expect(lines).to_contain_text("in slice 3")
    choose(page, "Examples from", "slice 5")
    expect(lines).to_contain_text("in slice 5")
    settle(page)
    click_on(page, third)
    expect(lines).to_contain_text("in slice 3")


def test_the_ticked_probe_and_the_lines_agree_after_a_word_changes(page):
    page.goto("/ratios?corpus=ice-steam&probe=solid")
    settle(page)
    type_into(page, "Word b", "water")
    ticked = page.locator('[data-testid="stDataFrame"] tr[aria-selected="true"] td').first
    expect(page.locator("mark.context").first).to_have_text(ticked.text_content())
