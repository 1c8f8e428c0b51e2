"""The report and the camera's images, as their readers get them."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from benchmarks import driver

PROBES = "/ratios?corpus=ice-steam"
TITLE = "“solid” belongs to “ice”, and “gas” belongs to “steam”"


def keep(page, button):
    page.get_by_role("button", name="Keep this page").click()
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
        keep(page, "Pin it").dblclick()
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
        assert (requests, faults) == ([report.as_uri()], [])


def test_a_saved_image_has_its_title_and_its_source(page, tmp_path):
    page.goto(PROBES)
    driver.settle(page)
    keep(page, "Show as Python")
    page.get_by_text("SVG", exact=True).click()
    driver.settle(page)
    page.get_by_role("button", name="Show as Python").click()
    expect(page.get_by_role("dialog").last).to_contain_text("engine.ratios(")
    expect(page.get_by_role("button", name="Pin it")).to_be_hidden()
    page.keyboard.press("Escape")

    chart = page.locator(".js-plotly-plot").first
    chart.hover()
    image = saved(page, chart.locator('[data-title^="Download"]'), tmp_path / "chart.svg")
    words = " ".join(" ".join(ElementTree.parse(image).getroot().itertext()).split())
    assert TITLE in words and "Ice and steam · GloVe Lab" in words
    assert "Source Sans" not in image.read_text("utf-8")  # which the image could not load
    expect(chart).not_to_contain_text("GloVe Lab")
