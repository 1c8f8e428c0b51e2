"""The columns that came with the text, each with its kind and its spread."""

import numpy as np
import pandas as pd
import streamlit as st

from engine.text.structure import Column, in_periods
from ui.frame import findings, literal
from ui.frame.view import View
from ui.widgets import columns, tables

_WRAPPED_ROWS = 20
_NAMED, _LABEL = 3, 28
_BARS, _MOST_BARS = "▁▂▃▄▅▆▇█", 20


def show(current: View) -> None:
    found = columns.own(current)
    if not found:
        findings.note("**No columns:** this text came with no table, folders or chapter headings.")
        return
    rows = [(name, c.kind, len(c.labels), _spread(c), _missing(c)) for name, c in found.items()]
    table = pd.DataFrame(rows, columns=["column", "kind", "values", "spread", "missing"])
    if len(table) > _WRAPPED_ROWS:
        tables.show(table, "columns")
    else:  # this kind of table wraps long cells, and reads them as Markdown
        findings.keep("table columns", findings.Table("columns", table))
        st.table(table.astype(str).map(literal.md), border="horizontal", hide_index=True)
    for column in found.values():
        columns.ask_day_first(current, column)


def _spread(column: Column) -> str:
    labels, counts = column.labels, _counts(column)
    if not labels:
        return "empty"
    if column.kind == "sequence":
        sizes = f"{column.tokens.min():,} to {column.tokens.max():,} tokens each"
        return f"{_short(labels[0])} to {_short(labels[-1])}; {sizes}"
    if column.ordered and len(labels) > 1:
        return f"{_short(labels[0])} {_bars(_counts(in_periods(column)))} {_short(labels[-1])}"
    if column.kind == "identifier":
        return f"such as {_short(labels[0])}"
    leading = np.argsort(-counts, kind="stable")[:_NAMED]
    shares = [f"{_short(labels[n])} {counts[n] / counts.sum():.0%}" for n in leading]
    return ", ".join([*shares, "…"] if len(labels) > _NAMED else shares)


def _missing(column: Column) -> str:
    share = np.mean(column.codes < 0)
    if share == 0 or column.kind == "sequence":
        return ""
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _counts(column: Column) -> np.ndarray:
    return np.bincount(column.codes + 1, minlength=len(column.labels) + 1)[1:]


def _bars(counts: np.ndarray) -> str:
    step = -(-len(counts) // _MOST_BARS)
    sums = np.add.reduceat(counts, np.arange(0, len(counts), step))
    return "".join(_BARS[int(np.ceil((len(_BARS) - 1) * n / sums.max()))] for n in sums)


def _short(label: str) -> str:
    return label if len(label) <= _LABEL else label[: _LABEL - 1] + "…"
