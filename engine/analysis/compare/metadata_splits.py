"""Splits of a corpus into two parts by a metadata column, and the default choice of split."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.analysis.compare.subcorpora import SPLITTING, Parts, by_spans
from engine.analysis_registry import analysis, quoted
from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.structure import Column, column_named, in_periods
from engine.text.structure.column_types import category_key
from engine.text.structure.dates.date_parser import date_labels, year_label
from engine.text.structure.periods import fitting_periods

_FEW_VALUES = 12
_OPPOSITES = ({"negative", "positive"}, {"neg", "pos"}, {"bad", "good"}, {"no", "yes"})


def by_column(corpus: Corpus, by: str | Column) -> Parts:
    """Before against after if the column has an order, else its two usual values."""
    column = column_named(corpus, by) if isinstance(by, str) else by
    if not column.divides:
        raise InputError(f"“{column.name}” needs at least two values to split the text.")
    if has_a_middle(column):
        return parts_by_threshold(corpus, column)
    return parts_by_values(corpus, column, *usual_values(column))


@analysis(
    lambda call: (
        f"The text was split by “{getattr(call.by, 'name', call.by)}” into "
        f"{call.result.describe(call.once)}."
    )
)
def parts_by_threshold(
    corpus: Corpus,
    by: str | Column,
    at: float | str | None = None,
    once: bool = True,
    *,
    progress: Progress = SILENT,
) -> Parts:
    """Split into what comes before `at` and the rest. Text without a value is left out.

    `at` is a number, an ISO date, or the number of a chapter or slice. None is near the middle.

    >>> parts = measures.parts_by_threshold(engine.sample("sotu").corpus(), "year", at=1900)
    >>> parts.names, parts.unit
    (('year < 1900', 'year ≥ 1900'), 'documents')
    """
    progress.step(SPLITTING, 0)
    column = column_named(corpus, by) if isinstance(by, str) else by
    at = usual_threshold(column) if at is None else at
    name, labels = column.name, column.labels
    cut = labels_before(column, at)
    if column.values is None:
        names = _range_label(labels[:cut]), _range_label(labels[cut:])
    elif column.kind == "date":
        words = ("<", "≥") if str(at).isdigit() else ("before", "from")
        start = threshold_label(str(at))
        names = f"{name} {words[0]} {start}", f"{name} {words[1]} {start}"
    else:
        names = f"{name} < {float(at):.10g}", f"{name} ≥ {float(at):.10g}"
    sides = np.where(column.codes < 0, -1, column.codes >= cut)
    return by_spans(corpus, column.bounds, sides, names, once, unit_name(corpus, column))


def threshold_label(date: str) -> str:
    """An ISO date as a page shows it. A year is written as on Trends: "-061" is "62 BC"."""
    return year_label(int(date)) if date.removeprefix("-").isdigit() else date


def labels_before(column: Column, at: float | str) -> int:
    """How many of an ordered column's labels come before a threshold."""
    if column.values is None:
        return int(np.clip(int(at) - 1, 1, len(column.labels) - 1))
    value = np.datetime64(str(at), "s") if column.kind == "date" else np.float64(at)
    return int(np.searchsorted(column.values, value))


@analysis(
    lambda call: (
        f"The text was split by “{getattr(call.by, 'name', call.by)}”, with {quoted(call.a)} in "
        f"the first part, into {call.result.describe(call.once)}."
    )
)
def parts_by_values(
    corpus: Corpus,
    by: str | Column,
    a: Sequence[str],
    b: Sequence[str],
    once: bool = True,
    *,
    progress: Progress = SILENT,
) -> Parts:
    """Some of a column's labels against others. An empty `b` is all the rest.

    >>> parts = measures.parts_by_values(engine.sample("bank").corpus(), "topic", ["river"], [])
    >>> parts.names, parts.tokens
    (('river', 'the rest'), (320, 320))
    """
    progress.step(SPLITTING, 0)
    column = column_named(corpus, by) if isinstance(by, str) else by
    if not a:
        raise InputError("The first part is empty. Choose at least one value or file for it.")
    if set(a) & set(b):
        raise InputError("The two parts overlap. Put each value or file in one part only.")
    rest = -1 if b else 1
    side_of = dict.fromkeys(a, 0) | dict.fromkeys(b, 1)
    sides = np.array([*(side_of.get(label, rest) for label in column.labels), rest])
    names = _listed(column, a), _listed(column, b) if b else "the rest"
    unit = unit_name(corpus, column)
    return by_spans(corpus, column.bounds, sides[column.codes], names, once, unit)


