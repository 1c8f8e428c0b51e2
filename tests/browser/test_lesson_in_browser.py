from urllib.parse import urlparse

import pytest

from benchmarks import driver
from ui.course.lessons.lesson_file import built_in

STOPS = built_in().stops


def chart(key):
    return f".st-key-chart-{key}"


TABLE = '[data-testid="stDataFrame"]'
# What each stop asks to notice or to press.
SUBJECTS = {
    "window": ["button:text-is('Play')", ".walk table"],
    "counts": [f"{chart('heat-map')} .cartesianlayer"],
    "ratios": [chart("ratios")],
    "real-ratios": [chart("ratios"), TABLE],
    "loss": [".st-key-derivation-1", ".st-key-derivation-6"],
    "claim": [chart("claim")],
    "weights": ["p:has-text('cells are zero, or')", ".st-key-url_x_max", chart("shares")],
    "step": [chart("step-0"), chart("step-1")],
    "training": [chart("loss-0"), TABLE],
    "replay": [chart("replay"), ".updatemenu-button:has-text('Play')"],
    "analogy": [f"{chart('analogy')} .scatterlayer"],
    "dimensions": [chart("dimension"), TABLE],
    "zeros": ["p:has-text('cells are zero')", chart("scores")],
    "two-senses": [chart("sense-map")],
    "remedies": [chart("remedies")],
    "opposites": [chart("opposites")],
    "unknown": [TABLE],
    "pieces": [".st-key-off-part", chart("pieces"), TABLE],
    "forms": ["p:has-text('In both')", "[data-testid=stMetric]"],
    "look-alikes": [chart("rare-words"), chart("look-alikes")],
    "methods": [TABLE],
    "static": [TABLE],
    "your-text": ["textarea", "button:has-text('Read the text')"],
    "exercises": ["button:has-text('Check')"],
}
MAIN = '[data-testid="stMain"]'


def is_on_screen(page, selector):
    box = page.locator(MAIN).locator(selector).first.bounding_box()
    return bool(box) and box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


def arrive(page, number):
    """Wait until the stop's keys listen, and its subjects and then the whole page are drawn."""
    name = STOPS[number - 1].id
    place = f"{number} of {len(STOPS)},Back"
    page.wait_for_function("place => window.glovelabPlace === place", arg=place)
    page.wait_for_function(driver.SETTLED)
    for subject in SUBJECTS[name]:
        page.locator(MAIN).locator(subject).first.wait_for()
    page.wait_for_function(driver.SETTLED)


def tab_to(page, selector):
    focused = page.locator(MAIN).locator(selector).and_(page.locator(":focus"))
    for _ in range(20):
        page.keyboard.press("Tab")
        if focused.count():
            return
    pytest.fail(f"Tab does not reach {selector}.")


def scrolled(page):
    return page.locator(MAIN).evaluate("main => main.scrollTop")


def step_the_window(page):
    tab_to(page, "button:text-is('Step')")
    page.keyboard.press("Enter")
    page.get_by_text("Step 2 of 20").wait_for()


def type_and_go_back(page):
    third = page.url
    tab_to(page, "input")
    page.keyboard.press("ArrowRight")  # the box's key, which turns no stop
    page.go_back()
    arrive(page, 2)
    assert "lesson=counts" in page.url and is_on_screen(page, "h1:has-text('Who appears')")
    page.go_forward()
    arrive(page, 3)
    assert page.url == third


def play_the_replay(page):
    tab_to(page, ".slider-group")
    for key, epoch in (("Home", 0), ("ArrowRight", 1)):
        page.keyboard.press(key)
        page.locator(f".slider-label:text-is('Epoch {epoch}')").wait_for()
    tab_to(page, ".updatemenu-button:has-text('Play')")
    page.keyboard.press("Enter")
    page.locator(".slider-label:text-is('Epoch 1')").wait_for(state="detached")


def switch_off_a_part(page):
    tab_to(page, ".st-key-off-part button")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    page.get_by_text("nearest to “cooking”").wait_for(state="detached")
    page.wait_for_function(driver.SETTLED)


