from playwright.sync_api import expect

from benchmarks.driver import settle


def test_an_uploaded_test_is_scored_and_kept_and_a_bad_one_refused(page):
    page.goto("/models?corpus=royals&show=scores")
    settle(page)
    page.get_by_role("button", name="Add your own test").click()
    files = {
        "pairs.csv": b"a,b,rating\nking,prince,9\nking,soup,1\ncow,goat,8\nyak,gnu,7\n",
        "notes.txt": b"just words",
    }
    page.locator('[data-testid="stPopoverBody"] input[type=file]').set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text("3 of 4 answerable").first).to_be_visible()
    expect(page.get_by_text("Line 1 needs two words and a rating")).to_be_visible()

    page.reload()
    expect(page.get_by_text("3 of 4 answerable").first).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Remove", exact=True).click()
    page.get_by_role("button", name="Remove for good").dblclick()
    expect(page.get_by_text("This English test is model-written")).to_be_visible()
