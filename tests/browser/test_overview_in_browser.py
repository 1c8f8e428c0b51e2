from playwright.sync_api import expect

from benchmarks import driver
from tests.themed_prose import posts


def write_reviews(path):
    rows = [f"20{10 + n // 9}-03-21,{text}" for n, text in enumerate(posts())]
    path.write_text("\n".join(["date,text", *rows]), "utf-8")
    return path


def test_a_drop_on_the_start_page_leads_to_a_themes_trend(page, tmp_path):
    page.goto("/")
    driver.settle(page)
    driver.upload(page, [write_reviews(tmp_path / "reviews.csv")])
    page.locator(".st-key-themes .scatterlayer .point").first.click(force=True)
    expect(page.locator(".passage")).to_contain_text("reviews.csv, row")

    page.get_by_role("button", name="Themes").click()
    page.get_by_role("button", name="Read theme 2").click()
    driver.type_into(page, "Name of the theme", "Mine")
    page.get_by_role("link", name="Show trend").click()
    page.wait_for_url("**/trends?*")
    expect(page.get_by_test_id("stMain")).to_contain_text("“Mine”")
