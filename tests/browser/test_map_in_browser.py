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


def assert_apart(page):
    boxes, area = page.evaluate(BOXES, ".word-labels text"), page.evaluate(BOXES, ".main-svg")[0]
    assert all(area["left"] <= box["left"] and box["right"] <= area["right"] for box in boxes)
    assert len(boxes) > 15
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 3  # a box is taller than its letters


def test_a_click_follows_a_word_and_a_neighbour_says_why_it_is_close(page):
    page.goto("/map?corpus=royals&scope=suggested")
    settle(page)
    assert_apart(page)
    x, y = page.evaluate(DOT, "japan")
    page.mouse.move(x, y, steps=3)
    page.locator(".hovertext").wait_for()
    page.mouse.click(x, y)
    expect(page.get_by_text("japan has")).to_contain_text("occurrences")
    settle(page)
    assert "word=japan" in page.url
    page.get_by_test_id("stDataFrame").click(position={"x": 60, "y": 53}, delay=100)
    expect(page.get_by_role("dialog")).to_contain_text("as chance would give")
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_replay_plays_from_the_random_start_on_axes_that_hold_still(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/map?corpus=royals&show=replay")
    settle(page)
    expect(page.locator(".slider-label").first).to_have_text("Epoch 0")
    axes = "() => document.querySelector('.js-plotly-plot')._fullLayout.xaxis.range"
    before, first = page.evaluate(axes), page.evaluate(BOXES, ".word-labels text")
    page.locator(".updatemenu-button").first.click()
    expect(page.locator(".slider-label").first).not_to_have_text("Epoch 0")
    assert page.evaluate(axes) == before
    page.wait_for_function(
        f"first => JSON.stringify(({BOXES})('.word-labels text')) != JSON.stringify(first)",
        arg=first,
    )
    page.locator(".slider-group").press("End")
    page.wait_for_function(f"() => ({BOXES})('.word-labels text').length > 15")
    assert_apart(page)


def shown(page):
    return set(page.locator(".word-labels text").all_text_contents())


def test_a_wide_map_names_regions_fits_any_width_and_adds_words_on_zoom(page):
    page.goto("/map?corpus=wikipedia&scope=20000")
    settle(page)
    assert_apart(page)
    assert page.locator(".word-labels rect").count() >= 8
    before = shown(page)
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    assert len(shown(page) - before) > 20
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(
        "() => document.querySelector('.js-plotly-plot')._fullLayout.width < 390"
    )
    assert_apart(page)


def test_a_label_is_followed_the_report_has_labels_and_guitars_gets_the_truth(page, tmp_path):
    page.goto("/map?corpus=wikipedia&word=bass")
    settle(page)
    box = page.locator(".word-labels").get_by_text("guitar", exact=True).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url("**word=guitar**")
    settle(page)
    page.get_by_role("button", name="Export this page").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Report of this page").click()
    download.value.save_as(tmp_path / "report.html")
    page.keyboard.press("Escape")
    page.get_by_test_id("stDataFrame").click(position={"x": 18, "y": 88}, delay=100)
    truth = "“guitars” has a vector, but counts are kept only for the 5,000 most frequent"
    expect(page.get_by_role("dialog")).to_contain_text(truth)
    page.goto((tmp_path / "report.html").as_uri())
    page.locator(".word-labels text").first.wait_for()
    assert_apart(page)
