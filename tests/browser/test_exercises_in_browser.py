import csv

from playwright.sync_api import expect

from benchmarks.driver import settle


def test_answers_survive_a_visit_to_the_explanation_and_download(page):
    page.goto("/exercises?seed=class-7&exercise=plural")
    settle(page)
    page.get_by_role("spinbutton").first.fill("3")
    page.get_by_role("button", name="Check", exact=True).click()
    page.get_by_role("link", name="Compare a word with its plural").click()
    expect(page.get_by_role("heading", name="unseen word")).to_be_visible(timeout=120_000)
    page.get_by_role("link", name="Exercises").click()
    expect(page.get_by_role("spinbutton").first).to_have_value("3", timeout=120_000)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my results").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    (tried,) = [row for row in rows if row["result"] != "not tried"]
    assert (tried["seed"], tried["exercise"]) == ("class-7", "6. A plural")
    assert tried["answers"].startswith("3 |")
