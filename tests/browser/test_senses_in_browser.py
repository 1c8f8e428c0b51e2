from playwright.sync_api import expect

from benchmarks import driver


def test_a_line_is_moved_and_the_move_outlives_a_reload(page):
    page.goto("/one_vector?corpus=bank&show=senses")
    main = page.get_by_test_id("stMain")
    page.locator(".quoted .line").first.click()
    page.get_by_role("button", name="Move to a new sense").dblclick()
    expect(main).to_contain_text("You moved 1 line")
    page.reload()
    expect(page.locator(".quoted")).to_have_count(3)
    page.get_by_role("button", name="Undo all moves").click()
    expect(page.locator(".quoted")).to_have_count(2)


def test_the_heading_names_the_order_of_the_lines(page):
    page.goto("/one_vector?corpus=bank&show=senses")
    heading = page.locator('.quoted .head [name="position"]').first
    expect(heading).to_have_text("Best fit")
    page.get_by_text("Least typical lines first").click()
    expect(heading).to_have_text("Worst fit")


def test_the_rows_of_bank_are_whole_and_apart_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/one_vector?corpus=bank")
    driver.settle(page)
    texts = page.locator(".js-plotly-plot").first.locator(".textpoint text, .annotation-text")
    boxes = texts.evaluate_all("all => all.map(text => text.getBoundingClientRect().toJSON())")
    assert len(boxes) > 12
    for number, one in enumerate(boxes):
        assert one["left"] >= 0 and one["right"] <= 390
        for other in boxes[:number]:
            beside = one["left"] >= other["right"] or other["left"] >= one["right"]
            assert beside or one["top"] >= other["bottom"] or other["top"] >= one["bottom"]
