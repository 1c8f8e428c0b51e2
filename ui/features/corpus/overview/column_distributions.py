"""The metadata columns of a corpus, each with its kind and its distribution."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from engine.text.structure import Column, in_periods
from ui.frame import findings
from ui.frame.view import View
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.controls import column_picker

_NAMED, _LABEL = 3, 20
_MOST_BARS = 20
_MOST_LISTED = 200


def show(current: View, rows: int) -> None:
    """Show the `rows` most useful columns, and put the rest in a collapsed list."""
    found = sorted(column_picker.own(current).values(), key=_sort_key)
    if not found:
        findings.note("**No metadata:** this text came with no table, folders or chapter headings.")
        return
    cells = [(c.name, c.kind, len(c.labels), " to ".join(_spread(c)), _missing(c)) for c in found]
    table = pd.DataFrame(cells, columns=["column", "kind", "values", "spread", "missing"])
    findings.keep("table columns", findings.Table("columns", table))
    lines = [_line(column) for column in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        lines.append(f"<p>The page's report lists all {len(found):,}.</p>")
    if len(lines) > rows + 1:
        more = pluralise(len(found) - rows, "more column")
        lines[rows:] = [f"<details><summary>{more}</summary>", *lines[rows:], "</details>"]
    st.markdown("**Metadata columns**")
    st.html(f'<div class="spreads">{"".join(lines)}</div>')


def ask_about_dates(current: View) -> None:
    for column in column_picker.own(current).values():
        column_picker.ask_day_first(current, column)


def _sort_key(column: Column) -> tuple[bool, bool, bool]:
    is_time = column.kind in ("date", "sequence")
    return not column.divides or column.kind == "identifier", not is_time, bool(_missing(column))


def _line(column: Column) -> str:
    ends = [f"<bdi>{escape(text)}</bdi>" for text in _spread(column)]
    spread = f" {_bars(column)} ".join(ends) if len(ends) > 1 else ends[0]
    missing = f" <i>{share} missing</i>" if (share := _missing(column)) else ""
    kind = column.kind
    if kind in ("category", "sequence"):
        kind += f" ({pluralise(len(column.labels), 'value')})"
    return f"<p><b><bdi>{escape(column.name)}</bdi></b> <i>{kind}</i> {spread}{missing}</p>"


def _spread(column: Column) -> list[str]:
    """Return the two ends of an ordered column, or one summary of any other column."""
    labels = column.labels
    if not labels:
        return ["empty"]
    if column.ordered and len(labels) > 1:
        ends = labels[0], labels[-1]
        if column.kind == "date" and ends[0][:10] != ends[1][:10]:
            return [end[:10] for end in ends]
        return [_short(end) for end in ends]
    if column.kind == "identifier":
        return [f"such as {_short(labels[0])}"]
    counts = np.bincount(column.codes + 1, minlength=len(labels) + 1)[1:]
    leading = np.argsort(-counts, kind="stable")[:_NAMED]
    shares = [f"{_short(labels[n])} {counts[n] / counts.sum():.0%}" for n in leading]
    return [", ".join([*shares, "…"] if len(labels) > _NAMED else shares)]


def _missing(column: Column) -> str:
    share = np.mean(column.codes < 0)
    if share == 0 or column.kind == "sequence":
        return ""
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _bars(column: Column) -> str:
    """How much text lies along the column, from its first value to its last."""
    tokens = in_periods(column).tokens
    heights = [part.mean() for part in np.array_split(tokens, min(len(tokens), _MOST_BARS))]
    bars = "".join(f'<span style="height: {h / max(*heights, 1):.0%}"></span>' for h in heights)
    return f'<span class="bars" role="img" aria-label="to" title="Amount of text">{bars}</span>'


def _short(label: str) -> str:
    return label if len(label) <= _LABEL else label[: _LABEL - 1] + "…"
