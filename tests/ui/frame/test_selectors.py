"""Only streamlit_dom.js knows Streamlit's HTML. The browser tests check that it is right."""

import re
from pathlib import Path

from ui.frame.assets import static_assets

SOURCES = {
    path: path.read_text("utf-8")
    for path in (Path(__file__).parents[3] / "ui").rglob("*")
    if path.suffix in (".py", ".js", ".css") and path.name != "streamlit_dom.js"
}


def test_no_other_file_names_streamlits_elements_or_patches_the_history():
    private = re.compile(r"data-test|data-selected|\.st[A-Z]|(push|replace)State =")
    assert [path.name for path, text in SOURCES.items() if private.search(text)] == []


def test_the_names_that_are_used_are_those_that_are_defined():
    names = {".js": r"\bstreamlit\.(\w+)", ".css": r":--(\w+)"}
    used = {
        name
        for path, text in SOURCES.items()
        if path.suffix in names
        for name in re.findall(names[path.suffix], text)
    }
    assert used == set(static_assets.selectors())
