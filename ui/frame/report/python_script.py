"""Generates the Python script that repeats a page's calls through the public API."""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

import engine
from engine.analysis_registry import ANALYSES
from engine.models.method import Method
from ui.frame.report import provenance
from ui.frame.report.provenance import Line, call_text
from ui.runtime import training_jobs
from ui.runtime.call_trace import Call
from ui.runtime.data_source import DataSource

_PACKAGE = engine.__name__  # in the installed package it is not "engine"
_LONGEST_WORD_LIST = 30  # a list up to this length is written out, even if a call made it
_MOST_ITEMS = 100  # the items of a longer result are not referred to by index
_IMPORTS = {
    "escape(": "from html import escape",
    "Path(": "from pathlib import Path",
    "np.ar": "import numpy as np",
    "pd.set": "import pandas as pd",
    "go.Figure(": "import plotly.graph_objects as go",
}
_WHOLE_TABLES = (
    'pd.set_option("display.max_rows", 200, "display.min_rows", 100, "display.max_columns", None)'
)


class NotRepresentable(Exception):
    """A value that is neither plain nor made by a public call."""


@dataclass(frozen=True)
class Step:
    name: str  # of its variable
    code: str
    call: Call


class Script:
    """A page's script. `steps` are its analyses; `parts` are their corpora, counts and runs."""

    def __init__(self, calls: Iterable[Call], grounds: Iterable[object] = ()) -> None:
        self.steps: list[Step] = []
        self.parts: dict[Line, str] = {}
        self.left_out: list[str] = []
        self._order = {call: number for number, call in enumerate(calls)}
        self._origins: dict[int, list[tuple[Call, str]]] = defaultdict(list)  # by a value's id
        self._names: dict[str, str] = {}  # by the code that makes the value
        self._taken: Counter[str] = Counter()
        self._used: set[str] = set()
        self._lines: list[str] = []
        shown = {id(result) for result in grounds}
        for call in filter(_is_public, self._order):
            for path, part in _parts(call.result):
                self._origins[id(part)].append((call, path))
            if id(call.result) in shown or _is_finding(call):
                try:
                    self._variable(call)
                except NotRepresentable as error:
                    self.left_out.append(f"{call.function.__name__} takes a {error}")

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    def results(self) -> list[str]:
        """Return the names of the findings, and of the results that no later step uses."""
        found = {step.name for step in self.steps if _is_finding(step.call)}
        return [name for name in self.names if name in found or name not in self._used]

    def printing(self) -> list[str]:
        return ["", _WHOLE_TABLES, *(f"print({name})" for name in self.results())]

    def values(self) -> Iterator[tuple[str, Any]]:
        """Yield an expression and the value of each part of a result, and of each loss curve."""
        for step in self.steps:
            yield from _parts(step.call.result, step.name)
        for call in self._order:
            if call.function is training_jobs.result and hasattr(call.result, "losses"):
                name = self.parts.get(provenance.line_of(call.function, call.args[0]))
                yield from [(f"{name}.losses", call.result.losses)] if name else []

    def text(self, ending: list[str] | None = None, also_imports_for: Iterable[str] = ()) -> str:
        """Return the script. By default it ends by printing the results."""
        if not self._lines:
            return ""
        ending = self.printing() if ending is None else ending
        gaps = [f"# Not repeated here: {reason}." for reason in self.left_out]
        body = "\n".join([*self._lines, *gaps, *ending])
        package, _, module = _PACKAGE.rpartition(".")
        code = "".join([body, *also_imports_for])
        head = [line for sign, line in _IMPORTS.items() if sign in code]
        head.append(f"from {package} import {module}" if package else f"import {module}")
        if "measures." in body:
            head.append(f"from {_PACKAGE} import measures")
        return "\n".join([*head, "", body])

    def _variable(self, call: Call) -> str:
        if provenance.is_source(call):
            data: DataSource = call.args[0]
            return self._part(provenance.line_of(call.function, data))
        function = call.function
        arguments = _named(function, [self.expression(value, call) for value in call.args])
        if _is_method(function):
            owner = arguments.pop(0)
        else:
            owner = "engine" if function.__name__ in engine.__all__ else "measures"
        options = {name: self.expression(value, call) for name, value in call.options.items()}
        code = call_text(f"{owner}.{function.__name__}", *arguments, **options)
        if code not in self._names:
            name = self._add(_variable_name(call), code)
            self.steps.append(Step(name, code, call))
        return self._names[code]

    def _part(self, line: Line) -> str:
        if line not in self.parts:
            code = line.code(lambda needed: self._use(self._part(needed)))
            self._lines += [f"# {comment}" for comment in line.comments()]
            self.parts[line] = self._add(line.part, code)
        return self.parts[line]

    def _add(self, stem: str, code: str) -> str:
        self._taken[stem] += 1
        name = stem if self._taken[stem] == 1 else f"{stem}_{self._taken[stem]}"
        self._names[code] = name
        self._lines.append(f"{name} = {code}")
        return name

    def _use(self, name: str) -> str:
        self._used.add(name)
        return name

    def expression(self, value: Any, caller: Call) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, str | int | float):
            return repr(value)
        if isinstance(value, bytes):  # of the file that the call names first
            return f"Path({caller.args[0]!r}).read_bytes()"
        if isinstance(value, Method):
            return provenance.settings_text(value)
        if hasattr(value, "to_python"):
            return value.to_python()
        is_short = type(value) in (list, tuple) and len(value) <= _LONGEST_WORD_LIST
        earlier = [o for o in self._origins[id(value)] if self._order[o[0]] < self._order[caller]]
        if earlier and not (is_short and all(isinstance(item, str) for item in value)):
            call, path = min(earlier, key=lambda origin: len(origin[1]))
            return self._use(self._variable(call)) + path
        return self._literal(value, caller)

    def _literal(self, value: Any, caller: Call) -> str:
        def each(items: Iterable[Any]) -> list[str]:
            return [self.expression(item, caller) for item in items]

        if isinstance(value, np.ndarray):
            counting_up = np.array_equal(value, np.arange(len(value)))
            return f"np.arange({len(value)})" if counting_up else f"np.array({value.tolist()!r})"
        if isinstance(value, Mapping):
            pairs = zip(each(value), each(value.values()), strict=True)
            return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
        if isinstance(value, tuple):
            return f"({', '.join(each(value))}{',' if len(value) == 1 else ''})"
        if isinstance(value, list):
            return f"[{', '.join(each(value))}]"
        raise NotRepresentable(type(value).__name__)