def unit_name(corpus: Corpus, column: Column) -> str:
    if np.array_equal(column.bounds, corpus.document_bounds):
        return "documents"
    return f"{column.name}s" if column.kind == "sequence" else "passages"


def has_a_middle(column: Column) -> bool:
    return column.ordered and len(column.labels) > 2 and column.name != "document"


def usual_column(columns: Mapping[str, Column]) -> str | None:
    """The first with a few categories, a rating or dates; else more categories; else chapters."""
    ranks = {name: _rank(column) for name, column in columns.items() if column.divides}
    return min((name for name in ranks if ranks[name]), key=ranks.__getitem__, default=None)


def usual_values(column: Column) -> tuple[list[str], list[str]]:
    """Two opposites if the column has them, else the two values with the most text."""
    keys = {category_key(label): label for label in column.labels[:_FEW_VALUES]}
    pair = next(([keys[key] for key in sorted(p)] for p in _OPPOSITES if p <= set(keys)), None)
    largest = sorted(np.argsort(-column.tokens, kind="stable")[:2].tolist())
    first, second = pair or [column.labels[row] for row in largest]
    return [first], [second]


def usual_threshold(column: Column) -> float | str:
    """The start of the period, chapter or value that best halves the text, or a rating's scale."""
    if column.kind == "number" and _is_rating(column) and column.values is not None:
        return float(column.values[(len(column.values) + 1) // 2])
    periods = in_periods(column)
    periods = periods if periods.divides else column
    before = np.cumsum(periods.tokens)
    row = 1 + int(np.abs(before[:-1] - before[-1] / 2).argmin())
    if periods.values is None:
        return row + 1
    if column.kind == "date":
        return date_labels(periods.values[1:])[row - 1]
    return float(periods.values[row])


def date_thresholds(column: Column) -> list[str]:
    """Where a second part can start: at a usual period, or the shortest that a list can hold."""
    labels: dict[np.datetime64, str] = {}
    for period in (fitting_periods(column)[0], None):
        starts = in_periods(column, period).values
        if starts is not None and len(starts) > 1:
            labels |= zip(starts[1:], date_labels(starts[1:]), strict=True)
    return [labels[start] for start in sorted(labels)]


def _rank(column: Column) -> int:
    """Rank a column as the default to compare by. Lower is better, but 0 means unsuitable."""
    shares = np.sort(column.tokens)[::-1] / column.bounds[-1]
    if shares.sum() < 0.7 or column.kind == "identifier":
        return 0
    if column.kind == "date":
        return 1
    if column.kind == "sequence":
        return 3
    few = len(shares) <= _FEW_VALUES and shares[1] >= 0.02
    if few and (column.kind == "category" or _is_rating(column)):
        return 1
    return 2 if column.kind == "category" and shares[1] >= 0.03 else 0


def _is_rating(column: Column) -> bool:
    values = column.values
    return values is not None and len(values) <= _FEW_VALUES and not (values * 2 % 1).any()


def _range_label(labels: Sequence[str]) -> str:
    first, last = (
        label if len(label) <= 24 else label[:23].rstrip() + "…"
        for label in (labels[0], labels[-1])
    )
    return first if len(labels) == 1 else f"{first} to {last}"


def _listed(column: Column, values: Sequence[str]) -> str:
    first, *others = values
    if column.kind == "number" or first.lower() in ("true", "false", "yes", "no"):
        first = f"{column.name} {first}"
    if len(others) == 1:
        return f"{first} and {others[0]}"
    return f"{first} and {len(others):,} more" if others else first