BY_KEYBOARD = {
    "window": step_the_window,
    "ratios": type_and_go_back,
    "replay": play_the_replay,
    "pieces": switch_off_a_part,
}


def test_the_keyboard_alone_walks_the_lesson_offline_with_every_subject_on_screen(page):
    hosts, hidden = set(), []
    page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
    page.goto("/")
    page.get_by_role("button", name="Take the lesson").press("Enter")
    for number, stop in enumerate(STOPS, 1):
        arrive(page, number)
        assert urlparse(page.url).path == f"/{stop.page}" and f"lesson={stop.id}" in page.url
        assert driver.errors(page) == [], stop
        assert page.get_by_test_id("stAlertContentWarning").all_inner_texts() == [], stop
        assert scrolled(page) == 0, stop
        hidden += [(stop.id, it) for it in SUBJECTS[stop.id] if not is_on_screen(page, it)]
        if stop.id in BY_KEYBOARD:
            BY_KEYBOARD[stop.id](page)
        page.locator(MAIN).evaluate("main => main.scrollTo(0, main.scrollHeight)")
        assert is_on_screen(page, ".st-key-turning > :nth-child(2)"), stop
        page.keyboard.press("ArrowRight" if number % 2 else "PageDown")
    assert hidden == []
    page.get_by_role("button", name="Leave").press("Enter")
    page.get_by_role("button", name=f"Go on from stop {len(STOPS)}").wait_for()
    assert hosts <= {"localhost", None}


@pytest.fixture
def phone(browser, address):
    screen = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
    with browser.new_context(base_url=address, user_agent="Mobile", **screen) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


def swipe_up(page, x, y, distance=200):
    touch = page.context.new_cdp_session(page)
    for moved in range(0, distance + 1, 20):
        kind, point = "touchMove" if moved else "touchStart", {"x": x, "y": y - moved}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_formulas_are_whole_and_a_swipe_over_a_chart_scrolls(phone):
    phone.goto("/?lesson=loss")
    arrive(phone, 5)
    rights = phone.locator(".katex-display .base").evaluate_all(
        "parts => parts.map(part => part.getBoundingClientRect().right)"
    )
    assert 0 < max(rights) <= 390
    phone.get_by_role("link", name="Next", exact=True).tap()
    arrive(phone, 6)
    plot = phone.locator(f"{chart('claim')} .js-plotly-plot")
    plot.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    shown = "plot => plot._fullLayout.yaxis.range"
    box, before, axis = plot.bounding_box(), scrolled(phone), plot.evaluate(shown)
    toolbar = plot.locator(".modebar").bounding_box()
    assert toolbar["y"] + toolbar["height"] <= box["y"] + 1
    plot.locator(".modebar-btn").first.tap(trial=True)  # nothing cuts it off
    swipe_up(phone, 220, box["y"] + 220)
    phone.wait_for_function(f"document.querySelector('{MAIN}').scrollTop > {before + 100}")
    assert plot.evaluate(shown) == axis
    assert is_on_screen(phone, ".st-key-turning > :nth-child(2)")


def test_an_author_loses_nothing_to_a_double_click_a_reload_or_a_link(page):
    page.goto("/lessons?corpus=ice-steam")
    page.get_by_role("button", name="New", exact=True).click()
    driver.settle(page)
    driver.go(page, "Ratios")
    page.get_by_role("button", name="Add to my lesson").dblclick()
    text = page.locator(".st-key-stop-editor textarea")
    text.fill("Compare the two.")
    page.get_by_role("paragraph").filter(has_text="Compare the two.").wait_for()  # still focused
    page.reload()
    driver.settle(page)
    assert text.input_value() == "Compare the two."
    text.fill("Divide them.")
    page.get_by_role("link", name="Preview").click()
    page.locator(".st-key-lesson").get_by_text("1 of 1").wait_for()
    page.locator(".st-key-ltr-stop-text").get_by_text("Divide them.").wait_for()
