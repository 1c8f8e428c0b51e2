import csv

from playwright.sync_api import expect

from benchmarks.driver import settle


def results(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my results").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    return [row for row in rows if row["result"] != "not tried"]


def test_an_answer_is_typed_checked_looked_up_and_cleared(page):
    page.goto("/exercises?seed=class-7&exercise=plural")
    settle(page)
    box, name = page.locator(".st-key-exercise input").first, page.get_by_label("Your name")
    box.fill("3")
    name.fill("Zoë")
    (tried,) = results(page)  # with no Enter, and no pause
    assert list(tried.values())[:4] == ["Zoë", "class-7", "6. A plural", "not checked"]

    box.fill("7/2")
    box.press("Enter")
    page.get_by_role("link", name="Compare a word with its plural").click()
    expect(page.get_by_text("How many n-grams does")).to_be_visible()
    page.get_by_role("link", name="Back to the exercise").click()
    expect(box).to_have_value("7/2")
    page.reload()
    expect(name).to_have_value("Zoë")
    settle(page)
    (tried,) = results(page)
    assert (tried["result"], tried["answers"][:5]) == ("not yet right", "7/2 |")

    page.get_by_role("button", name="Clear my answers").click()
    page.get_by_role("button", name="Clear for good").dblclick()
    expect(box).to_have_value("")
