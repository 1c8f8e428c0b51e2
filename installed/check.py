"""Check an installed GloVe Lab from outside the checkout: `python -m installed.check BIN`.

BIN is the folder with the `glovelab` command and its `python`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import driver

_SCRIPT = """
import sys
from glovelab import engine
print(engine.count(engine.read_corpus("notes.txt")))
assert not [name for name in sys.modules if name.startswith("glovelab.")]
"""
_VIEWS = {"/corpus": "notes.txt", "/ratios?corpus=wikipedia": "steam", "/map?corpus=bank": "bank"}


def check(commands: Path, folder: Path) -> None:
    (folder / "notes.txt").write_text("the cat sat on the mat\nthe dog sat on the log\n")
    subprocess.run([commands / "python", "-c", _SCRIPT], cwd=folder, check=True)
    with (
        driver.serving(folder, "notes.txt", command=str(commands / "glovelab")) as server,
        driver.chromium() as browser,
    ):
        page = browser.new_page(base_url=server.address)
        for path, expected in _VIEWS.items():
            page.goto(path)
            driver.settle(page)
            assert driver.errors(page) == [], driver.errors(page)
            assert expected in page.content(), f"{path} does not show {expected}"
        size = page.evaluate("getComputedStyle(document.documentElement).fontSize")
        assert size == "18px", "the packaged .streamlit/config.toml was not read"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]).absolute(), Path(scratch))
    print("The installed app works.")
