"""The Python that repeats a page: the calls that it made, spelt through the public API."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

import engine
from engine import measures
from engine.models.method import Method
from engine.samples import Sample
from ui.frame.report import sources
from ui.frame.report.entries import entry
from ui.frame.report.sources import Line, call_text
from ui.runtime import runs
from ui.runtime.subject import Subject
from ui.runtime.trace import Call

PUBLIC: dict[Any, str] = {getattr(measures, n): f"measures.{n}" for n in measures.__all__} | {
    getattr(engine, name): f"engine.{name}" for name in engine.__all__
}
_PACKAGE = engine.__name__  # in the installed package it is not "engine"
_LONGEST_WORD_LIST = 30  # that is written out, even if a call made it
_MOST_PARTS = 100
_IMPORTS = {
    "Path(": "from pathlib import Path",
    "np.ar": "import numpy as np",
    "pd.set": "import pandas as pd",
}
_WHOLE_TABLES = (
    'pd.set_option("display.max_rows", 200, "display.min_rows", 100, "display.max_columns", None)'
)


class Unspellable(Exception):
    """A value that is neither plain nor made by a public call."""


@dataclass(frozen=True)
class Step:
    name: str  # of its variable
    code: str
    call: Call


class Script:
    """`steps` are the measures, in order. `parts` are the corpora, tables and runs under them."""

    def __init__(self, calls: Iterable[Call], grounds: Iterable[object] = ()) -> None:
        self.steps: list[Step] = []
        self.parts: dict[Line, str] = {}
        self.left_out: list[str] = []
        self._calls = list(calls)
        self._names: dict[str, str] = {}  # by the code that makes the value
        self._taken: Counter[str] = Counter()
        self._used: set[str] = set()
        self._lines: list[str] = []
        shown = {id(result) for result in grounds}
        for call in self._calls:
            if id(call.result) in shown or _is_finding(call):
                try:
                    self._variable(call)
                except Unspellable as error:
                    self.left_out.append(f"{call.function.__name__} takes a {error}")

    @property
    def names(self) -> list[str]:
        return list(self._names.values())

    def text(self, ending: list[str] | None = None) -> str:
        """By default it ends by printing each finding, and what no later step takes."""
        if not self._lines:
            return ""
        if ending is None:
            found = {step.name for step in self.steps if _is_finding(step.call)}
            shown = [name for name in self.names if name in found or name not in self._used]
            ending = ["", _WHOLE_TABLES, *(f"print({name})" for name in shown)]
        gaps = [f"# Not repeated here: {reason}." for reason in self.left_out]
        body = "\n".join([*self._lines, *gaps, *ending])
        package, _, module = _PACKAGE.rpartition(".")
        head = [line for sign, line in _IMPORTS.items() if sign in body]
        head.append(f"from {package} import {module}" if package else f"import {module}")
        head += [f"from {_PACKAGE} import measures"] * ("measures." in body)
        return "\n".join([*head, "", body])

    def _variable(self, call: Call) -> str:
        if sources.is_source(call):
            subject: Subject = call.args[0]
            return self._part(sources.line_of(call.function, subject))
        function, args = _unbound(call)
        if function in PUBLIC:
            start, given = PUBLIC[function], args
        elif _is_method(function):
            start, given = f"{self._spell(args[0], call)}.{function.__name__}", args[1:]
        else:
            raise Unspellable(type(call.result).__name__)
        spelt = [self._spell(value, call) for value in given]
        options = {name: self._spell(value, call) for name, value in call.options.items()}
        code = call_text(start, *_named(function, len(args) - len(given), spelt), **options)
        if code not in self._names:
            name = self._add(entry(function).variable or function.__name__, code)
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

    def _spell(self, value: Any, asker: Call) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, str | int | float):
            return repr(value)
        if isinstance(value, bytes):  # of the file that the call names first
            return f"Path({asker.args[0]!r}).read_bytes()"
        is_short = type(value) in (list, tuple) and len(value) <= _LONGEST_WORD_LIST
        if is_short and all(isinstance(item, str) for item in value):
            return self._literal(value, asker)
        for call, path in self._makers(value, asker):
            with suppress(Unspellable):
                return self._use(self._variable(call)) + path
        return self._literal(value, asker)

    def _literal(self, value: Any, asker: Call) -> str:
        def each(items: Iterable[Any]) -> list[str]:
            return [self._spell(item, asker) for item in items]

        if isinstance(value, Sample):
            return f"engine.sample({value.name!r})"
        if isinstance(value, Method):
            return sources.settings_text(value)
        if type(value) in PUBLIC:
            names = [field.name for field in fields(value)]
            values = each(getattr(value, name) for name in names)
            return call_text(PUBLIC[type(value)], **dict(zip(names, values, strict=True)))
        if isinstance(value, np.ndarray):
            counting_up = np.array_equal(value, np.arange(len(value)))
            return f"np.arange({len(value)})" if counting_up else f"np.array({value.tolist()!r})"
        if isinstance(value, Mapping):
            pairs = zip(each(value), each(value.values()), strict=True)
            return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
        if isinstance(value, tuple):
            return f"({', '.join(each(value))}{',' * (len(value) == 1)})"
        if isinstance(value, list):
            return f"[{', '.join(each(value))}]"
        raise Unspellable(type(value).__name__)

    def _makers(self, value: object, asker: Call) -> Iterator[tuple[Call, str]]:
        """Earlier calls whose result is the value, and then those whose result holds it."""
        earlier = self._calls[: self._calls.index(asker)]
        level = [(call, "", call.result) for call in earlier]
        for _depth in range(4):  # as deep as `experiment.fits[0].vectors`
            yield from ((call, path) for call, path, held in level if held is value)
            level = [(c, path + to, part) for c, path, held in level for to, part in _parts(held)]


def python_for_vectors(subject: Subject) -> str:
    """It starts no training."""
    maker = runs.result if subject.has_text else Subject.ready_made
    script = Script([Call(maker, (subject,), {}, subject)], [subject])
    return script.text(ending=["vectors = run.vectors"] * subject.has_text)


def _is_finding(call: Call) -> bool:
    function, _ = _unbound(call)
    is_public = function in PUBLIC or _is_method(function)
    return is_public and not sources.is_source(call) and not entry(function).supporting


def _is_method(function: Callable[..., Any]) -> bool:
    """Of a value that the engine returns."""
    owner, _, name = function.__qualname__.rpartition(".")
    in_engine = function.__module__.startswith(f"{_PACKAGE}.")
    return in_engine and owner.isidentifier() and not name.startswith("_")


def _unbound(call: Call) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    if inspect.ismethod(call.function):
        return call.function.__func__, (call.function.__self__, *call.args)
    return call.function, call.args


def _named(function: Callable[..., Any], skip: int, spelt: list[str]) -> list[str]:
    """From the first optional argument on, with their names: a bare 5 or True says nothing."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    return [
        text if parameter.default is parameter.empty else f"{parameter.name}={text}"
        for parameter, text in zip(parameters, spelt, strict=False)
    ]


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = getattr(value, "_fields", None) or [field.name for field in fields(value)]
        yield from ((f".{name}", getattr(value, name)) for name in names if name[0] != "_")
    elif isinstance(value, dict) and len(value) <= _MOST_PARTS:
        yield from ((f"[{key!r}]", item) for key, item in value.items())
    elif isinstance(value, list | tuple) and len(value) <= _MOST_PARTS:
        yield from ((f"[{number}]", item) for number, item in enumerate(value))
