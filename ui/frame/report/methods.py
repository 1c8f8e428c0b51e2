"""A methods paragraph and its references, for just the steps that a page took."""

import inspect
from collections.abc import Iterable
from dataclasses import asdict
from string import Formatter
from typing import Any

import numpy as np

from engine.analysis.significance import RULES
from engine.counts.table import Counting
from engine.models.method import Method
from ui.frame.report.entries import entry, read
from ui.frame.report.python import Script, Step
from ui.frame.report.sources import listed
from ui.runtime.version import __version__

_MOST_LISTED = 30


def paragraph(script: Script) -> tuple[str, list[str]]:
    """Plain text, and the references in alphabetical order."""
    said = [(part.describe(), part.cites()) for part in script.parts]
    said += [(_sentence(step), tuple(entry(_function(step)).cites)) for step in script.steps]
    said = [(sentence, cites) for sentence, cites in said if sentence]
    sentences, cited = [], set[str]()
    for sentence in dict.fromkeys(sentence for sentence, _ in said):
        new = [key for own, cites in said if own == sentence for key in cites if key not in cited]
        cited.update(new)
        short = "; ".join(read("references")[key]["short"] for key in dict.fromkeys(new))
        sentences.append(f"{sentence.removesuffix('.')} [{short}]." if short else sentence)
    version = f"GloVe Lab {__version__}"
    closing = (
        f"All was computed with {version}." if said else f"This page of {version} computes nothing."
    )
    return " ".join([*sentences, closing]), sorted(read("references")[key]["full"] for key in cited)


def _function(step: Step) -> Any:
    return getattr(step.call.function, "__func__", step.call.function)


def _sentence(step: Step) -> str:
    call = step.call
    given = inspect.signature(call.function).bind(*call.args, **call.options)
    given.apply_defaults()
    return _Words().format(entry(_function(step)).says, **given.arguments, result=call.result)


class _Words(Formatter):
    """{x:n} is how many, {x:q} quotes each, {x:if yes|no} chooses, {x:rule} spells one out."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("if "):
            yes, _, no = format_spec.removeprefix("if ").partition("|")
            return yes if value else no
        if format_spec == "rule":
            return _findings_under(value)
        if format_spec == "n":
            return f"{len(value):,}"
        if isinstance(value, Method):
            return f"{value.name} ({listed(asdict(value))})"
        if isinstance(value, Counting):
            return listed(asdict(value))
        if format_spec == "q":
            return _quoted(value)
        if isinstance(value, int | np.integer) and not format_spec:
            return f"{value:,}"
        return format(value, format_spec)


def _findings_under(rule: str) -> str:
    strict = f"those that pass a max-T test at a family-wise error rate of {RULES['strict']:.0%}"
    if rule == "strict":
        return strict
    return f"{strict}, or Benjamini–Hochberg at a false-discovery rate of {RULES[rule]:.0%}"


def _quoted(value: str | Iterable[Any] | None) -> str:
    if value is None or isinstance(value, str):
        return f"“{value}”"
    items = [item if isinstance(item, str) else "–".join(item) for item in value]
    more = f" and {len(items) - _MOST_LISTED:,} more" * (len(items) > _MOST_LISTED)
    return ", ".join(map(_quoted, items[:_MOST_LISTED])) + more
