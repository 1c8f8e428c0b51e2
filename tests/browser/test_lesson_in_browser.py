from urllib.parse import urlparse

from playwright.sync_api import expect

from benchmarks import driver
from ui.course.lesson import STOPS


def test_the_whole_lesson_runs_offline_with_no_error(page):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
    page.goto("/")
    page.get_by_role("button", name="Take the lesson").click()
    bar = page.locator(".st-key-lesson")
    for number, stop in enumerate(STOPS, 1):
        expect(bar).to_contain_text(f"{number} of {len(STOPS)}", timeout=120_000)
        driver.settle(page)
        assert urlparse(page.url).path == f"/{stop.page}"
        assert driver.errors(page) == [], stop
        assert page.get_by_test_id("stAlertContentWarning").all_inner_texts() == [], stop
        if "show" in stop.params:
            assert f"show={stop.params['show']}" in page.url
        bar.get_by_role("button", name="Next" if number < len(STOPS) else "Leave").click()
    expect(page.get_by_role("button", name=f"Go on from stop {len(STOPS)}")).to_be_visible()
    assert hosts <= {"localhost", None}
