from itertools import combinations

from playwright.sync_api import expect

from benchmarks.driver import settle

BOXES = """selector => [...document.querySelectorAll(selector)]
    .filter(label => label.textContent.trim())
    .map(label => label.getBoundingClientRect().toJSON())"""
DOT = """word => {
    const chart = document.querySelector('.js-plotly-plot'), area = chart._fullLayout;
    const { words, points } = JSON.parse(chart.layout.meta.labels);
    const [x, y] = points.map(values => values[words.indexOf(word)]);
    const corner = chart.querySelector('.nsewdrag').getBoundingClientRect();
    return [corner.x + area.xaxis.l2p(x), corner.y + area.yaxis.l2p(y)];
}"""


def assert_apart(page, selector):
    boxes = page.evaluate(BOXES, selector)
    assert len(boxes) > 15
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 3  # a box is taller than its letters


def test_a_click_follows_a_word_and_a_neighbour_says_why_it_is_close(page):
    page.goto("/map?corpus=royals&scope=suggested")
    settle(page)
    assert_apart(page, ".word-labels text")
    x, y = page.evaluate(DOT, "japan")
    page.mouse.move(x, y, steps=3)
    page.locator(".hovertext").wait_for()
    page.mouse.click(x, y)
    expect(page.get_by_text("japan has")).to_contain_text("lines", timeout=60_000)
    settle(page)
    assert "word=japan" in page.url
    page.get_by_test_id("stDataFrame").click(position={"x": 18, "y": 53}, delay=100)
    expect(page.get_by_role("dialog")).to_contain_text("as chance would give", timeout=60_000)
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_replay_plays_from_the_random_start_on_axes_that_hold_still(page):
    page.goto("/map?corpus=royals&show=replay")
    settle(page)
    assert_apart(page, ".word-labels text")
    axes = "() => document.querySelector('.js-plotly-plot')._fullLayout.xaxis.range"
    before = page.evaluate(axes)
    page.locator(".updatemenu-button").first.click()
    page.wait_for_function(
        "() => /Epoch \\d\\d?$/.test(document.querySelector('.slider-label').textContent)"
    )
    assert page.evaluate(axes) == before
