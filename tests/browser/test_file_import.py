from playwright.sync_api import expect

from benchmarks.driver import link, settle
from tests.file_builders import PARAGRAPHS, every_format, pdf, zipped

MARKUP = "<b>bold<b> :red[x] $5 $9 __init__"


def test_a_folder_of_mixed_formats_reaches_a_map(page, tmp_path):
    files = every_format()
    words_each = len(" ".join(PARAGRAPHS).split())
    tokens = words_each * (len(files) + 1)
    files |= {"old/more.zip": zipped({"a.txt": files["plain.txt"]}), f"{MARKUP}.pdf": pdf([""])}
    for name, content in files.items():
        path = tmp_path / "field notes" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    page.goto("/corpus?show=add")
    settle(page)
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "field notes")
    about = page.locator(".st-key-about")
    about.wait_for()
    settle(page)
    expect(about).to_contain_text(f"{tokens:,} tokens")
    expect(page.get_by_test_id("stAlertContentWarning")).to_contain_text(
        f"field notes/{MARKUP}.pdf: This PDF has no text"
    )

    page.locator(".st-key-fix-drop_copies-row button:visible").click()
    page.get_by_text("duplicate documents").wait_for(state="detached")
    settle(page)
    expect(about).to_contain_text(f"{2 * words_each} tokens")

    link(page, "Map").click()
    page.wait_for_url("**/map?*")
    settle(page)
    expect(page.get_by_test_id("stPlotlyChart").first).to_contain_text("bank")
