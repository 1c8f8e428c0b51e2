"""The report and the saved figures, as their readers get them."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import driver

PROBES = "/ratios?corpus=ice-steam"
TITLE = "“solid” is typical of “ice”, and “gas” is typical of “steam”"
CAMERA = '[data-title^="Download"]'


def words_in(svg):
    return " ".join(" ".join(ElementTree.parse(svg).getroot().itertext()).split())


def keep(page, button):
    page.get_by_role("button", name="Export this page").click()
    return page.get_by_role("button", name=button)


def saved(page, button, path):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path)
    return path


def test_pins_from_two_pages_make_one_report_that_opens_offline(page, browser, tmp_path):
    for address in (PROBES, "/analogies?corpus=royals"):
        page.goto(address)
        driver.settle(page)
        keep(page, "Pin this page").dblclick()
        expect(page.get_by_text("Pinned findings (")).to_be_visible()
        driver.settle(page)
    page.goto("/saved?show=findings")
    button = page.get_by_role("button", name="One report of 2 findings")
    report = saved(page, button, tmp_path / "report.html")

    with browser.new_context(offline=True) as context:
        reader, requests, faults = context.new_page(), [], []
        reader.on("request", lambda request: requests.append(request.url))
        reader.on("pageerror", faults.append)
        reader.goto(report.as_uri())
        ratios, analogy = reader.locator("article").all()
        expect(ratios.locator(".js-plotly-plot")).to_contain_text("fashion")
        expect(ratios.locator("table", has_text="Probe k")).to_contain_text("95% interval")
        expect(analogy.locator(".js-plotly-plot")).to_contain_text("queen")
        expect(analogy.locator("pre")).to_contain_text("'man', 'king', 'woman'")
        expect(reader.locator('.modebar-btn[data-title*="Share"]')).to_have_count(0)
        assert requests == [report.as_uri()]
        ratios.locator(CAMERA).click()
        image = saved(reader, reader.get_by_role("button", name="Save SVG"), tmp_path / "r.svg")
        assert TITLE in words_in(image) and faults == []


def test_a_figure_is_saved_as_it_was_worded_and_sized(page, tmp_path):
    page.goto("/trends?corpus=bank&queries=river,loan")
    driver.settle(page)
    keep(page, "Show as Python").click()
    expect(page.get_by_role("dialog").last).to_contain_text("engine.trend(")
    expect(page.get_by_role("button", name="Pin this page")).to_be_hidden()
    page.keyboard.press("Escape")

    chart = page.locator(".js-plotly-plot").first
    markers = chart.locator(".scatterlayer .point").count()
    chart.locator(CAMERA).click()
    dialog = page.get_by_role("dialog", name="Save this figure")
    title, name = dialog.get_by_label("Title").input_value(), "<b>R&D</b> at 5% " + "long " * 12
    dialog.get_by_label("Series 2").fill(name)
    dialog.get_by_label("Vertical axis").fill("Mentions")
    dialog.get_by_label("Greyscale").check()
    dialog.get_by_label("Width (cm)").fill("8.5")
    dialog.get_by_label("Height (cm)").fill("3")
    expect(dialog.get_by_role("status")).to_contain_text("no room for the chart")
    dialog.get_by_label("Height (cm)").fill("9")

    image = saved(page, dialog.get_by_role("button", name="Save SVG"), tmp_path / "chart.svg")
    words, root = words_in(image), ElementTree.parse(image).getroot()
    assert all(text in words for text in (title, name.strip(), "Mentions", "Bank in two worlds"))
    assert "GloVe Lab" not in words and (root.get("width"), root.get("height")) == ("8.5cm", "9cm")
    assert "Source Sans" not in image.read_text("utf-8")  # which the image could not load
    drawn = root.find(".//*[@class='scatterlayer mlayer']")
    points = [part for part in drawn.iter() if "point" in part.get("class", "").split()]
    assert len(points) == markers - 1  # the ring is left out
    lines = [line.get("style") for line in drawn.findall(".//*[@class='js-line']")]
    assert sum("stroke-dasharray" in style for style in lines) == 1

    image = saved(page, dialog.get_by_role("button", name="Save PNG"), tmp_path / "chart.png")
    with Image.open(image) as png:
        assert png.size == (1004, 1063) and png.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert png.convert("RGB").convert("HSV").getextrema()[1] == (0, 0)  # no saturation
    dialog.get_by_role("button", name="Close").click()
    expect(chart).not_to_contain_text("Mentions")
