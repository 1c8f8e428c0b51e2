"""A measure is API for good, so one is exported only if a report can call it."""

import ast
import importlib
import inspect
from functools import reduce
from pathlib import Path

from engine import measures

ROOT = Path(__file__).parents[3]


def functions_handed_on(path):
    """Those that are an argument, as in `work.cached(f, …)`. A report sees no direct call."""
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        for argument in call.args if isinstance(call, ast.Call) else ():
            names = ast.unparse(argument).split(".")
            found = reduce(lambda owner, name: getattr(owner, name, None), names, module)
            if inspect.isroutine(found):
                yield found


def test_a_page_hands_every_measure_to_the_work():
    paths = [*ROOT.glob("ui/features/**/*.py"), *ROOT.glob("ui/widgets/**/*.py")]
    used = {measures.Counting, *(found for path in paths for found in functions_handed_on(path))}
    assert [name for name in measures.__all__ if getattr(measures, name) not in used] == []


def test_a_measure_has_one_name():
    assert [name for name in measures.__all__ if getattr(measures, name).__name__ != name] == []