def python_for_vectors(data: DataSource) -> str:
    """Return the script that produces a source's vectors, without starting any training."""
    maker = training_jobs.result if data.has_text else DataSource.ready_made
    script = Script([Call(maker, (data,), {}, data)], [data])
    return script.text(ending=["vectors = run.vectors"] if data.has_text else [])


def _is_public(call: Call) -> bool:
    return provenance.is_source(call) or call.function in ANALYSES or _is_method(call.function)


def _is_finding(call: Call) -> bool:
    declared = ANALYSES.get(call.function)
    return not declared.supporting if declared else _is_method(call.function)


def _is_method(function: Callable[..., Any]) -> bool:
    """Whether it is a public method of an engine class. Such a method needs no declaration."""
    owner, _, name = function.__qualname__.rpartition(".")
    return _is_in_engine(function) and owner.isidentifier() and not name.startswith("_")


def _is_in_engine(thing: Any) -> bool:
    return thing.__module__.startswith(f"{_PACKAGE}.")


def _variable_name(call: Call) -> str:
    """Name a variable after the result's class, or after the function for a plain result."""
    kind = type(call.result)
    name = kind.__name__ if _is_in_engine(kind) else call.function.__name__
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def _named(function: Callable[..., Any], arguments: list[str]) -> list[str]:
    """Write optional arguments as keywords, since a bare 5 or True is hard to read."""
    return [
        text if parameter.default is parameter.empty else f"{parameter.name}={text}"
        for parameter, text in zip(
            inspect.signature(function).parameters.values(), arguments, strict=False
        )
    ]


def _parts(value: Any, path: str = "", depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Yield a result and its nested parts, each with a path such as `.fits[0].vectors`."""
    yield path, value
    if depth and is_dataclass(value):
        for field in fields(value):
            yield from _parts(getattr(value, field.name), f"{path}.{field.name}", depth - 1)
    elif depth and isinstance(value, dict | list | tuple) and len(value) <= _MOST_ITEMS:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, f"{path}[{key!r}]", depth - 1)
