"""What the wheel declares and holds. installed/check.py tries the wheel itself."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installed.imports import inside_package

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = {
    "requirements.txt": PROJECT["dependencies"],
    "requirements-contextual.txt": PROJECT["optional-dependencies"]["contextual"],
}


def names(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines}


def imported():
    folders = [(ROOT / name).rglob("*.py") for name in ("engine", "ui", "pages")]
    for path in [ROOT / "app.py", *(path for folder in folders for path in folder)]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_wheel_declares_everything_that_it_imports():
    declared = names(line for lines in DECLARED.values() for line in lines)
    providers = packages_distributions()
    foreign = set(imported()) - sys.stdlib_module_names - {"engine", "ui"}
    assert {name for name in foreign if not names(providers.get(name, [name])) & declared} == set()


@pytest.mark.parametrize("file", DECLARED)
def test_every_range_has_a_pin_inside_it(file):
    lines = (ROOT / file).read_text("utf-8").splitlines()
    pins = [line for line in lines if line and not line.startswith("#")]
    assert names(pins) == names(DECLARED[file])
    ranges = {}
    for line in DECLARED[file]:
        ranges.setdefault(Requirement(line).name, Requirement(line).specifier)
    for pin in map(Requirement, pins):
        (exact,) = pin.specifier
        assert exact.operator == "==" and exact.version in ranges[pin.name]
        assert "==" not in str(ranges[pin.name])


@pytest.mark.parametrize(
    ("checkout", "wheel"),
    [
        ("from engine.errors import A", "from glovelab.engine.errors import A"),
        ("from ui import (\n    frame,\n)", "from glovelab.ui import (\n    frame,\n)"),
        ("def f():\n    import engine as e", "def f():\n    from glovelab import engine as e"),
        ("'''\n>>> import engine\n'''", "'''\n>>> from glovelab import engine\n'''"),
    ],
)
def test_our_imports_move_into_the_package(checkout, wheel):
    assert inside_package(checkout) == wheel


def test_strings_and_other_imports_stay():
    source = "import engineering\nfrom uint import a\ncode = '''\nfrom engine import b\n'''\n"
    assert inside_package(source) == source


def test_an_import_that_cannot_move_stops_the_build():
    with pytest.raises(ValueError, match=r"import engine\.errors"):
        inside_package("import engine.errors")


SETTINGS = """
import csv, gc, locale, logging, os, sys, threading, warnings
environment = dict(os.environ)
import numba, numpy, pandas, scipy.linalg, scipy.sparse, scipy.special, threadpoolctl
# It is here to measure, and sets a variable itself: the engine must not get it for free.
del sys.modules["threadpoolctl"], os.environ["KMP_DUPLICATE_LIB_OK"]

def settings():
    return {
        "warnings": list(warnings.filters),
        "numba": {name: value for name, value in vars(numba.config).items() if name.isupper()},
        "blas": {pool["filepath"]: pool["num_threads"] for pool in threadpoolctl.threadpool_info()},
        "numpy": (numpy.geterr(), numpy.get_printoptions()),
        "csv": csv.field_size_limit(),
        "python": (list(sys.path), sys.getrecursionlimit(), gc.get_threshold()),
        "locale": locale.setlocale(locale.LC_ALL),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "threads": threading.active_count(),
    }

before = settings()
import engine
assert dict(os.environ) == environment, os.environ.items() ^ environment.items()
for name, value in settings().items():
    assert value == before[name], (name, value, before[name])
"""


def test_importing_the_engine_changes_no_setting_of_the_process(monkeypatch):
    for name in ("OPENBLAS_THREAD_TIMEOUT", "KMP_DUPLICATE_LIB_OK", "KMP_INIT_AT_FORK"):
        monkeypatch.delenv(name, raising=False)  # which other tests' imports may have left
    done = subprocess.run([sys.executable, "-c", SETTINGS], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
