"""Check an installed GloVe Lab from outside the checkout: `python -m installed.check BIN`.

BIN is the folder with the `glovelab` command and its `python`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import driver
from ui.runtime.version import __version__

# Each runs in a fresh process, in this order, beside a user's own engine.py, ui.py and app.py.
_SCRIPTS = {
    "importing and pickling": f"""
import pickle, sys
from pathlib import Path
path = list(sys.path)
import engine as own
import glovelab
from glovelab import engine
from glovelab.engine import GloVe

assert own.MINE and GloVe is engine.GloVe is glovelab.engine.GloVe and sys.path == path
assert glovelab.__version__ == "{__version__}"
corpus = engine.read_corpus("notes.txt")
run = engine.train(corpus, GloVe(dim=4))
Path("run.pickle").write_bytes(pickle.dumps((GloVe(), run)))
for wrong in (lambda: GloVe(dim=8.0), lambda: engine.train(corpus, threads=-1)):
    try:
        wrong()
    except engine.InputError:
        continue
    raise AssertionError("a setting of the wrong type was accepted")
""",
    "unpickling": """
import pickle
from pathlib import Path
settings, run = pickle.loads(Path("run.pickle").read_bytes())
assert settings.dim == 50 and run.vectors["cat"].shape == (4,)
""",
    "joblib": """
from joblib import Parallel, delayed
from glovelab import engine
corpus = engine.read_corpus("notes.txt")
runs = Parallel(2)(delayed(engine.train)(corpus, engine.GloVe(dim=dim)) for dim in (2, 3))
assert [run.vectors.dim for run in runs] == [2, 3]
""",
    "every module, with the declared dependencies alone": """
import importlib, pkgutil, sys
import glovelab
for module in pkgutil.walk_packages(glovelab.__path__, "glovelab."):
    importlib.import_module(module.name)
assert not {"engine", "ui", "app"} & set(sys.modules)
""",
}
_TYPED = """
from glovelab import engine
from glovelab.engine import GloVe
reveal_type(GloVe().dim)
reveal_type(engine.read_corpus("notes.txt").n_tokens)
"""
_VIEWS = {"/corpus": "notes.txt", "/ratios?corpus=wikipedia": "steam", "/map?corpus=bank": "bank"}


def check_library(commands: Path, folder: Path) -> None:
    for title, script in _SCRIPTS.items():
        print(f"Checking {title}", flush=True)
        (folder / "script.py").write_text(script)
        subprocess.run([commands / "python", "script.py"], cwd=folder, check=True)


def check_types(commands: Path, folder: Path) -> None:
    (folder / "typed.py").write_text(_TYPED)
    mypy = [sys.executable, "-m", "mypy", "--python-executable", str(commands / "python")]
    done = subprocess.run([*mypy, "typed.py"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count('int"') == 2, done.stdout + done.stderr


def check_app(commands: Path, folder: Path) -> None:
    version = subprocess.check_output([commands / "glovelab", "--version"], text=True)
    assert version.split() == ["glovelab", __version__], version
    with (
        driver.serving(folder, "notes.txt", command=str(commands / "glovelab")) as server,
        driver.chromium() as browser,
    ):
        page = browser.new_page(base_url=server.address)
        for path, expected in _VIEWS.items():
            page.goto(path, timeout=120_000)
            driver.settle(page)
            assert driver.errors(page) == [], driver.errors(page)
            assert expected in page.content(), f"{path} does not show {expected}"
        size = page.evaluate("getComputedStyle(document.documentElement).fontSize")
        assert size == "18px", "the packaged .streamlit/config.toml was not read"


def main(commands: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "notes.txt").write_text("the cat sat on the mat\nthe dog sat on the log\n")
        for name in ("engine", "ui", "app"):
            (folder / f"{name}.py").write_text("MINE = True\n")
        for check in (check_library, check_types, check_app):
            check(commands, folder)
    print("The installed package and app work.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
